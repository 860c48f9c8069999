import { Collider } from "./layout";

/** The particle that is being swept. These are globals, which threads do not share. */
export class flight {
  static position: v128 = f32x4.splat(0);
  static velocity: v128 = f32x4.splat(0);
  static energy: f32 = 0;
  /** Changes at each hit, so that each starts different children. */
  static hitKey: u32 = 0;
  /** Seconds since the start of the step. */
  static spent: f32 = 0;
}

export function colliderAt(colliders: usize, index: i32): Collider {
  return changetype<Collider>(colliders + index * offsetof<Collider>());
}

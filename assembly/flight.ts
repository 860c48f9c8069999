import { Collider } from "./layout";
import { coastFactor, pushFactor } from "./ops/integrate";
import { firstLane, splat } from "./simd";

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

/** The way that a unit speed covers in this time against drag: f1 of `ops/integrate.ts`. */
export function wayIn(seconds: f32, drag: f32): f32 {
  const z = drag * seconds;
  if (z < 0.02) return seconds * (1 - z * (0.5 - z * (<f32>(1.0 / 6) - z * <f32>(1.0 / 24))));
  return seconds * firstLane(coastFactor(splat(z), pushFactor(splat(z))));
}

/** f2 / f1², so that a path is start + velocity·s + acceleration·curvature·s² at the end of that time. */
export function curvatureIn(seconds: f32, drag: f32): f32 {
  const z = drag * seconds;
  if (z < 0.02) return 0.5 + z * (<f32>(1.0 / 3) + z * <f32>(1.0 / 12));
  const push = pushFactor(splat(z));
  const coast = firstLane(coastFactor(splat(z), push));
  return firstLane(push) / (coast * coast);
}

/** The time in which drag lets a unit speed cover s. */
export function timeFor(s: f32, drag: f32): f32 {
  const z = drag * s;
  if (z < 0.02) return s * (1 + z * (0.5 + z * (<f32>(1.0 / 3) + z * 0.25)));
  return z < 1 ? -Mathf.log1p(-z) / drag : Infinity;
}

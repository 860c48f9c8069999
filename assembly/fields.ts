// Neighbouring fields of a list's values, as one vector.
import { Collider, Motion, Subject } from "./layout";
import { withW } from "./vector";

function vectorAt<Values>(values: Values, offset: usize): v128 {
  return withW(v128.load(changetype<usize>(values) + offset), 0);
}

/** A particle's values have only just been stored one by one, so a wide load would have to wait for them. */
export function positionOf(subject: Subject): v128 {
  return f32x4(subject.x, subject.y, subject.z, 0);
}

export function velocityOf(subject: Subject): v128 {
  return f32x4(subject.vx, subject.vy, subject.vz, 0);
}

export function colorOf(subject: Subject): v128 {
  return f32x4(subject.r, subject.g, subject.b, 0);
}

export function pullOf(motion: Motion): v128 {
  return f32x4(motion.ax, motion.ay, motion.az, 0);
}

export function rideOf(motion: Motion): v128 {
  return f32x4(motion.rideX, motion.rideY, motion.rideZ, 0);
}

export function anchorOf(collider: Collider): v128 {
  return vectorAt(collider, offsetof<Collider>("x"));
}

export function spanOf(collider: Collider): v128 {
  return vectorAt(collider, offsetof<Collider>("u"));
}

export function rotationOf(collider: Collider): v128 {
  return v128.load(changetype<usize>(collider), offsetof<Collider>("qx"));
}

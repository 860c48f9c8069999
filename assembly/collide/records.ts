// Reads the records that a sweep works on.
import {
  Behavior,
  Buffer,
  Collider,
  Environment,
  Inputs,
  Motion,
  PLANE,
  POSE_BYTES,
  RECORD_BYTES,
  Subject,
  Sweep,
  WORLD_PLANE,
  WORLD_SOLID,
  WORLD_SURFACE,
} from "../layout";
import { along, dot, times, vector, withW, xOf, yOf, zOf } from "../vector";
import { current } from "../vm/operands";

// Where each record is in the list of a particle's path.
export const MOTION = offsetof<Subject>();
export const SWEEP = MOTION + offsetof<Motion>();
export const INPUTS = SWEEP + offsetof<Sweep>();
export const COLLIDERS = INPUTS + offsetof<Inputs>();

/** A particle's values have only just been stored one by one, so a wide load would have to wait for them. */
export function positionOf(subject: Subject): v128 {
  return vector(subject.x, subject.y, subject.z);
}

export function velocityOf(subject: Subject): v128 {
  return vector(subject.vx, subject.vy, subject.vz);
}

export function accelerationOf(motion: Motion): v128 {
  return vector(motion.ax, motion.ay, motion.az);
}

/** Three neighbouring fields. */
export function vectorAt(collider: Collider, offset: usize): v128 {
  return withW(v128.load(changetype<usize>(collider) + offset), 0);
}

export function setVectorAt(collider: Collider, offset: usize, value: v128): void {
  v128.store64_lane(changetype<usize>(collider) + offset, value, 0);
  v128.store32_lane(changetype<usize>(collider) + offset + 8, value, 2);
}

export function anchorOf(collider: Collider): v128 {
  return vectorAt(collider, offsetof<Collider>("x"));
}

export function spanOf(collider: Collider): v128 {
  return vectorAt(collider, offsetof<Collider>("u"));
}

export function axisOf(collider: Collider, axis: usize): v128 {
  return vectorAt(collider, offsetof<Collider>("xx") + axis * 12);
}

export function inOwnAxes(collider: Collider, a: v128): v128 {
  return vector(dot(a, axisOf(collider, 0)), dot(a, axisOf(collider, 1)), dot(a, axisOf(collider, 2)));
}

export function fromOwnAxes(collider: Collider, a: v128): v128 {
  return along(
    along(times(axisOf(collider, 0), xOf(a)), axisOf(collider, 1), yOf(a)),
    axisOf(collider, 2),
    zOf(a),
  );
}

/** Of its pose. The one at the start of the step is `POSE_BYTES` further on. */
export const POSE = offsetof<Collider>("x");

/** A view of a record in which the pose is that at the start of the step. Its other fields are of no use. */
export function startOf(collider: Collider): Collider {
  if (offsetof<Collider>() != POSE + POSE_BYTES || offsetof<Collider>() + POSE_BYTES != RECORD_BYTES)
    ERROR("POSE_BYTES or RECORD_BYTES does not match Collider.");
  return changetype<Collider>(changetype<usize>(collider) + POSE_BYTES);
}

export function copyPose(to: Collider, from: Collider): void {
  for (let at = POSE; at < POSE + POSE_BYTES; at += 16)
    v128.store(changetype<usize>(to) + at, v128.load(changetype<usize>(from) + at));
}

/** Where the point is kept that a shape turns about. */
export function pivotField(shape: i32): usize {
  return shape == PLANE ? offsetof<Collider>("u") : POSE;
}

/** In the world's own records, a margin that differs between particles is NaN. */
export function sharedMargin(collider: Collider): f32 {
  return collider.margin > 0 ? collider.margin : 0;
}

export function colliderAt(colliders: usize, index: i32): Collider {
  return changetype<Collider>(colliders + index * RECORD_BYTES);
}

export function behaviorAt(list: Buffer, index: i32): Behavior {
  return load<Behavior>(list.data + (index << 2));
}

export function colliderOf(behavior: Behavior, index: i32): Collider {
  return colliderAt(behavior.colliders, index);
}

export function currentEnvironment(): Environment {
  return changetype<Environment>(current.pool.environment);
}

export function hasWorldColliders(): bool {
  return (current.pool.needs & (WORLD_PLANE | WORLD_SOLID | WORLD_SURFACE)) != 0;
}

// Takes the records of one of the world's colliders toward the poses that its numbers give.
import { Behavior, BOX, Collider, HEIGHTFIELD, MESH, PLANE, POSE_BYTES, STICKS } from "../layout";
import { sub } from "../ops/arithmetic";
import { dot, lengthOf, sumOfSizes, vector } from "../vector";
import { current } from "../vm/operands";
import { beginMotion, copyRecord, poseAt } from "./mover";
import {
  anchorOf,
  axisOf,
  colliderOf,
  copyPose,
  pivotField,
  POSE,
  spanOf,
  startOf,
  vectorAt,
} from "./records";

/** A span above this is the depth of a shape in 2D, about which it alone can turn. */
const ENDLESS: f32 = 1e11;

function isSame(a: Collider, b: Collider, first: usize, end: usize): bool {
  return memory.compare(changetype<usize>(a) + first, changetype<usize>(b) + first, end - first) == 0;
}

/** A bound on how far the turn between two poses moves a point, over its distance from the pivot. */
function turnBetween(to: Collider, from: Collider): f32 {
  let squares: f32 = 0;
  for (let axis = 0; axis < 3; axis++) {
    const change = sub(axisOf(to, axis), axisOf(from, axis));
    squares += dot(change, change);
  }
  if (to.shape != PLANE) return sqrt(squares * 0.5);
  // Only what sticks to a plane follows its spin about its normal.
  const tilt = lengthOf(sub(anchorOf(to), anchorOf(from)));
  return max(tilt, to.response == STICKS ? sqrt(squares * 0.5) : 0);
}

/** Raises the behaviour's bounds to those of the way between two poses, and gives whether they differ. */
function measure(behavior: Behavior, to: Collider, from: Collider): bool {
  const shape = to.shape;
  const turn = turnBetween(to, from);
  let slack = lengthOf(sub(vectorAt(to, pivotField(shape)), vectorAt(from, pivotField(shape))));
  if (shape != PLANE) slack += abs(to.radius - from.radius) + sumOfSizes(sub(spanOf(to), spanOf(from)));
  if (shape == BOX) slack += turn * lengthOf(vector(to.u, to.v, to.w > ENDLESS ? 0 : to.w));
  else if (shape == MESH) slack += turn * to.radius;
  // NaN is a pose that differs between particles, which cannot be followed from step to step.
  if (!(slack + turn > 0)) return false;
  behavior.slack = max(behavior.slack, slack + 1e-6);
  if (shape == PLANE || shape == HEIGHTFIELD) behavior.turn = max(behavior.turn, turn);
  return true;
}

/** Gives whether anything has changed. */
export function approachTargets(behavior: Behavior, share: f32, isInstant: bool): bool {
  let hasChanged = behavior.slack > 0;
  behavior.slack = behavior.turn = 0;
  for (let index = 0; index < behavior.colliderCount; index++) {
    const record = colliderOf(behavior, index);
    const target = colliderOf(behavior, behavior.colliderCount + index);
    const start = startOf(record);
    record.isMoving = target.isMoving = 0;
    if (isSame(record, target, 0, POSE + POSE_BYTES) && !isInstant) {
      copyPose(start, record);
      continue;
    }
    hasChanged = true;
    copyPose(start, isInstant ? target : record);
    memory.copy(changetype<usize>(record), changetype<usize>(target), POSE + POSE_BYTES);
    // The programs of surfaces know only the target, so the bounds are those of all the way that is left.
    if (isInstant || !measure(behavior, record, start)) continue;
    record.isMoving = -1;
    if (share == 1) continue;
    const mover = copyRecord(current.thread.spare, record);
    beginMotion(mover, 1);
    poseAt(mover, 1 - share);
    copyPose(record, mover);
  }
  return hasChanged;
}

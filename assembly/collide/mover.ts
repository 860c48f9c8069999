// A collider that moves during a step goes from its start pose to its end pose at a constant velocity, a constant
// angular velocity and a constant rate of growth. A sweep works on a copy, which it poses for the particle's time.
import { BOX, CAPSULE, Collider, PLANE, RECORD_BYTES, SPHERE } from "../layout";
import { add, least, most, mul, ratio, sub } from "../ops/arithmetic";
import { arcTangent, sine } from "../ops/functions";
import { firstLane, larger, splat } from "../simd";
import {
  along,
  cross,
  dot,
  lengthOf,
  rotate,
  sumOfSizes,
  times,
  turnedBy,
  withW,
  wOf,
  xOf,
  yOf,
} from "../vector";
import {
  anchorOf,
  axisOf,
  copyPose,
  fromOwnAxes,
  inOwnAxes,
  pivotField,
  POSE,
  setVectorAt,
  spanOf,
  startOf,
  vectorAt,
} from "./records";

const SPAN = offsetof<Collider>("u");
const AXES = offsetof<Collider>("xx");

@unmanaged
export class Mover extends Collider {
  // The rest of its record, which is its start pose until `beginMotion` puts the end pose there.
  pose0: v128;
  pose1: v128;
  pose2: v128;
  pose3: v128;
  /** Of its pivot. */
  velocity: v128;
  /** Its angular velocity, with the length of that in w. */
  spin: v128;
  /** The rates of its span, and in w that of its radius. */
  growth: v128;
  /** From its end pose to the one that it has now, as a quaternion. */
  turn: v128;
  /** The `bend` of the particle's path, as seen from the collider. */
  bend: v128;
  /** Seconds until it is at its end pose. */
  ahead: f32;
  /** Seconds for each unit of the path's s. */
  pace: f32;
  padding2: f32;
  padding3: f32;
}

export function moverOf(collider: Collider): Mover {
  return changetype<Mover>(collider);
}

export function copyRecord(to: usize, from: Collider): Mover {
  for (let at = 0; at < RECORD_BYTES; at += 16) v128.store(to + at, v128.load(changetype<usize>(from) + at));
  return changetype<Mover>(to);
}

export function pivotOf(collider: Collider): v128 {
  return vectorAt(collider, pivotField(collider.shape));
}

/** `pose` is the record or a view of another pose of it. */
export function translatePose(shape: i32, pose: Collider, by: v128): void {
  setVectorAt(pose, pivotField(shape), add(vectorAt(pose, pivotField(shape)), by));
  if (shape == PLANE) pose.radius += dot(anchorOf(pose), by);
}

export function translate(collider: Collider, by: v128): void {
  translatePose(collider.shape, collider, by);
  translatePose(collider.shape, startOf(collider), by);
}

/** The angular velocity of a turn, given its axis times its sine. Half a turn has no direction, and counts as a jump. */
function spinOf(axis: v128, cosine: f32, seconds: f32): v128 {
  const length = lengthOf(axis);
  if (!(length > 0) || cosine < -0.9999) return splat(0);
  const rate = firstLane(arcTangent(splat(length), splat(cosine))) / seconds;
  return withW(times(axis, rate / length), rate);
}

/** The quaternion of its turn in this time. */
function turnIn(mover: Mover, seconds: f32): v128 {
  const rate = wOf(mover.spin);
  if (rate == 0 || seconds == 0) return f32x4(0, 0, 0, 1);
  const turns = rate * seconds * <f32>(0.25 / Math.PI);
  const sines = sine(f32x4(turns, turns + 0.25, 0, 0));
  return withW(times(mover.spin, xOf(sines) / rate), yOf(sines));
}

function findSpin(mover: Mover, start: Collider, seconds: f32): void {
  let axis = splat(0);
  let trace: f32 = 0;
  for (let index = 0; index < 3; index++) {
    axis = add(axis, cross(axisOf(start, index), axisOf(mover, index)));
    trace += dot(axisOf(start, index), axisOf(mover, index));
  }
  mover.spin = spinOf(times(axis, 0.5), (trace - 1) * 0.5, seconds);
  if (mover.shape != PLANE) return;
  // A plane's `normal` may change apart from its axes.
  const normal = anchorOf(start);
  if (sumOfSizes(sub(rotate(normal, turnIn(mover, seconds)), anchorOf(mover))) > 4e-6)
    mover.spin = spinOf(cross(normal, anchorOf(mover)), dot(normal, anchorOf(mover)), seconds);
}

/** For a copy of a record, whose two poses are this many seconds apart. It is left at its end pose. */
export function beginMotion(mover: Mover, seconds: f32): void {
  const start = startOf(mover);
  const shape = mover.shape;
  mover.isMoving = -1;
  mover.velocity = times(sub(pivotOf(mover), vectorAt(start, pivotField(shape))), 1 / seconds);
  findSpin(mover, start, seconds);
  const span = shape == CAPSULE ? rotate(spanOf(start), turnIn(mover, seconds)) : spanOf(start);
  const grown = withW(sub(spanOf(mover), span), mover.radius - start.radius);
  mover.growth = shape == PLANE ? splat(0) : times(grown, 1 / seconds);
  mover.turn = f32x4(0, 0, 0, 1);
  mover.bend = splat(0);
  mover.ahead = 0;
  copyPose(start, mover);
}

function resize(mover: Mover, ahead: f32): void {
  const end = startOf(mover);
  const span = along(spanOf(end), mover.growth, -ahead);
  mover.radius = larger(end.radius - wOf(mover.growth) * ahead, 0);
  setVectorAt(mover, SPAN, mover.shape == CAPSULE ? rotate(span, mover.turn) : span);
}

/** Gives it the pose that it has this many seconds before its end pose. */
export function poseAt(mover: Mover, ahead: f32): void {
  const end = startOf(mover);
  const field = pivotField(mover.shape);
  const pivot = along(vectorAt(end, field), mover.velocity, -ahead);
  const turn = (mover.turn = turnIn(mover, -ahead));
  mover.ahead = ahead;
  setVectorAt(mover, field, pivot);
  if (wOf(mover.spin) != 0) {
    for (let axis = AXES; axis < AXES + 36; axis += 12)
      setVectorAt(mover, axis, rotate(vectorAt(end, axis), turn));
  }
  if (mover.shape != PLANE) return resize(mover, ahead);
  const normal = rotate(anchorOf(end), turn);
  setVectorAt(mover, POSE, normal);
  mover.radius = ahead == 0 ? end.radius : dot(normal, pivot);
}

/** Gives it the size, but not the place, that it has at this s of the particle's path. */
export function resizeAlong(mover: Mover, s: f32): void {
  if (v128.any_true(mover.growth)) resize(mover, mover.ahead - s * mover.pace);
}

/** How fast its growth moves the part of its surface that is nearest to a point. */
function growthAt(mover: Mover, point: v128): v128 {
  const growth = mover.growth;
  if (!v128.any_true(growth)) return growth;
  let offset = sub(point, anchorOf(mover));
  if (mover.shape == BOX) {
    const shares = least(most(ratio(inOwnAxes(mover, offset), spanOf(mover)), splat(-1)), splat(1));
    return fromOwnAxes(mover, mul(shares, growth));
  }
  let velocity = splat(0);
  if (mover.shape == CAPSULE) {
    const core = spanOf(mover);
    const share = min<f32>(larger(dot(offset, core) / larger(dot(core, core), 1e-30), 0), 1);
    offset = along(offset, core, -share);
    velocity = times(rotate(withW(growth, 0), mover.turn), share);
  } else if (mover.shape != SPHERE) return velocity;
  return along(velocity, offset, wOf(growth) / larger(lengthOf(offset), 1e-30));
}

/** The same, for each unit of the path's s. */
export function growthAlong(mover: Mover, point: v128): v128 {
  return times(growthAt(mover, point), mover.pace);
}

/** The velocity that a point would have if it were fixed to the collider. */
export function rigidVelocity(mover: Mover, point: v128): v128 {
  return add(mover.velocity, cross(withW(mover.spin, 0), sub(point, pivotOf(mover))));
}

export function surfaceVelocity(collider: Collider, point: v128): v128 {
  if (!collider.isMoving) return splat(0);
  return add(rigidVelocity(moverOf(collider), point), growthAt(moverOf(collider), point));
}

/** The centripetal and Coriolis accelerations of a point that slides on a collider at this relative velocity. */
export function surfaceAcceleration(collider: Collider, point: v128, sliding: v128): v128 {
  if (!collider.isMoving) return splat(0);
  const spin = withW(moverOf(collider).spin, 0);
  return cross(spin, along(cross(spin, sub(point, pivotOf(collider))), sliding, 2));
}

/** How far a point that is fixed to the collider goes in this time. */
export function rigidShift(mover: Mover, point: v128, seconds: f32): v128 {
  return along(turnedBy(sub(point, pivotOf(mover)), turnIn(mover, seconds)), mover.velocity, seconds);
}

/** The same for a point of its surface, which its growth moves too. */
export function surfaceShift(collider: Collider, point: v128, seconds: f32): v128 {
  if (!collider.isMoving) return splat(0);
  const grown = times(growthAt(moverOf(collider), point), seconds);
  return add(grown, rigidShift(moverOf(collider), add(point, grown), seconds));
}

export function turnVector(collider: Collider, a: v128, seconds: f32): v128 {
  return collider.isMoving ? rotate(a, turnIn(moverOf(collider), seconds)) : a;
}

/**
 * Sets `bend` and `pace` for a path that takes this many seconds up to `s`, and gives its first velocity: all as seen
 * from the collider, held at the pose that it has now. The parabola is exact at both ends, so nothing ends inside unseen.
 */
export function fitPath(mover: Mover, start: v128, velocity: v128, bend: v128, s: f32, seconds: f32): v128 {
  const relative = sub(velocity, rigidVelocity(mover, start));
  const moved = along(times(along(velocity, bend, s), s), mover.velocity, -seconds);
  const seen = add(moved, turnedBy(add(sub(start, pivotOf(mover)), moved), turnIn(mover, -seconds)));
  const isLong = s > 1e-9;
  mover.bend = isLong ? times(along(seen, relative, -s), 1 / (s * s)) : bend;
  mover.pace = isLong ? seconds / s : 1;
  return relative;
}

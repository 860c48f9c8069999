// The colliders that the particle in flight can reach, as records in its layer's space: its layer's own, and then
// the world's. Those that move in the frame of the flight are `Mover`s, posed for the particle's time.
import {
  Behavior,
  Buffer,
  CAPSULE,
  Collider,
  Emitter,
  Inputs,
  Outputs,
  PLANE,
  RECORD_BYTES,
  Span,
  Subject,
  Sweep,
} from "../layout";
import { add, mul, sub } from "../ops/arithmetic";
import { splat } from "../simd";
import { columnAt, world } from "../state";
import { inverseScale, toWorldAxes } from "../step/space";
import { along, dot, lengthOf, sumOfSizes, times, unrotate, vector, withW, wOf } from "../vector";
import { current } from "../vm/operands";
import { ONE_LANE, runNested } from "../vm/run";
import { query } from "./broad-phase";
import { flight } from "./flight";
import { beginMotion, copyRecord, Mover, moverOf, poseAt, translatePose } from "./mover";
import {
  anchorOf,
  behaviorAt,
  colliderAt,
  colliderOf,
  COLLIDERS,
  copyPose,
  currentEnvironment,
  hasWorldColliders,
  INPUTS,
  POSE,
  setVectorAt,
  spanOf,
  startOf,
  vectorAt,
} from "./records";
import { planeMargin } from "./shapes/plane";

const INPUT_CELL: i32 = (<i32>offsetof<Outputs>()) >> 2;
export const COLLIDER_CELL: i32 = INPUT_CELL + ((<i32>offsetof<Inputs>()) >> 2);

/** The thread's `near` holds a query's behaviours, then the addresses of the records, then those that are copies. */
export class nearby {
  static records: usize = 0;
  static count: i32 = 0;
  static movers: i32 = 0;
  /** The sphere in which the list is complete. */
  static centre: v128 = f32x4.splat(0);
  static radius: f32 = 0;
}

let nextCopy: usize = 0;

/** The room that a thread needs, where a layer and the world have this many records in all. */
export function nearbyBytes(records: i32): u64 {
  return <u64>(records + 1) * (8 + offsetof<Mover>());
}

export function nearbyAt(index: i32): Collider {
  return load<Collider>(nearby.records + (index << 2));
}

function list(collider: Collider): void {
  store<Collider>(nearby.records + (nearby.count++ << 2), collider);
}

function copyOf(record: Collider): Mover {
  nextCopy += offsetof<Mover>();
  return copyRecord(nextCopy - offsetof<Mover>(), record);
}

function listCopy(copy: Mover, emitter: Emitter): void {
  list(copy);
  if (!(emitter.dt > 0)) copy.isMoving = 0;
  if (!copy.isMoving) return;
  beginMotion(copy, <f32>emitter.dt);
  poseAt(copy, flight.lead - flight.spent);
  nearby.movers++;
}

/** Poses the movers for the particle's time. */
export function poseMovers(): void {
  for (let index = 0; nearby.movers > 0 && index < nearby.count; index++)
    if (nearbyAt(index).isMoving) poseAt(moverOf(nearbyAt(index)), flight.lead - flight.spent);
}

/** Copies words into the first lanes of the thread's cells, from this one on. */
function toCells(first: i32, words: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 4, first++)
    store<u32>(columnAt(current.thread.cells, first), load<u32>(words + at));
}

export function fromCells(first: i32, words: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 4, first++)
    store<u32>(words + at, load<u32>(columnAt(current.thread.cells, first)));
}

/** Works out the fields that differ between particles, in the thread's cells. */
function touch(behavior: Behavior, subject: Subject): void {
  toCells(INPUT_CELL, changetype<usize>(subject) + INPUTS, offsetof<Inputs>());
  runNested(
    behavior.touching,
    changetype<usize>(behavior),
    current.thread.cells,
    ONE_LANE,
    ONE_LANE + offsetof<Span>(),
  );
}

/** Replaces the NaN in a copy of one of a behaviour's records by what `touch` has left. */
function fillIn(copy: Collider, wall: i32): void {
  const first = COLLIDER_CELL + ((wall * RECORD_BYTES) >> 2);
  for (let at: usize = 0; at < offsetof<Collider>(); at += 4) {
    const isInteger = at >= offsetof<Collider>("table") && at < POSE;
    if (isInteger || !isNaN(load<f32>(changetype<usize>(copy) + at))) continue;
    store<u32>(
      changetype<usize>(copy) + at,
      load<u32>(columnAt(current.thread.cells, first + <i32>(at >> 2))),
    );
  }
}

/** Into the space of an emitter that has this position and rotation. */
function toLayerSpace(shape: i32, pose: Collider, emitter: Emitter, origin: v128, rotation: v128): void {
  const shrink = inverseScale(emitter);
  const mirror = emitter.mirror;
  const anchor = anchorOf(pose);
  let span = spanOf(pose);
  if (shape == PLANE) {
    pose.radius = (pose.radius - dot(anchor, origin)) * shrink;
    setVectorAt(pose, POSE, mul(unrotate(anchor, rotation), mirror));
    span = sub(span, origin);
  } else {
    pose.radius *= shrink;
    setVectorAt(pose, POSE, times(mul(unrotate(sub(anchor, origin), rotation), mirror), shrink));
  }
  if (shape == PLANE || shape == CAPSULE) span = mul(unrotate(span, rotation), mirror);
  setVectorAt(pose, offsetof<Collider>("u"), times(span, shrink));
  for (let axis = offsetof<Collider>("xx"); axis <= offsetof<Collider>("zx"); axis += 12)
    setVectorAt(pose, axis, mul(unrotate(vectorAt(pose, axis), rotation), mirror));
}

/** An emitter whose time runs fast sees only a part of the world's step in each of its own. */
function narrowToOwnStep(copy: Mover, emitter: Emitter): void {
  const spare = copyRecord(nextCopy, copy);
  beginMotion(spare, <f32>emitter.steps);
  poseAt(spare, <f32>emitter.stepsLeft);
  copyPose(copy, spare);
  poseAt(spare, <f32>(emitter.stepsLeft + 1));
  copyPose(startOf(copy), spare);
}

function slipOf(sweep: Sweep): v128 {
  return vector(sweep.slipX, sweep.slipY, sweep.slipZ);
}

/** Brings a copy of one of the world's records into the layer's space and the frame of the flight. */
function adapt(copy: Mover, emitter: Emitter, sweep: Sweep): void {
  const shape = copy.shape;
  const start = startOf(copy);
  if (world.isReplaying) copy.isMoving = 0;
  if (!copy.isMoving) copyPose(start, copy);
  else if (emitter.steps > 1) narrowToOwnStep(copy, emitter);
  let drift = slipOf(sweep);
  if (current.pool.isLocal) {
    const turns = emitter.isTurning != 0;
    copy.minImpact *= inverseScale(emitter);
    copy.margin *= inverseScale(emitter);
    toLayerSpace(shape, copy, emitter, emitter.position, emitter.rotation);
    toLayerSpace(
      shape,
      start,
      emitter,
      turns ? emitter.previousPosition : emitter.position,
      turns ? emitter.previousRotation : emitter.rotation,
    );
    if (turns) drift = flight.frameVelocity;
    copy.isMoving |= emitter.isTurning;
  }
  if (sumOfSizes(drift) == 0) return;
  translatePose(shape, start, times(drift, <f32>emitter.dt));
  copy.isMoving = -1;
}

/** Lists those of a behaviour's records that have a bit in `walls`. */
function addRecords(behavior: Behavior, subject: Subject, sweep: Sweep, walls: i32): void {
  const isPlain = !behavior.touching && !current.pool.isLocal && sumOfSizes(slipOf(sweep)) == 0;
  if (behavior.touching) touch(behavior, subject);
  for (; walls != 0; walls &= walls - 1) {
    const record = colliderOf(behavior, ctz(walls));
    if (isPlain && !record.isMoving) {
      list(record);
      continue;
    }
    const copy = copyOf(record);
    if (behavior.touching) fillIn(copy, ctz(walls));
    adapt(copy, subject.owner, sweep);
    listCopy(copy, subject.owner);
  }
}

function addPlanes(planes: Buffer, subject: Subject, sweep: Sweep, centre: v128, radius: f32): void {
  const x = v128.shuffle<f32>(centre, centre, 0, 0, 0, 0);
  const y = v128.shuffle<f32>(centre, centre, 1, 1, 1, 1);
  const z = v128.shuffle<f32>(centre, centre, 2, 2, 2, 2);
  for (let index = 0; index < planes.count; index++) {
    const behavior = behaviorAt(planes, index);
    let walls = 0;
    for (let wall = 0; wall < behavior.colliderCount; wall++) {
      const plane = colliderOf(behavior, wall);
      if (dot(anchorOf(plane), centre) - plane.radius <= radius + wOf(planeMargin(behavior, plane, x, y, z)))
        walls |= 1 << wall;
    }
    if (walls) addRecords(behavior, subject, sweep, walls);
  }
}

function addWorld(subject: Subject, sweep: Sweep): void {
  const environment = currentEnvironment();
  const emitter = subject.owner;
  let centre = nearby.centre;
  let radius = nearby.radius + lengthOf(slipOf(sweep)) * flight.lead;
  if (current.pool.isLocal) {
    // A quaternion changes by half the angle.
    const turn = sub(emitter.rotation, emitter.previousRotation);
    if (emitter.isTurning) radius += 2 * (sumOfSizes(turn) + abs(wOf(turn))) * (lengthOf(centre) + radius);
    centre = withW(add(toWorldAxes(centre, emitter), emitter.position), 0);
    radius *= emitter.scale;
  }
  // The last terms are more than the skin within which a particle lies on a plane.
  radius += sweep.margin + lengthOf(centre) * 4e-6 + 1e-6;
  addPlanes(environment.planes, subject, sweep, centre, radius);
  for (let index = 0; index < environment.surfaces.count; index++) {
    const behavior = behaviorAt(environment.surfaces, index);
    addRecords(behavior, subject, sweep, (1 << behavior.colliderCount) - 1);
  }
  const found = current.thread.near.data;
  const end = query(environment, sub(centre, splat(radius)), add(centre, splat(radius)), found);
  for (let entry = found; entry < end; entry += 4) addRecords(load<Behavior>(entry), subject, sweep, 1);
}

/** Lists those within `reach` of the particle in flight. */
export function gatherNearby(subject: Subject, sweep: Sweep, reach: f32): void {
  const isInWorld = hasWorldColliders() && subject.owner.exposure != 0;
  const worldRecords = isInWorld ? currentEnvironment().colliderCount : 0;
  nearby.records = current.thread.near.data + ((worldRecords + 1) << 2);
  nearby.count = nearby.movers = 0;
  nearby.centre = flight.position;
  nearby.radius = isInWorld ? reach : Infinity;
  nextCopy = nearby.records + ((worldRecords + sweep.colliderCount + 1) << 2);
  for (let index = 0; index < sweep.colliderCount; index++) {
    const record = colliderAt(changetype<usize>(subject) + COLLIDERS, index);
    if (record.isMoving) listCopy(copyOf(record), subject.owner);
    else list(record);
  }
  if (isInWorld) addWorld(subject, sweep);
}

/** Whether the list has all that are within `reach` of the particle. */
export function isGathered(reach: f32): bool {
  return !(lengthOf(along(flight.position, nearby.centre, -1)) + reach > nearby.radius * 1.0001);
}

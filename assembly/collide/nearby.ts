// The world's colliders that the particle in flight can reach, as records in its layer's space.
import { Behavior, Buffer, CAPSULE, Collider, Emitter, Inputs, Outputs, PLANE, Span } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { splat } from "../simd";
import { columnAt } from "../state";
import { inverseScale, toEmitterAxes, toWorldAxes } from "../step/space";
import { dot, times } from "../vector";
import { current } from "../vm/operands";
import { ONE_LANE, runNested } from "../vm/run";
import { query } from "./broad-phase";
import {
  anchorOf,
  behaviorAt,
  colliderOf,
  currentEnvironment,
  setVectorAt,
  spanOf,
  vectorAt,
} from "./records";

const INPUT_CELL: i32 = (<i32>offsetof<Outputs>()) >> 2;
export const COLLIDER_CELL: i32 = INPUT_CELL + ((<i32>offsetof<Inputs>()) >> 2);

/** The thread's `near` holds a query's behaviours, then the addresses of the records, then those that are copies. */
export class nearby {
  static records: usize = 0;
  static count: i32 = 0;
}

let nextCopy: usize = 0;

/** The room that a thread needs, where the world's behaviours have this many records in all. */
export function nearbyBytes(colliders: i32): u64 {
  return <u64>(colliders + 1) * (8 + offsetof<Collider>());
}

export function nearbyAt(index: i32): Collider {
  return load<Collider>(nearby.records + (index << 2));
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

function toLayerSpace(collider: Collider, emitter: Emitter): void {
  const shrink = inverseScale(emitter);
  const anchor = anchorOf(collider);
  collider.minImpact *= shrink;
  if (collider.shape == PLANE) {
    collider.radius = (collider.radius - dot(anchor, emitter.position)) * shrink;
    setVectorAt(collider, offsetof<Collider>("x"), toEmitterAxes(anchor, emitter));
    return;
  }
  collider.radius *= shrink;
  setVectorAt(
    collider,
    offsetof<Collider>("x"),
    times(toEmitterAxes(sub(anchor, emitter.position), emitter), shrink),
  );
  const span = collider.shape == CAPSULE ? toEmitterAxes(spanOf(collider), emitter) : spanOf(collider);
  setVectorAt(collider, offsetof<Collider>("u"), times(span, shrink));
  for (let axis = offsetof<Collider>("xx"); axis <= offsetof<Collider>("zx"); axis += 12) {
    setVectorAt(collider, axis, toEmitterAxes(vectorAt(collider, axis), emitter));
  }
}

/** Adds a behaviour's records, with the fields that differ between particles filled in for this one. */
function addRecords(behavior: Behavior, emitter: Emitter, inputs: usize, walls: i32): void {
  const bytes = behavior.colliderCount * offsetof<Collider>();
  let records = behavior.colliders;
  if (behavior.touching) {
    toCells(INPUT_CELL, inputs, offsetof<Inputs>());
    toCells(COLLIDER_CELL, records, bytes);
    runNested(
      behavior.touching,
      changetype<usize>(behavior),
      current.thread.cells,
      ONE_LANE,
      ONE_LANE + offsetof<Span>(),
    );
    fromCells(COLLIDER_CELL, nextCopy, bytes);
  } else if (current.pool.isLocal) memory.copy(nextCopy, records, bytes);
  if (behavior.touching || current.pool.isLocal) {
    records = nextCopy;
    nextCopy += bytes;
  }
  for (; walls != 0; walls &= walls - 1) {
    const collider = changetype<Collider>(records + ctz(walls) * offsetof<Collider>());
    if (current.pool.isLocal) toLayerSpace(collider, emitter);
    store<Collider>(nearby.records + (nearby.count++ << 2), collider);
  }
}

function addPlanes(planes: Buffer, emitter: Emitter, inputs: usize, centre: v128, radius: f32): void {
  for (let index = 0; index < planes.count; index++) {
    const behavior = behaviorAt(planes, index);
    let walls = 0;
    for (let wall = 0; wall < behavior.colliderCount; wall++) {
      const plane = colliderOf(behavior, wall);
      if (dot(anchorOf(plane), centre) - plane.radius <= radius) walls |= 1 << wall;
    }
    if (walls) addRecords(behavior, emitter, inputs, walls);
  }
}

/** Finds those within `reach` of a point in the layer's space. `inputs` is the address of the particle's `Inputs`. */
export function gatherNearby(emitter: Emitter, inputs: usize, point: v128, reach: f32): void {
  const environment = currentEnvironment();
  const isLocal = current.pool.isLocal;
  const centre = isLocal ? add(toWorldAxes(point, emitter), emitter.position) : point;
  // The last term is more than the skin within which a particle lies on a plane.
  const radius = (isLocal ? reach * emitter.scale : reach) + sqrt(dot(centre, centre)) * 4e-6 + 1e-6;
  const room = current.thread.near;
  nearby.records = room.data + ((environment.colliderCount + 1) << 2);
  nearby.count = 0;
  nextCopy = nearby.records + ((environment.colliderCount + 1) << 2);
  addPlanes(environment.planes, emitter, inputs, centre, radius);
  for (let index = 0; index < environment.surfaces.count; index++) {
    const behavior = behaviorAt(environment.surfaces, index);
    addRecords(behavior, emitter, inputs, (1 << behavior.colliderCount) - 1);
  }
  const end = query(environment, sub(centre, splat(radius)), add(centre, splat(radius)), room.data);
  for (let entry = room.data; entry < end; entry += 4) addRecords(load<Behavior>(entry), emitter, inputs, 1);
}

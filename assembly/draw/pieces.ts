// Lists what is in view. A piece is what one emitter draws of one batch, and an actor is what is sorted by depth: an
// emitter, or a transparent object of the host's.
import { push, reserveAfresh } from "../heap";
import { Batch, BLENDS_IN_ORDER, Buffer, Emitter, Slice, System } from "../layout";
import { add, least, most, sub } from "../ops/arithmetic";
import { splat } from "../simd";
import { emitterOf, firstSystem, oldestStream, streamOf, world } from "../state";
import { firstDrain } from "../step/drain";
import { vector, withW, wOf } from "../vector";
import { extentHigh, extentLow, extentMargin, measure } from "./extent";
import { isInView, rectangleOf, viewer } from "./frustum";
import { drawableOf, isPlaced, isShown, setLag } from "./shown";

@unmanaged
export class Piece {
  /** As `rectangleOf` gives it, where overlaps count. */
  rectangle: v128;
  /** None for an obstacle. */
  batch: Batch;
  /** None for an obstacle, and for a piece that only keeps a place for its batch. */
  emitter: Emitter;
  /** Its range of the pool's lanes. */
  start: i32;
  count: i32;
  band: i32;
  actor: Actor;
  nextOfActor: Piece;
  nextInSlice: Piece;
}

@unmanaged
export class Actor {
  /** Of its positions. Once its pieces are listed, `low` becomes the point by which it is sorted. */
  low: v128;
  high: v128;
  /** None for an obstacle. */
  emitter: Emitter;
  band: i32;
  group: i32;
  firstPiece: Piece;
  lastPiece: Piece;
  padding1: i32;
  padding2: i32;
  padding3: i32;
}

@unmanaged
class Obstacle {
  /** Its radius is in w. */
  sphere: v128;
  band: i32;
  padding1: i32;
  padding2: i32;
  padding3: i32;
}

export const pieces = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
export const actors = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
const obstacles = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

/** Whether the order of the emitters could show, and whether that of the batches could. */
export let isOrdered = false;
export let mayConflict = false;
/** The most pieces that this frame can have. */
export let mostPieces = 0;

export function firstBatch(system: System): Batch {
  return changetype<Batch>(system.batches);
}

export function firstPieceOf(slice: Slice): Piece {
  return changetype<Piece>(slice.firstPiece);
}

export function pieceAt(index: i32): Piece {
  return changetype<Piece>(pieces.data + index * offsetof<Piece>());
}

export function actorAt(index: i32): Actor {
  return changetype<Actor>(actors.data + index * offsetof<Actor>());
}

/** For the next `present`: a transparent object of the host's, across which no overlapping draw call may be merged. */
export function addObstacle(x: f32, y: f32, z: f32, radius: f32, band: i32): void {
  const obstacle = changetype<Obstacle>(push(obstacles, offsetof<Obstacle>()));
  if (!obstacle) return;
  obstacle.sphere = f32x4(x, y, z, radius);
  obstacle.band = band;
}

export function addPiece(actor: Actor, batch: Batch): Piece {
  const piece = pieceAt(pieces.count++);
  piece.batch = batch;
  piece.actor = actor;
  piece.band = actor.band;
  piece.emitter = changetype<Emitter>(0);
  piece.nextOfActor = piece.nextInSlice = changetype<Piece>(0);
  return piece;
}

function addActor(emitter: Emitter, position: v128, band: i32, group: i32): Actor {
  const actor = actorAt(actors.count++);
  actor.low = actor.high = position;
  actor.emitter = emitter;
  actor.band = band;
  actor.group = group;
  actor.firstPiece = changetype<Piece>(0);
  return actor;
}

function actorOf(emitter: Emitter): Actor {
  if (emitter.seenAt == viewer.stamp) return changetype<Actor>(emitter.actor);
  const band = isPlaced(emitter) ? emitter.band : viewer.band;
  const actor = addActor(emitter, extentLow, band, isPlaced(emitter) ? emitter.group : viewer.group);
  emitter.seenAt = viewer.stamp;
  emitter.actor = changetype<usize>(actor);
  return actor;
}

/** One particle in view spares a pass over them all, where their box is not needed. */
function isSurelyInView(batch: Batch, start: i32): bool {
  const shown = drawableOf(batch.pool).shown;
  const at: usize = start << 2;
  const first = vector(load<f32>(shown.x + at), load<f32>(shown.y + at), load<f32>(shown.z + at));
  return isInView(first, first);
}

function listPiece(batch: Batch, emitter: Emitter, living: i32): void {
  const start = streamOf(emitter, batch.pool).start;
  const isCulled = viewer.isLooking && !batch.castsShadow;
  const isMeasured = isOrdered || (isCulled && (living == 0 || !isSurelyInView(batch, start)));
  if (isMeasured) measure(batch, emitter, living);
  const low = sub(extentLow, splat(extentMargin));
  const high = add(extentHigh, splat(extentMargin));
  if (isCulled && isMeasured && !isInView(low, high)) return;
  const actor = actorOf(emitter);
  const piece = addPiece(actor, batch);
  piece.emitter = emitter;
  piece.start = start;
  piece.count = living;
  batch.pieceCount++;
  batch.particles += living;
  if (!isOrdered) return;
  if (mayConflict) piece.rectangle = rectangleOf(low, high);
  actor.low = least(actor.low, extentLow);
  actor.high = most(actor.high, extentHigh);
  if (actor.firstPiece) actor.lastPiece.nextOfActor = piece;
  else actor.firstPiece = piece;
  actor.lastPiece = piece;
}

function listBatch(batch: Batch): void {
  const pool = batch.pool;
  const drawable = drawableOf(pool);
  for (let stream = oldestStream(pool); drawable.count > 0 && stream; stream = stream.newer) {
    const emitter = emitterOf(stream, pool);
    if (isShown(emitter)) listPiece(batch, emitter, stream.count);
  }
  if (!batch.strips || batch.strips != drawable.trail) return;
  for (let drain = firstDrain(drawable.trail); drain; drain = drain.next) {
    if (streamOf(drain.emitter, pool).count > 0 || !isShown(drain.emitter)) continue;
    setLag(drain.emitter, world.lag);
    listPiece(batch, drain.emitter, 0);
  }
}

function listObstacle(obstacle: Obstacle): void {
  const radius = splat(wOf(obstacle.sphere));
  const centre = withW(obstacle.sphere, 0);
  if (!isInView(sub(centre, radius), add(centre, radius))) return;
  const actor = addActor(changetype<Emitter>(0), centre, obstacle.band, 0);
  actor.firstPiece = addPiece(actor, changetype<Batch>(0));
  actor.firstPiece.rectangle = rectangleOf(sub(centre, radius), add(centre, radius));
}

/** Numbers and empties the batches, and works out what this frame needs. Gives the most actors that it can have. */
function survey(): i32 {
  let index = 0;
  let emitters = 0;
  let busy = 0;
  let classes = 0;
  mostPieces = obstacles.count;
  for (let system = firstSystem(); system; system = system.next) {
    const first = index;
    let things = 0;
    for (let batch = firstBatch(system); batch; batch = batch.next) {
      const count = drawableOf(batch.pool).count + (batch.strips ? batch.strips.draining : 0);
      batch.index = index++;
      batch.pieceCount = batch.particles = batch.count = 0;
      batch.firstSlice = batch.lastSlice = batch.groupSlice = changetype<Slice>(0);
      if (count == 0) continue;
      things = min(things + count, system.timers.count);
      busy++;
      classes |= 1 << batch.blendClass;
    }
    emitters += things;
    mostPieces += things * (index - first);
  }
  const isCommutative = popcnt(classes) == 1 && classes != 1 << BLENDS_IN_ORDER;
  const hasObstacles = viewer.isLooking && obstacles.count > 0;
  mayConflict = hasObstacles || (viewer.isLooking && emitters > 1 && busy > 1 && !isCommutative);
  isOrdered =
    hasObstacles || (viewer.isLooking && (viewer.hasPlacements || (emitters > 1 && !isCommutative)));
  return emitters + obstacles.count;
}

/** Batch by batch, in the order in which their effects began to play. There are none if memory has run out. */
export function listPieces(): void {
  const mostActors = survey();
  const hasRoom =
    reserveAfresh(actors, <u64>mostActors * offsetof<Actor>()) &&
    reserveAfresh(pieces, <u64>mostPieces * offsetof<Piece>());
  pieces.count = actors.count = 0;
  for (let system = firstSystem(); hasRoom && system; system = system.next)
    for (let batch = firstBatch(system); batch; batch = batch.next) listBatch(batch);
  for (let index = 0; hasRoom && isOrdered && index < obstacles.count; index++)
    listObstacle(changetype<Obstacle>(obstacles.data + index * offsetof<Obstacle>()));
  obstacles.count = 0;
}

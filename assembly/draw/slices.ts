// Puts the pieces in drawing order, and merges those of one batch into one slice wherever that cannot show. The order
// is by band, then by pass, then by emitter from far to near, then by play, and then by layer.
import { reserveAfresh } from "../heap";
import { Batch, Buffer, Slice } from "../layout";
import { least, most } from "../ops/arithmetic";
import { splat } from "../simd";
import { sortingBytes, sortRecords } from "../sort";
import { xOf, yOf, zOf } from "../vector";
import { viewer } from "./frustum";
import { beginOverlaps, latestConflict, markPiece } from "./overlaps";
import {
  Actor,
  actorAt,
  actors,
  addPiece,
  firstBatch,
  isOrdered,
  listPieces,
  mayConflict,
  mostPieces,
  Piece,
  pieceAt,
  pieces,
} from "./pieces";
import { keysOf } from "./sort";

/** The `pass` of a blended layer with no `render.order`, among which a host's objects are drawn. */
const PLAIN_PASS: u32 = 0x80000001;
/** How far back a piece looks for a slice to join, so that its cost has a bound. */
const MOST_STEPS_BACK = 64;

const slices = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
/** Records of a key and an address. */
const sortedActors = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
const sortedPieces = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

function addRecord(list: Buffer, address: usize): void {
  store<usize>(list.data + (list.count++ << 3), address, 4);
}

function itemAt<Item>(list: Buffer, index: i32): Item {
  return load<Item>(list.data + (index << 3), 4);
}

/** Stable. It costs one pass where the keys are in order already. */
function sortBy<Item>(list: Buffer, keyOf: (item: Item) => u32): void {
  let isSorted = true;
  for (let index = 0, last: u32 = 0; index < list.count; index++) {
    const key = keyOf(itemAt<Item>(list, index));
    store<u32>(list.data + (index << 3), key);
    isSorted = isSorted && key >= last;
    last = key;
  }
  if (!isSorted) memory.copy(list.data, sortRecords(list.data, list.count), list.count << 3);
}

function serialOf(actor: Actor): u32 {
  return actor.emitter ? actor.emitter.serial : 0;
}

function depthKeyOf(actor: Actor): u32 {
  const point = actor.low;
  const z = xOf(point) * zOf(viewer.view0) + yOf(point) * zOf(viewer.view1) + zOf(point) * zOf(viewer.view2);
  return i32x4.extract_lane(keysOf(splat(z)), 0);
}

function passOf(piece: Piece): u32 {
  return piece.batch ? piece.batch.pass : PLAIN_PASS;
}

function bandKeyOf(piece: Piece): u32 {
  return piece.band ^ 0x80000000;
}

/** An emitter that lacks a layer just now still keeps its place, so that the others' layers find their slices in order. */
function listPiecesOf(actor: Actor): void {
  let piece = actor.firstPiece;
  if (!actor.emitter) return addRecord(sortedPieces, changetype<usize>(piece));
  for (let batch = firstBatch(actor.emitter.system); batch; batch = batch.next) {
    const isOwn = piece != null && piece.batch == batch;
    if (batch.pieceCount > 0)
      addRecord(sortedPieces, changetype<usize>(isOwn ? piece : addPiece(actor, batch)));
    if (isOwn) piece = piece.nextOfActor;
  }
}

function listFarToNear(): void {
  for (let index = 0; index < actors.count; index++) {
    const actor = actorAt(index);
    // Its own position is steady where the middle of its particles would flicker, but they may be elsewhere.
    if (actor.emitter) actor.low = least(most(actor.emitter.position, actor.low), actor.high);
    addRecord(sortedActors, changetype<usize>(actor));
  }
  sortBy<Actor>(sortedActors, serialOf);
  sortBy<Actor>(sortedActors, depthKeyOf);
  for (let index = 0; index < actors.count; index++) listPiecesOf(itemAt<Actor>(sortedActors, index));
}

function indexOf(slice: Slice): i32 {
  return <i32>((changetype<usize>(slice) - slices.data) / offsetof<Slice>());
}

function addSlice(actor: Actor, batch: Batch): Slice {
  const slice = changetype<Slice>(slices.data + viewer.sliceCount++ * offsetof<Slice>());
  slice.position = isOrdered ? actor.low : actorAt(0).emitter.position;
  slice.batch = batch;
  slice.group = actor.group;
  slice.count = slice.firstPiece = 0;
  if (!batch) return slice;
  slice.next = changetype<Slice>(0);
  slice.previous = batch.lastSlice;
  if (batch.lastSlice) batch.lastSlice.next = slice;
  else batch.firstSlice = slice;
  if (!batch.groupSlice || batch.groupSlice.group != actor.group) batch.groupSlice = slice;
  return (batch.lastSlice = slice);
}

/** The earliest of the piece's batch and group from this index on, which is a new one if need be. */
function sliceFor(piece: Piece, earliest: i32): Slice {
  const batch = piece.batch;
  let slice = batch.lastSlice;
  if (!slice || slice.group != piece.actor.group || indexOf(slice) < earliest)
    return addSlice(piece.actor, batch);
  if (indexOf(batch.groupSlice) >= earliest) return batch.groupSlice;
  for (let steps = 0; steps < MOST_STEPS_BACK && indexOf(slice.previous) >= earliest; steps++)
    slice = slice.previous;
  return slice;
}

function place(piece: Piece): void {
  if (!piece.batch) return markPiece(piece, indexOf(addSlice(piece.actor, piece.batch)));
  const isTested = mayConflict && piece.emitter != null;
  const slice = sliceFor(piece, isTested ? latestConflict(piece) : 0);
  if (isTested) markPiece(piece, indexOf(slice));
  if (!piece.emitter) return;
  if (slice.firstPiece) changetype<Piece>(slice.lastPiece).nextInSlice = piece;
  else slice.firstPiece = changetype<usize>(piece);
  slice.lastPiece = changetype<usize>(piece);
}

/** Gives the viewer its slices, and each batch the list of its own. There are none if memory has run out. */
export function arrangeSlices(): void {
  viewer.sliceCount = 0;
  listPieces();
  if (pieces.count == 0 || !reserveAfresh(slices, <u64>mostPieces * offsetof<Slice>())) return;
  if (!reserveAfresh(sortedPieces, sortingBytes(mostPieces))) return;
  if (isOrdered && !reserveAfresh(sortedActors, sortingBytes(actors.count))) return;
  if (mayConflict && !beginOverlaps()) return;
  viewer.slices = slices.data;
  sortedActors.count = sortedPieces.count = 0;
  if (isOrdered) listFarToNear();
  else
    for (let index = 0; index < pieces.count; index++)
      addRecord(sortedPieces, changetype<usize>(pieceAt(index)));
  sortBy<Piece>(sortedPieces, passOf);
  if (isOrdered) sortBy<Piece>(sortedPieces, bandKeyOf);
  for (let index = 0; index < sortedPieces.count; index++) place(itemAt<Piece>(sortedPieces, index));
}

// The trails of dead particles. Each is copied out of its pool as its particle is removed, and kept until its
// `duration` has passed on its emitter's clock.
import { append, unlink } from "../chain";
import { drawableOf } from "../draw/shown";
import { allocate, free, push, release, reserve } from "../heap";
import {
  AGE_SLOT,
  BOUNDING,
  Buffer,
  Emitter,
  END_SLOTS,
  FADED,
  ID_SLOT,
  Pool,
  SCALED,
  STRIDE,
  Strips,
  TINTED,
} from "../layout";
import { add } from "../ops/arithmetic";
import { selectedAt } from "../ops/masks";
import { write } from "../simd";
import { columnAt, setColumn, world } from "../state";
import { sumOfSizes, vector, withW } from "../vector";
import { codeOf } from "../vm/link";
import { runNested } from "../vm/run";

/** What `Strips.look` gives, in the slots from `history` on: the width, then r, g, b and a. */
const LOOK_SLOTS = 5;
/** A trail that is fainter, or narrower, at its particle's death is not kept. */
const UNSEEN: f32 = 1e-6;
/** An emitter keeps this many dead trails for each particle of a layer's capacity, so that their memory has a bound too. */
const DEAD_PER_CAPACITY: i64 = 32;
/** Of a column of the `batch`, with room for loops to run over. */
const COLUMN_BYTES: usize = 2 * STRIDE * 4;

/** One trail, in its layer's space. Its ring of positions follows it, a vector for each. */
@unmanaged
export class DeadTrail {
  /** Where its particle died, and the width. */
  head: v128;
  /** Without its emitter's tint and alpha. */
  color: v128;
  /** On its emitter's clock. */
  diedAt: f64;
  /** Its particle's, at the death and when the ring was last written. */
  age: f32;
  lastAge: f32;
}

/** The `DeadTrail`s of one emitter in one layer, in the order of their steps. */
@unmanaged
export class Drain extends Buffer {
  /** Its neighbours in `Strips.drains`. */
  previous: Drain;
  next: Drain;
  /** The same emitter's next. */
  sibling: Drain;
  emitter: Emitter;
  trail: Strips;
  /** Those before this one have drained. */
  first: i32;
}

/** A table of the state of a few of the dead. */
const batch = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
const owners = memory.data(16, 16);
const span = memory.data(8, 4);

export function trailOf(pool: Pool): Strips {
  return pool.drawable ? drawableOf(pool).trail : changetype<Strips>(0);
}

function bytesEach(trail: Strips): usize {
  return offsetof<DeadTrail>() + (trail.points << 4);
}

export function deadTrailAt(drain: Drain, index: i32): DeadTrail {
  return changetype<DeadTrail>(drain.data + index * bytesEach(drain.trail));
}

export function ringOf(dead: DeadTrail): usize {
  return changetype<usize>(dead) + offsetof<DeadTrail>();
}

export function firstDrain(trail: Strips): Drain {
  return changetype<Drain>(trail.drains.first);
}

/** Address 0 if the emitter has none in that layer. */
export function drainOf(emitter: Emitter, trail: Strips): Drain {
  let drain = changetype<Drain>(emitter.drains);
  while (drain && drain.trail != trail) drain = drain.sibling;
  return drain;
}

/** Address 0 if memory has run out. */
function addDeadTrail(emitter: Emitter, trail: Strips): DeadTrail {
  let drain = drainOf(emitter, trail);
  if (!drain) {
    drain = changetype<Drain>(allocate(offsetof<Drain>()));
    if (!drain) return changetype<DeadTrail>(0);
    drain.emitter = emitter;
    drain.trail = trail;
    drain.sibling = changetype<Drain>(emitter.drains);
    emitter.drains = changetype<usize>(drain);
    append(trail.drains, changetype<usize>(drain), offsetof<Drain>("previous"));
  }
  const dead = push(drain, bytesEach(trail));
  if (dead) trail.draining++;
  return changetype<DeadTrail>(dead);
}

function numberAt(columns: usize, slot: i32, at: usize): f32 {
  return load<f32>(columnAt(columns, slot) + at);
}

function vectorAt(columns: usize, slot: i32, at: usize): v128 {
  return vector(
    numberAt(columns, slot, at),
    numberAt(columns, slot + 1, at),
    numberAt(columns, slot + 2, at),
  );
}

/** `at` is the particle's offset in `columns`, and `lane` its offset in the `batch`. */
function keepTrail(trail: Strips, emitter: Emitter, columns: usize, at: usize, lane: usize): void {
  const history = trail.history;
  const width = numberAt(batch.data, history, lane);
  const alpha = numberAt(batch.data, history + 4, lane);
  if (!(width > UNSEEN && (alpha > UNSEEN || trail.isOpaque))) return;
  const head = vectorAt(columns, history - END_SLOTS, at);
  const unlived = numberAt(columns, history - 1, at);
  const lastAge = numberAt(columns, AGE_SLOT, at);
  if (!(unlived < lastAge) || !isFinite(sumOfSizes(head))) return;
  const dead = addDeadTrail(emitter, trail);
  if (!dead) return;
  dead.head = withW(head, width);
  dead.color = withW(vectorAt(batch.data, history + 1, lane), alpha);
  dead.diedAt = emitter.clock - unlived;
  dead.age = lastAge - unlived;
  dead.lastAge = lastAge;
  for (let point = 0; point < trail.points; point++)
    write(ringOf(dead) + (point << 4), vectorAt(columns, history + 3 * point, at));
}

/** Keeps the trails of a selection of one emitter's dead, in a chunk that begins `start` bytes into `columns`. */
export function drainTrails(
  pool: Pool,
  emitter: Emitter,
  columns: usize,
  start: usize,
  selection: usize,
  count: i32,
): void {
  const trail = trailOf(pool);
  if (!trail) return;
  const drain = drainOf(emitter, trail);
  const room = pool.limit * DEAD_PER_CAPACITY - (drain ? drain.count - drain.first : 0);
  count = min(<i32>min<i64>(count, room), world.budget - trail.draining);
  if (count <= 0) return;
  // Drawing applies these to what is kept. The purpose gives it registers apart from the step's.
  const code = codeOf(trail.look, (pool.needs & ~(TINTED | FADED | (pool.isLocal ? SCALED : 0))) | BOUNDING);
  const slots = trail.history + LOOK_SLOTS;
  const tableBytes: usize = ((slots << 2) + 63) & -64;
  if (!code || !reserve(batch, tableBytes + slots * COLUMN_BYTES)) return;
  write(owners, i32x4.splat(changetype<i32>(emitter)));
  for (; count > 0; count -= STRIDE, selection += STRIDE << 1) {
    const lanes = min(count, STRIDE);
    for (let slot = ID_SLOT; slot < slots; slot++) {
      const from = slot < trail.history ? columnAt(columns, slot) : 0;
      const to = batch.data + tableBytes + slot * COLUMN_BYTES;
      setColumn(batch.data, slot, to);
      for (let lane = 0; from && lane < lanes; lane++)
        store<u32>(to + (lane << 2), load<u32>(from + start + selectedAt(selection, lane)));
    }
    store<usize>(span, lanes << 2, 4);
    runNested(code, owners, batch.data, span, span + 8);
    for (let lane = 0; lane < lanes; lane++)
      keepTrail(trail, emitter, columns, start + selectedAt(selection, lane), lane << 2);
  }
}

/** Forgets the emitter's trails that have drained by this time on its clock. */
export function expireTrails(emitter: Emitter, clock: f64): void {
  for (let link = changetype<usize>(emitter) + offsetof<Emitter>("drains"); load<usize>(link);) {
    const drain = load<Drain>(link);
    const trail = drain.trail;
    let first = drain.first;
    while (first < drain.count && deadTrailAt(drain, first).diedAt + trail.duration <= clock) first++;
    trail.draining -= first - drain.first;
    const left = drain.count - first;
    if (left == 0) {
      store<Drain>(link, drain.sibling);
      unlink(trail.drains, changetype<usize>(drain), offsetof<Drain>("previous"));
      release(drain);
      free(changetype<usize>(drain));
      continue;
    }
    // Moving only once half have gone costs a constant time for each.
    if (first >= left) {
      memory.copy(drain.data, changetype<usize>(deadTrailAt(drain, first)), left * bytesEach(trail));
      drain.count = left;
      first = 0;
    }
    drain.first = first;
    link = changetype<usize>(drain) + offsetof<Drain>("sibling");
  }
}

/** Follows a shift of the world's origin. */
export function shiftDeadTrails(pool: Pool, offset: v128): void {
  if (pool.isLocal || !trailOf(pool)) return;
  for (let drain = firstDrain(trailOf(pool)); drain; drain = drain.next) {
    for (let index = drain.first; index < drain.count; index++) {
      const dead = deadTrailAt(drain, index);
      dead.head = add(dead.head, offset);
      for (let at = ringOf(dead), end = at + (drain.trail.points << 4); at < end; at += 16)
        write(at, add(v128.load(at), offset));
    }
  }
}

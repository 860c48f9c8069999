// A uniform grid over one emitter's particles, with cells one radius wide. Cells are hashed into buckets so
// that neighbours along x stay side by side: the particles near any one lie in 9 runs of the sorted columns,
// or 3 in 2D, which are read four at a time.
import { reserve } from "../heap";
import { Buffer, ID_SLOT, Pool, ROTATED, Stream, VX_SLOT, X_SLOT } from "../layout";
import { add, mul, roundDown, sub } from "../ops/arithmetic";
import { gather } from "../ops/lookup";
import { random } from "../ops/random";
import { splat, write } from "../simd";
import { cellAt, columnAt } from "../state";
import { vector } from "../vector";

/** To a force, each particle seems up to this many radii from its position, so that those on one spot or line can part. */
const JITTER: f32 = 0.004;
/** The most particles of a run that a force looks at, and that a search for links does. */
const FORCE_RUN: usize = 128;
const LINK_RUN: usize = 2048;
const FEWEST_BUCKETS = 256;
/** Of a record, and the first of the sorted columns: position, velocity, source and bucket. */
const FIELDS: usize = 8;
const RECORD_BYTES: usize = FIELDS * 4;
const BUCKET_FIELD: usize = RECORD_BYTES - 4;
/** The sorted columns, as much again for the records, and the order. */
const COLUMNS: usize = 2 * FIELDS + 1;

/** Columns in sorted order. Positions are in radii, half way through the step; velocities in radii a second. */
export class sorted {
  static x: usize = 0;
  static y: usize = 0;
  static z: usize = 0;
  static vx: usize = 0;
  static vy: usize = 0;
  static vz: usize = 0;
  /** The offset of each particle in the pool's columns. */
  static source: usize = 0;
  static bucket: usize = 0;
  /** Free for a behaviour's own use once the grid is built. */
  static spare: usize = 0;
  static otherSpare: usize = 0;
  static bytes: usize = 0;
  /** About how many pairs have been looked at since the grid was built. */
  static visited: u64 = 0;
  /** Three columns of the pool's length, for the result. */
  static pull: usize = 0;
  static pullStride: usize = 0;
}

/** Pairs of offsets into the sorted columns, from `runs` up to `runsEnd`. A run that wraps becomes two. */
export const runs = memory.data(18 * 8, 8);
export let runsEnd: usize = 0;

const storage = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

let starts: usize = 0;
let mask = 0;
let strideY = 0;
let strideZ = 0;
let isFlat = false;
/** In bytes. More of a run is not looked at, which bounds the work however dense the particles are. */
let longestRun: usize = 0;
let listedBucket = -1;
let listedBytes: usize = 0;

function bucketsFor(count: i32): i32 {
  return max(1 << (32 - clz(count)), FEWEST_BUCKETS);
}

function columnBytes(count: i32): usize {
  return (((count + 4) << 2) | 127) + 65;
}

function gridBytes(count: i32): usize {
  return columnBytes(count) * COLUMNS + ((bucketsFor(count) + 1) << 2);
}

function gatherColumn(column: usize, offsets: v128): v128 {
  return gather(offsets, <i32>column);
}

function startOf(bucket: i32): usize {
  return load<usize>(starts + (bucket << 2));
}

function scatter(field: usize, lanes: v128): void {
  v128.store32_lane(field, lanes, 0);
  v128.store32_lane(field + RECORD_BYTES, lanes, 1);
  v128.store32_lane(field + 2 * RECORD_BYTES, lanes, 2);
  v128.store32_lane(field + 3 * RECORD_BYTES, lanes, 3);
}

/** Writes a record for each particle, so that sorting misses the cache once for a particle and not eight times. */
function locate(
  pool: Pool,
  positions: usize,
  start: i32,
  records: usize,
  radius: f32,
  dt: f32,
  blur: f32,
): void {
  for (let at: usize = 0; at < sorted.bytes; at += 16) {
    const record = records + at * FIELDS;
    const offsets = i32x4.add(i32x4.splat((start << 2) + <i32>at), i32x4(0, 4, 8, 12));
    const id = v128.load(cellAt(pool, ID_SLOT, start) + at);
    let bucket = i32x4.splat(0);
    for (let axis = 0; axis < 3; axis++) {
      const perRadius = splat(isFlat && axis == 2 ? 0 : 1 / radius);
      const origin = mul(v128.load(columnAt(positions, axis) + (start << 2) + at), perRadius);
      const velocity = mul(v128.load(cellAt(pool, VX_SLOT + axis, start) + at), perRadius);
      const share = sub(random(id, i32x4.splat((axis + 1) << 28)), splat(0.5));
      const jitter = mul(share, splat(isFlat && axis == 2 ? 0 : 2 * blur));
      const position = add(add(origin, mul(velocity, splat(dt * 0.5))), jitter);
      scatter(record + (axis << 2), position);
      scatter(record + (axis << 2) + 12, velocity);
      const stride = axis == 0 ? 1 : axis == 1 ? strideY : strideZ;
      bucket = i32x4.add(
        bucket,
        i32x4.mul(i32x4.trunc_sat_f32x4_s(roundDown(position)), i32x4.splat(stride)),
      );
    }
    scatter(record + 24, offsets);
    scatter(record + BUCKET_FIELD, v128.and(bucket, i32x4.splat(mask)));
  }
}

/** A counting sort. Leaves in `order` the offset among the records of each sorted particle. */
function sortByBucket(records: usize, order: usize): void {
  const end = starts + ((mask + 1) << 2);
  memory.fill(starts, 0, end + 4 - starts);
  for (let at: usize = 0; at < sorted.bytes; at += 4) {
    const counter = starts + (load<u32>(records + at * FIELDS + BUCKET_FIELD) << 2);
    store<u32>(counter, load<u32>(counter) + 4);
  }
  let total: u32 = 0;
  for (let counter = starts; counter <= end; counter += 4) store<u32>(counter, (total += load<u32>(counter)));
  for (let at = sorted.bytes; at > 0;) {
    at -= 4;
    const counter = starts + (load<u32>(records + at * FIELDS + BUCKET_FIELD) << 2);
    const to = load<u32>(counter) - 4;
    store<u32>(counter, to);
    store<u32>(order + to, at * FIELDS);
  }
  write(order + sorted.bytes, splat(0));
}

/**
 * For a force, `shown` is 0. For links it is a table of the x, y and z columns that are drawn, and those are taken
 * exactly. False if memory has run out.
 */
export function buildGrid(pool: Pool, stream: Stream, radius: f32, dt: f32, shown: usize): bool {
  const count = stream.count;
  if (!reserve(storage, gridBytes(count))) return false;
  const room = storage.data;
  const step = columnBytes(count);
  sorted.bytes = count << 2;
  sorted.x = room;
  sorted.y = room + step;
  sorted.z = room + 2 * step;
  sorted.vx = room + 3 * step;
  sorted.vy = room + 4 * step;
  sorted.vz = room + 5 * step;
  sorted.source = room + 6 * step;
  sorted.bucket = room + 7 * step;
  sorted.spare = room + 8 * step;
  sorted.otherSpare = room + 9 * step;
  const records = sorted.spare;
  const order = room + 2 * FIELDS * step;
  starts = room + COLUMNS * step;
  mask = bucketsFor(count) - 1;
  // With these shares of the table, the rows around a cell never overlap.
  strideY = i32(<f64>mask * 0.618034) | 1;
  strideZ = i32(<f64>mask * 0.414214) | 1;
  // A rotated emitter may draw its plane at any angle.
  isFlat = pool.isFlat && !(shown && pool.needs & ROTATED);
  longestRun = (shown ? LINK_RUN : FORCE_RUN) << 2;
  listedBucket = -1;
  sorted.visited = listedBytes = 0;

  locate(
    pool,
    shown ? shown : pool.columns + (X_SLOT << 2),
    stream.start,
    records,
    radius,
    dt,
    shown ? 0 : JITTER,
  );
  sortByBucket(records, order);
  for (let at: usize = 0; at < sorted.bytes + 12; at += 16) {
    const from = at < sorted.bytes ? v128.load(order + at) : splat(0);
    for (let field: usize = 0; field < FIELDS; field++) {
      write(room + step * field + at, gatherColumn(records + (field << 2), from));
    }
  }
  return true;
}

function addRun(start: usize, end: usize, particle: usize): void {
  if (start == end) return;
  if (end - start > longestRun) {
    // Each particle sees another part of a crowd.
    start += (particle % (end - start - longestRun + 4)) & ~3;
    end = start + longestRun;
    listedBucket = -1;
  }
  store<usize>(runsEnd, start);
  store<usize>(runsEnd, end, 4);
  runsEnd += 8;
  listedBytes += end - start;
}

/** Lists the runs that hold the neighbours of the sorted particle at this offset. */
export function findRuns(particle: usize): void {
  const bucket = load<i32>(sorted.bucket + particle);
  sorted.visited += listedBytes >> 2;
  if (bucket == listedBucket) return;
  listedBucket = bucket;
  listedBytes = 0;
  runsEnd = runs;
  const depth = isFlat ? 0 : 1;
  for (let z = -depth; z <= depth; z++) {
    for (let y = -1; y <= 1; y++) {
      const first = (bucket - 1 + y * strideY + z * strideZ) & mask;
      addRun(startOf(first), startOf(min(first + 3, mask + 1)), particle);
      if (first + 2 > mask) addRun(0, startOf(first + 2 - mask), particle);
    }
  }
}

/** The lanes of the vector at `at` that come before `end`. */
export function before(at: usize, end: usize): v128 {
  return i32x4.gt_s(i32x4.splat(<i32>(end - at)), i32x4(0, 4, 8, 12));
}

/** The sums of the lanes of four vectors, as one vector. */
export function sums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
}

/** Another particle's value in one of the sorted columns, less this one's. */
export function relative(column: usize, at: usize, own: v128): v128 {
  return sub(v128.load(column + at), own);
}

export function velocityAt(particle: usize): v128 {
  return vector(
    load<f32>(sorted.vx + particle),
    load<f32>(sorted.vy + particle),
    load<f32>(sorted.vz + particle),
  );
}

export function storePull(particle: usize, pull: v128): void {
  const at = sorted.pull + load<usize>(sorted.source + particle);
  v128.store32_lane(at, pull, 0);
  v128.store32_lane(at + sorted.pullStride, pull, 1);
  v128.store32_lane(at + 2 * sorted.pullStride, pull, 2);
}

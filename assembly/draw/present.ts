// Readies the world's pools for drawing. This never changes a particle.
import { release, reserveAfresh } from "../heap";
import {
  BATCH_ATTRIBUTES,
  Buffer,
  Code,
  Drawable,
  DRAWING,
  MIRRORED,
  Pool,
  Shown,
  Stream,
  UNSORTED,
} from "../layout";
import { add, sub } from "../ops/arithmetic";
import { extremesOf, splat } from "../simd";
import { columnAt, emitterOf, firstSystem, lowestStream, oldestStream, setColumn, world } from "../state";
import { dropColumn, sizeColumn } from "../step/columns";
import { fitPool } from "../step/needs";
import { beginPlan, chunkAt, NO_CHUNK, plan, planStream, runChunk } from "../step/plan";
import { vector, xOf, yOf } from "../vector";
import { codeOf } from "../vm/link";
import { isInView, viewer } from "./frustum";
import { castLights } from "./lights";
import { packBatch, packedBytes } from "./pack";
import { buildRibbons } from "./ribbons";
import { constantOf, drawableOf, isShown, setLag, SHOWN_COUNT, shownTable } from "./shown";
import { sortedOrder } from "./sort";
import { stripBytes } from "./strips";
import { buildTrails } from "./trails";

/** The smallest page of virtual memory that an operating system uses. */
const PAGE_BYTES: usize = 4096;

/** Gives the view's results their columns, and notes where each is. False if memory has run out. */
function locateResults(pool: Pool, drawable: Drawable, code: Code): bool {
  for (let index = 0; index < SHOWN_COUNT; index++) {
    const own = pool.stateSlots + index;
    if (load<i32>(code.results + (own << 3)) != own) dropColumn(pool, own);
    else if (!sizeColumn(pool, own, pool.capacity)) return false;
  }
  for (let index = 0; index < SHOWN_COUNT; index++) {
    const result = code.results + ((pool.stateSlots + index) << 3);
    setColumn(
      shownTable(drawable),
      index,
      load<i32>(result) < 0 ? 0 : columnAt(pool.columns, load<i32>(result)),
    );
    const constant = drawable.constants + (index << 2);
    if (index >= BATCH_ATTRIBUTES || load<u32>(constant) == load<u32>(result, 4)) continue;
    store<u32>(constant, load<u32>(result, 4));
    drawable.version++;
  }
  return true;
}

/** The view's code for drawing, with its columns ready; address 0 if memory has run out. */
export function prepareView(pool: Pool): Code {
  const code = fitPool(pool) ? codeOf(pool.view, pool.needs | DRAWING) : changetype<Code>(0);
  return code && locateResults(pool, drawableOf(pool), code) ? code : changetype<Code>(0);
}

/** Runs the view on the visible emitters' particles, and gives their number. */
function runView(pool: Pool): i32 {
  const code = prepareView(pool);
  if (!code || !beginPlan(pool)) return 0;
  for (let stream = lowestStream(pool); stream; stream = stream.after) {
    const emitter = emitterOf(stream, pool);
    setLag(emitter, world.lag);
    if (emitter.isVisible) planStream(pool, stream, false);
  }
  for (let index = 0; load<i32>(code.body) != 0 && index < plan.chunkCount; index++) {
    runChunk(code, pool, chunkAt(index), index > 0 ? chunkAt(index - 1) : NO_CHUNK);
  }
  return plan.particles;
}

function largestIn(drawable: Drawable, field: usize, stream: Stream): f32 {
  const column = load<usize>(shownTable(drawable) + field);
  if (!column) return abs(constantOf(drawable, field));
  const extremes = extremesOf(column + (stream.start << 2), stream.count);
  return max(-xOf(extremes), yOf(extremes));
}

function isStreamInView(drawable: Drawable, stream: Stream): bool {
  const shown = drawable.shown;
  const at: usize = stream.start << 2;
  // One particle in view settles it, and spares a pass over them all.
  const first = vector(load<f32>(shown.x + at), load<f32>(shown.y + at), load<f32>(shown.z + at));
  if (isInView(first, first)) return true;
  let margin = drawable.reach * largestIn(drawable, offsetof<Shown>("size"), stream);
  for (let axis = offsetof<Shown>("ux"); drawable.stretch > 0 && axis <= offsetof<Shown>("uz"); axis += 4) {
    margin += drawable.stretch * largestIn(drawable, axis, stream);
  }
  const x = extremesOf(shown.x + at, stream.count);
  const y = extremesOf(shown.y + at, stream.count);
  const z = extremesOf(shown.z + at, stream.count);
  return isInView(
    sub(vector(xOf(x), xOf(y), xOf(z)), splat(margin)),
    add(vector(yOf(x), yOf(y), yOf(z)), splat(margin)),
  );
}

function isAnyInView(pool: Pool, drawable: Drawable): bool {
  if (!viewer.isLooking) return true;
  for (let stream = oldestStream(pool); stream; stream = stream.newer) {
    if (isShown(pool, stream) && isStreamInView(drawable, stream)) return true;
  }
  return false;
}

function presentPool(pool: Pool, drawable: Drawable): void {
  if (drawable.ribbon) drawable.ribbon.vertices.count = 0;
  if (drawable.trail) drawable.trail.vertices.count = 0;
  const count = (drawable.count = pool.count > 0 ? runView(pool) : 0);
  if (count == 0) {
    if (drawable.trail && drawable.trail.draining > 0) buildTrails(pool, drawable, 0);
    return;
  }
  drawable.mayMirror = (pool.needs & MIRRORED) != 0;
  if (drawable.lightCount > 0) castLights(pool, drawable);
  drawable.isVisible = drawable.reach > 0 && isAnyInView(pool, drawable);
  const isSorted = drawable.sort != UNSORTED && (drawable.isVisible || drawable.trail != null);
  const order = isSorted ? sortedOrder(pool, drawable) : 0;
  if (drawable.trail) buildTrails(pool, drawable, order);
  if (drawable.ribbon) buildRibbons(pool, drawable);
  if (drawable.reach > 0) packBatch(pool, drawable, order);
}

export function present(): void {
  viewer.lightCount = 0;
  for (let system = firstSystem(); system; system = system.next) {
    for (let pool = system.pools; pool; pool = pool.next)
      if (pool.drawable) presentPool(pool, drawableOf(pool));
  }
}

function commit(buffer: Buffer, bytes: u64): void {
  if (!reserveAfresh(buffer, bytes)) return;
  for (let at: usize = 0; at < <usize>bytes; at += PAGE_BYTES) store<u8>(buffer.data + at, 0);
}

/**
 * A prewarm makes many particles appear at once. Page faults in their draw buffers cost far more than filling those,
 * so the pages are touched here, while a level loads. A batch that has been drawn stays as it is.
 */
export function expectParticles(pool: Pool): void {
  const drawable = drawableOf(pool);
  if (!drawable || drawable.count > 0) return;
  if (drawable.trail)
    commit(drawable.trail.vertices, stripBytes(drawable.trail, pool.count + drawable.trail.draining));
  if (drawable.reach > 0 && pool.system.timers.count > 1 && prepareView(pool))
    commit(drawable.packed, packedBytes(drawable, pool.count));
}

/** For a pool without particles. */
export function freeDrawing(pool: Pool): void {
  const drawable = drawableOf(pool);
  if (!drawable) return;
  release(drawable.packed);
  if (drawable.ribbon) release(drawable.ribbon.vertices);
  if (drawable.trail) release(drawable.trail.vertices);
}

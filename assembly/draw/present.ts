// Readies the world's pools for drawing. This never changes a particle.
import { release, reserveAfresh } from "../heap";
import { Buffer, Code, Drawable, DRAWING, MIRRORED, Pool } from "../layout";
import { columnAt, emitterOf, firstSystem, lowestStream, setColumn, world } from "../state";
import { dropColumn, sizeColumn } from "../step/columns";
import { fitPool } from "../step/needs";
import { beginPlan, chunkAt, NO_CHUNK, plan, planStream, runChunk } from "../step/plan";
import { codeOf } from "../vm/link";
import { beginViewing } from "./frustum";
import { beginLights, castLights } from "./lights";
import { packLinks } from "./links";
import { packBatch, packedBytes } from "./pack";
import { firstBatch } from "./pieces";
import { drawableOf, isShown, setLag, SHOWN_COUNT, shownTable } from "./shown";
import { arrangeSlices } from "./slices";
import { stripBytes } from "./strips";

/** The smallest page of virtual memory that an operating system uses. */
const PAGE_BYTES: usize = 4096;

/** Gives the view's results their columns, and notes where each is. False if memory has run out. */
function locateResults(pool: Pool, drawable: Drawable, code: Code): bool {
  const count = SHOWN_COUNT + drawable.pixelStride;
  for (let index = 0; index < count; index++) {
    const own = pool.stateSlots + index;
    if (load<i32>(code.results + (own << 3)) != own) dropColumn(pool, own);
    else if (!sizeColumn(pool, own, pool.capacity)) return false;
  }
  for (let index = 0; index < count; index++) {
    const result = code.results + ((pool.stateSlots + index) << 3);
    setColumn(
      shownTable(drawable),
      index,
      load<i32>(result) < 0 ? 0 : columnAt(pool.columns, load<i32>(result)),
    );
    const constant = drawable.constants + (index << 2);
    if (index >= SHOWN_COUNT || load<u32>(constant) == load<u32>(result, 4)) continue;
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
    if (isShown(emitter)) planStream(pool, stream, false);
  }
  for (let index = 0; load<i32>(code.body) != 0 && index < plan.chunkCount; index++) {
    runChunk(code, pool, chunkAt(index), index > 0 ? chunkAt(index - 1) : NO_CHUNK);
  }
  return plan.particles;
}

function showPool(pool: Pool, drawable: Drawable): void {
  drawable.count = pool.count > 0 ? runView(pool) : 0;
  drawable.mayMirror = (pool.needs & MIRRORED) != 0;
  if (drawable.count > 0 && drawable.lightCount > 0) castLights(pool, drawable);
}

export function present(): void {
  beginViewing();
  beginLights();
  for (let system = firstSystem(); system; system = system.next) {
    for (let pool = system.pools; pool; pool = pool.next) if (pool.drawable) showPool(pool, drawableOf(pool));
  }
  arrangeSlices();
  for (let system = firstSystem(); system; system = system.next) {
    for (let batch = firstBatch(system); batch; batch = batch.next)
      if (batch.pieceCount > 0) {
        if (batch.links) packLinks(batch);
        else packBatch(batch);
      }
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
  if (drawable.hasColumns && pool.system.timers.count > 1 && prepareView(pool))
    commit(drawable.packed, packedBytes(drawable, pool.count));
}

/** For a pool without particles. */
export function freeDrawing(pool: Pool): void {
  const drawable = drawableOf(pool);
  if (!drawable) return;
  release(drawable.packed);
  if (drawable.pixelStride) release(drawable.pixelInputs);
  if (drawable.links) release(drawable.links.drawable.packed);
  if (drawable.ribbon) release(drawable.ribbon.vertices);
  if (drawable.trail) release(drawable.trail.vertices);
}

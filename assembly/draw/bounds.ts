// The box around all that is drawn of one emitter, from any side.
import { BOUNDING, CHUNK, Emitter, Extent, Pool } from "../layout";
import { add, least, magnitude, most, mul, sub } from "../ops/arithmetic";
import { extremesOf, splat, write } from "../simd";
import { columnAt, streamOf, world } from "../state";
import { deadTrailAt, drainOf, trailOf } from "../step/drain";
import { inspect } from "../step/inspect";
import { vector, wOf, xOf, yOf } from "../vector";
import { bulgeOf } from "./bulge";
import { drawableOf, setLag } from "./shown";
import { beginMeasuring, stripsHigh, stripsLow } from "./strips";
import { addDeadTrail, addLivingTrail, enterSpace } from "./trails";

/** The lowest corner, and then the highest. */
const corners = memory.data(32, 16);

function include(low: v128, high: v128): void {
  write(corners, least(v128.load(corners), low));
  write(corners + 16, most(v128.load(corners, 16), high));
}

/** Takes in the strip that has just been written, and readies the next. A mitre reaches as far as the full width. */
function includeStrip(): void {
  const width = splat(wOf(stripsHigh));
  include(sub(stripsLow, width), add(stripsHigh, width));
  beginMeasuring();
}

/** Of three neighbouring columns, the least or the greatest number in each. */
function cornerOf(columns: usize, count: i32, isHigh: bool): v128 {
  const x = extremesOf(columnAt(columns, 0), count);
  const y = extremesOf(columnAt(columns, 1), count);
  const z = extremesOf(columnAt(columns, 2), count);
  return isHigh ? vector(yOf(x), yOf(y), yOf(z)) : vector(xOf(x), xOf(y), xOf(z));
}

/** Overwrites the positions with the particles' lowest corners, and the velocities with their highest. */
function includeParticles(pool: Pool, extent: Extent, count: i32): void {
  const radius = splat(pool.drawable ? drawableOf(pool).radius : 0.5);
  const stretch = splat(pool.drawable ? drawableOf(pool).stretch : 0);
  const ribbon = pool.drawable ? drawableOf(pool).ribbon : null;
  const bulge = splat(ribbon && ribbon.isSmooth ? bulgeOf(pool, extent.x, extent.y, extent.z, count) : 0);
  const positions = changetype<usize>(extent) + offsetof<Extent>("x");
  const velocities = changetype<usize>(extent) + offsetof<Extent>("ux");
  for (let axis = 0; axis < 3; axis++) {
    const x = columnAt(positions, axis);
    const u = columnAt(velocities, axis);
    for (let at: usize = 0; at < <usize>(count << 2); at += 16) {
      const half = add(
        add(mul(v128.load(extent.size + at), radius), bulge),
        mul(magnitude(v128.load(u + at)), stretch),
      );
      write(u + at, add(v128.load(x + at), half));
      write(x + at, sub(v128.load(x + at), half));
    }
  }
  include(cornerOf(positions, count, false), cornerOf(velocities, count, true));
}

/** False if memory has run out. */
function includeLayer(pool: Pool, emitter: Emitter): bool {
  const trail = trailOf(pool);
  const stream = streamOf(emitter, pool);
  enterSpace(pool, emitter);
  beginMeasuring();
  for (let first = 0; first < stream.count; first += CHUNK) {
    const columns = inspect(pool, emitter, first, BOUNDING);
    if (!columns) return false;
    const count = min(stream.count - first, CHUNK);
    const extent = changetype<Extent>(columns + (pool.slots << 2));
    for (let index = 0; trail && index < count; index++) {
      const at = index << 2;
      const head = f32x4(
        load<f32>(extent.x + at),
        load<f32>(extent.y + at),
        load<f32>(extent.z + at),
        load<f32>(extent.size + at),
      );
      const lane = stream.start + first + index;
      addLivingTrail(pool, emitter, lane << 2, index, head, splat(0), load<f32>(extent.age + at));
      includeStrip();
    }
    includeParticles(pool, extent, count);
  }
  const drain = drainOf(emitter, trail);
  for (let index = drain ? drain.first : 0; drain && index < drain.count; index++) {
    addDeadTrail(pool, emitter, deadTrailAt(drain, index));
    includeStrip();
  }
  return true;
}

/**
 * The address of the lowest and then the highest corner; 0 if memory has run out. Under a fixed step, the box holds
 * both the last step's state and the earlier one that is drawn.
 */
export function boundsOf(emitter: Emitter): usize {
  write(corners, splat(Infinity));
  write(corners + 16, splat(-Infinity));
  for (let pass = world.fixedStep > 0 ? 0 : 1; pass < 2; pass++) {
    setLag(emitter, pass == 0 ? 0 : world.lag);
    for (let pool = emitter.system.pools; pool; pool = pool.next) if (!includeLayer(pool, emitter)) return 0;
  }
  return corners;
}

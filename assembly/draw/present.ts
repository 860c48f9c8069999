// Readies a pool for drawing. This never changes a particle.
import { BY_DEPTH, NEWEST_FIRST, Picture, Pool, Program, UNSORTED } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { run } from "../program";
import { splat } from "../simd";
import { columnAt } from "../state";
import { vector, xOf, yOf } from "../vector";
import { isInView, rangeOf, viewer } from "./frustum";
import { castLights } from "./lights";
import { buildRibbons, buildTrails } from "./ribbons";
import { arrange, byDepth, newestFirst } from "./sort";

function rangeIn(pool: Pool, slot: i32): v128 {
  return rangeOf(columnAt(pool.columns, slot), pool.count);
}

function largestIn(pool: Pool, slot: i32): f32 {
  if (slot < 0) return 1;
  const range = rangeIn(pool, slot);
  return max(-xOf(range), yOf(range));
}

function isVisible(pool: Pool, picture: Picture): bool {
  if (!viewer.isLooking) return true;
  // One particle in view settles it, and spares a pass over them all.
  const first = vector(
    load<f32>(columnAt(pool.columns, picture.x)),
    load<f32>(columnAt(pool.columns, picture.y)),
    load<f32>(columnAt(pool.columns, picture.z)),
  );
  if (isInView(first, first)) return true;
  let margin = picture.reach * largestIn(pool, picture.size);
  if (picture.stretch > 0) {
    margin +=
      picture.stretch *
      (largestIn(pool, picture.ux) + largestIn(pool, picture.uy) + largestIn(pool, picture.uz));
  }
  const x = rangeIn(pool, picture.x);
  const y = rangeIn(pool, picture.y);
  const z = rangeIn(pool, picture.z);
  return isInView(
    sub(vector(xOf(x), xOf(y), xOf(z)), splat(margin)),
    add(vector(yOf(x), yOf(y), yOf(z)), splat(margin)),
  );
}

/** The program, if there is one, fills the columns that only drawing needs. */
export function present(pool: Pool, picture: Picture, program: Program): void {
  if (program) run(program, pool, pool.columns, 0, pool.count);
  if (picture.lightCount > 0) castLights(pool, picture);
  picture.isVisible = picture.reach > 0 && isVisible(pool, picture);
  let order: usize = 0;
  if (picture.isVisible || picture.trail) {
    if (picture.sort == BY_DEPTH) order = byDepth(pool, picture);
    if (picture.sort == NEWEST_FIRST) order = newestFirst(pool);
  }
  if (picture.isVisible && picture.sort != UNSORTED) arrange(pool, picture, order);
  if (picture.trail && picture.trail.capacity > 0) buildTrails(pool, picture, order);
  if (picture.ribbon && picture.ribbon.capacity > 0) buildRibbons(pool, picture);
}

import { Viewer } from "../layout";
import { add, magnitude, mul, sub } from "../ops/arithmetic";
import { splat } from "../simd";
import { along, times, wOf, xOf, yOf, zOf } from "../vector";

export const viewer: Viewer = changetype<Viewer>(memory.data(offsetof<Viewer>(), 16));

function projected(a: v128): v128 {
  const xy = along(times(viewer.projection0, xOf(a)), viewer.projection1, yOf(a));
  return along(along(xy, viewer.projection2, zOf(a)), viewer.projection3, wOf(a));
}

/** How far a vector of clip space is inside three of the planes, -w ≤ x, y, z for side 1, and inside 0 ≤ w. */
function inside(clip: v128, side: f32): v128 {
  return add(splat(wOf(clip)), mul(clip, f32x4(side, side, side, 0)));
}

/** False only if the box is wholly behind one plane of the view. */
export function isInView(low: v128, high: v128): bool {
  if (!viewer.isLooking) return true;
  const centre = times(add(low, high), 0.5);
  const half = times(sub(high, low), 0.5);
  const x = projected(viewer.view0);
  const y = projected(viewer.view1);
  const z = projected(viewer.view2);
  const middle = along(along(along(projected(viewer.view3), x, xOf(centre)), y, yOf(centre)), z, zOf(centre));
  for (let side: f32 = -1; side < 2; side += 2) {
    let deepest = along(inside(middle, side), magnitude(inside(x, side)), xOf(half));
    deepest = along(deepest, magnitude(inside(y, side)), yOf(half));
    deepest = along(deepest, magnitude(inside(z, side)), zOf(half));
    if (v128.any_true(f32x4.lt(deepest, splat(0)))) return false;
  }
  return true;
}

// Boxes as a view sees them.
import { Viewer } from "../layout";
import { add, div, least, magnitude, most, mul, sub } from "../ops/arithmetic";
import { foldExtremes, splat } from "../simd";
import { along, times, wOf, xOf, yOf, zOf } from "../vector";

export const viewer: Viewer = changetype<Viewer>(memory.data(offsetof<Viewer>(), 16));

/** The columns of the projection times the view. */
let clipX = splat(0);
let clipY = splat(0);
let clipZ = splat(0);
let clipW = splat(0);
/** Three of its rows. */
let rowX = splat(0);
export let rowY = splat(0);
export let rowW = splat(0);

function projected(a: v128): v128 {
  const xy = along(times(viewer.projection0, xOf(a)), viewer.projection1, yOf(a));
  return along(along(xy, viewer.projection2, zOf(a)), viewer.projection3, wOf(a));
}

/** After the viewer's matrices are set. */
export function beginViewing(): void {
  clipX = projected(viewer.view0);
  clipY = projected(viewer.view1);
  clipZ = projected(viewer.view2);
  clipW = projected(viewer.view3);
  rowX = clipRow(0);
  rowY = clipRow(1);
  rowW = clipRow(3);
}

/** The factors of x, y, z and 1 in one lane of clip space. */
function clipRow(lane: i32): v128 {
  const bytes = i32x4.splat(0x03020100 + lane * 0x04040404);
  const xy = v128.shuffle<f32>(i8x16.swizzle(clipX, bytes), i8x16.swizzle(clipY, bytes), 0, 4, 0, 4);
  const zw = v128.shuffle<f32>(i8x16.swizzle(clipZ, bytes), i8x16.swizzle(clipW, bytes), 0, 4, 0, 4);
  return v128.shuffle<f32>(xy, zw, 0, 1, 4, 5);
}

function inClipSpace(position: v128): v128 {
  return along(along(along(clipW, clipX, xOf(position)), clipY, yOf(position)), clipZ, zOf(position));
}

/** How far a vector of clip space is inside three of the planes, -w ≤ x, y, z for side 1, and inside 0 ≤ w. */
function inside(clip: v128, side: f32): v128 {
  return add(splat(wOf(clip)), mul(clip, f32x4(side, side, side, 0)));
}

/** False only if the box is wholly behind one plane of the view. */
export function isInView(low: v128, high: v128): bool {
  if (!viewer.isLooking) return true;
  const half = times(sub(high, low), 0.5);
  const middle = inClipSpace(times(add(low, high), 0.5));
  for (let side: f32 = -1; side < 2; side += 2) {
    let deepest = along(inside(middle, side), magnitude(inside(clipX, side)), xOf(half));
    deepest = along(deepest, magnitude(inside(clipY, side)), yOf(half));
    deepest = along(deepest, magnitude(inside(clipZ, side)), zOf(half));
    if (v128.any_true(f32x4.lt(deepest, splat(0)))) return false;
  }
  return true;
}

/** One lane of clip space at the four corners of a box's face at z. */
function atCorners(row: v128, x: v128, y: v128, z: f32): v128 {
  return along(along(splat(zOf(row) * z + wOf(row)), x, xOf(row)), y, yOf(row));
}

/** The least x and y of a box on the screen, and then the greatest, within ±1. One that reaches the eye fills it. */
export function rectangleOf(low: v128, high: v128): v128 {
  const screen = f32x4(-1, -1, 1, 1);
  const x = v128.shuffle<f32>(low, high, 0, 4, 0, 4);
  const y = v128.shuffle<f32>(low, high, 1, 1, 5, 5);
  const backW = atCorners(rowW, x, y, zOf(low));
  const frontW = atCorners(rowW, x, y, zOf(high));
  const backX = div(atCorners(rowX, x, y, zOf(low)), backW);
  const frontX = div(atCorners(rowX, x, y, zOf(high)), frontW);
  const backY = div(atCorners(rowY, x, y, zOf(low)), backW);
  const frontY = div(atCorners(rowY, x, y, zOf(high)), frontW);
  const across = foldExtremes(least(backX, frontX), most(backX, frontX));
  const up = foldExtremes(least(backY, frontY), most(backY, frontY));
  const rectangle = v128.shuffle<f32>(across, up, 0, 4, 1, 5);
  const isSound = v128.and(f32x4.gt(least(backW, frontW), splat(0)), f32x4.eq(rectangle, rectangle));
  return i32x4.all_true(isSound) ? least(most(rectangle, splat(-1)), splat(1)) : screen;
}

// Lists the particles that could be the world's lights: of each emitter's layer, those that add most to the view.
import { reserve } from "../heap";
import { Buffer, Drawable, Light, MOST_LIGHTS, Pool, Shown, Stream } from "../layout";
import { add, below, div, mul, sub } from "../ops/arithmetic";
import { dot3, laneOf, splat } from "../simd";
import { emitterOf, oldestStream } from "../state";
import { dot, wOf, xOf, yOf, zOf } from "../vector";
import { isInView, rowW, rowY, viewer } from "./frustum";
import { isShown } from "./shown";

/** A claim is multiplied by this for each stronger one of its emitter's layer. One fire thus cannot put out another. */
const DISCOUNT: f32 = 0.25;

const lights = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

/** The factors of a position's w in clip space, over the height there of a unit of the world. 0 without a view. */
let distanceRow = splat(0);

export function beginLights(): void {
  const scale = sqrt(dot(rowY, rowY));
  distanceRow = viewer.isLooking && scale > 0 ? div(rowW, splat(scale)) : splat(0);
  viewer.lightCount = 0;
}

function lightAt(index: i32): Light {
  return changetype<Light>(lights.data + index * offsetof<Light>());
}

/** The brightness of four particles, times about the share of the screen that each lights. */
function claimsAt(shown: Shown, at: usize): v128 {
  const row = distanceRow;
  const x = v128.load(shown.x + at);
  const y = v128.load(shown.y + at);
  const z = v128.load(shown.z + at);
  const away = add(dot3(x, y, z, splat(xOf(row)), splat(yOf(row)), splat(zOf(row))), splat(wOf(row)));
  const radii = div(away, f32x4.pmax(v128.load(shown.lightRadius + at), splat(0)));
  const brightness = add(
    add(v128.load(shown.lightR + at), v128.load(shown.lightG + at)),
    v128.load(shown.lightB + at),
  );
  return div(brightness, add(splat(1), mul(radii, radii)));
}

/** Puts a particle among the `count` lights from `first` on, which are in order. The last of them makes room. */
function insert(shown: Shown, at: usize, position: v128, claim: f32, first: i32, count: i32): void {
  let index = first + count - 1;
  for (; index > first && lightAt(index - 1).claim < claim; index--)
    memory.copy(changetype<usize>(lightAt(index)), changetype<usize>(lightAt(index - 1)), offsetof<Light>());
  const light = lightAt(index);
  light.position = position;
  light.r = load<f32>(shown.lightR + at);
  light.g = load<f32>(shown.lightG + at);
  light.b = load<f32>(shown.lightB + at);
  light.claim = claim;
}

/** Adds up to `allowed` lights after the viewer's, and gives their number. */
function findLights(shown: Shown, stream: Stream, allowed: i32): i32 {
  const first = viewer.lightCount;
  let count = 0;
  // Most particles claim no more than the weakest light so far, and are passed over four at a time.
  let bar: f32 = 0;
  for (let at: usize = stream.start << 2, end = at + (stream.count << 2); at < end; at += 16) {
    const claims = claimsAt(shown, at);
    for (let lanes = i32x4.bitmask(below(splat(bar), claims)); lanes != 0; lanes &= lanes - 1) {
      const particle = at + (ctz(lanes) << 2);
      const claim = laneOf(claims, ctz(lanes));
      if (particle >= end || claim <= bar) continue;
      const radius = load<f32>(shown.lightRadius + particle);
      const position = f32x4(
        load<f32>(shown.x + particle),
        load<f32>(shown.y + particle),
        load<f32>(shown.z + particle),
        radius,
      );
      if (!isInView(sub(position, splat(radius)), add(position, splat(radius)))) continue;
      count = min(count + 1, allowed);
      insert(shown, particle, position, claim, first, count);
      if (count == allowed) bar = lightAt(first + count - 1).claim;
    }
  }
  return count;
}

export function castLights(pool: Pool, drawable: Drawable): void {
  for (let stream = oldestStream(pool); stream; stream = stream.newer) {
    const emitter = emitterOf(stream, pool);
    if (!isShown(emitter) || !reserve(lights, <u64>(viewer.lightCount + MOST_LIGHTS) * offsetof<Light>()))
      continue;
    viewer.lights = lights.data;
    const count = findLights(drawable.shown, stream, drawable.lightCount);
    for (let rank = 0, discount: f32 = 1; rank < count; rank++, discount *= DISCOUNT) {
      const light = lightAt(viewer.lightCount++);
      light.claim *= discount;
      light.id = ((emitter.serial << 8) | pool.layer) * MOST_LIGHTS + rank;
    }
  }
}

// The built-in textures that are drawn by code. All but one are grey, for a particle's colour to tint.
import type { Pixels } from "../drawing/sheet.js";
import { bird, fish, insect } from "./animals.js";
import { fireball, flame, smoke, wisp } from "./gases.js";
import type { Picture } from "./ink.js";
import { bubble, ring, spark, star } from "./lights.js";
import { leaf, snowflake } from "./nature.js";

/** Each with the side of its cells in pixels, where the grid leaves room. */
const PICTURES: Readonly<Record<string, readonly [Picture, number]>> = {
  ring: [ring, 256],
  spark: [spark, 64],
  star: [star, 128],
  smoke: [smoke, 160],
  wisp: [wisp, 192],
  flame: [flame, 160],
  fireball: [fireball, 160],
  snowflake: [snowflake, 96],
  leaf: [leaf, 96],
  bird: [bird, 96],
  fish: [fish, 96],
  insect: [insect, 96],
  bubble: [bubble, 128],
};

/** A sheet has about this many pixels at most, so that no grid stalls the frame that first needs it. */
const MOST_PIXELS = 512 * 512;

export const PICTURE_NAMES: readonly string[] = /* @__PURE__ */ Object.keys(PICTURES);

/** A sheet of square cells with straight alpha: a variation or a moment of a loop in each. */
export function drawPicture(name: string, columns: number, rows: number): Pixels {
  if (!Object.hasOwn(PICTURES, name)) {
    throw new RangeError(`There is no picture named "${name}". Expected one of ${PICTURE_NAMES.join(", ")}.`);
  }
  const [picture, fullSide] = PICTURES[name];
  const count = columns * rows;
  const side = Math.min(fullSide, Math.ceil(Math.sqrt(MOST_PIXELS / count)));
  const [width, height, pixel] = [columns * side, rows * side, 2 / side];
  const data = new Uint8ClampedArray(width * height * 4);
  for (let index = 0; index < count; index++) {
    const inkAt = picture({ index, phase: index / count, pixel });
    const corner = (Math.floor(index / columns) * width + (index % columns)) * side;
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const ink = inkAt((column + 0.5) * pixel - 1, 1 - (row + 0.5) * pixel);
        const at = (corner + row * width + column) * 4;
        data[at] = 255 * ink[0];
        data[at + 1] = 255 * (ink[2] ?? ink[0]);
        data[at + 2] = 255 * (ink[3] ?? ink[0]);
        data[at + 3] = 255 * ink[1];
      }
    }
  }
  return { width, height, data };
}

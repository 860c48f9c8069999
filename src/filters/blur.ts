import { numberField } from "../stage/live.js";
import { COPY, defineFilter, type BuiltIn, type Options } from "./define.js";
import { createPyramid, SHRINK } from "./pyramid.js";

interface Settings {
  /** The standard deviation in CSS pixels, as in CSS's `blur()`. 4 by default. */
  radius: number;
}

export type Blur = BuiltIn<Settings>;

/** In pixels. A wider blur is done on a smaller image, so its cost does not grow. */
const WIDEST = 2.5;

const GAUSSIAN = `
uniform vec2 direction;
uniform vec4 offsets, weights;
vec4 pair(float offset) {
  vec2 reach = offset * direction * texel;
  return texture2D(source, uv + reach) + texture2D(source, uv - reach);
}
void main() {
  vec4 sides = mat4(pair(offsets.x), pair(offsets.y), pair(offsets.z), pair(offsets.w)) * weights;
  gl_FragColor = (texture2D(source, uv) + sides) / (1.0 + 2.0 * dot(weights, vec4(1.0)));
}`;

/** Weighs eight pixels on each side. One bilinear tap between two neighbours reads both, in proportion. */
function computeTaps(sigma: number, offsets: Float32Array, weights: Float32Array): void {
  for (let tap = 0; tap < 4; tap++) {
    const nearer = Math.exp(-0.5 * ((2 * tap + 1) / sigma) ** 2);
    const farther = Math.exp(-0.5 * ((2 * tap + 2) / sigma) ** 2);
    weights[tap] = nearer + farther;
    offsets[tap] = 2 * tap + 1 + farther / (nearer + farther || 1);
  }
}

const ACROSS = [1, 0];
const UP = [0, 1];

/** A Gaussian blur of the whole image. */
export function blur(options: Options<Settings> = {}): Blur {
  return defineFilter("blur", options, { radius: numberField(4, 0, 1000) }, (context, settings) => {
    const levels = createPyramid(context);
    const halfDone = createPyramid(context);
    const shrink = context.createPass(SHRINK);
    const [offsets, weights] = [new Float32Array(4), new Float32Array(4)];
    const gaussian = context.createPass(GAUSSIAN, { direction: ACROSS, offsets, weights });
    const copy = context.createPass(COPY);

    return () => {
      const sigma = settings.radius * context.pixelRatio;
      if (sigma < 0.1) return;
      const last = Math.max(Math.ceil(Math.log2(sigma / WIDEST)), 0);
      let small = context.picture;
      for (let level = 1; level <= last; level++) {
        shrink.draw(small, levels[level]);
        small = levels[level];
      }
      // Variances add. In pixels of the image, shrinking has given (area − 1) / 4 and enlarging will give area / 6.
      const area = 4 ** last;
      const given = last > 0 ? (area - 1) / 4 + area / 6 : 0;
      computeTaps(Math.sqrt((sigma * sigma - given) / area), offsets, weights);
      gaussian.uniforms.direction = ACROSS;
      gaussian.draw(small, halfDone[last]);
      gaussian.uniforms.direction = UP;
      gaussian.draw(halfDone[last], last > 0 ? small : undefined);
      if (last > 0) copy.draw(small);
    };
  });
}

import { numberField } from "../regl/live.js";
import { COPY, defineFilter, type BuiltIn, type Options } from "./define.js";
import { createPyramid, SHRINK } from "./pyramid.js";

interface Settings {
  /** The standard deviation in CSS pixels, as in CSS's `blur()`. 4 by default. */
  radius: number;
}

export type Blur = BuiltIn<Settings>;

/** In pixels. A wider blur is done on a smaller picture, so its cost does not grow. */
const WIDEST = 4;

const GAUSSIAN = `
uniform vec2 direction;
uniform float sigma;
void main() {
  vec4 sum = texture2D(source, uv);
  float total = 1.0;
  for (float away = 1.0; away <= ${3.5 * WIDEST}.0; away++) {
    if (away > 3.5 * sigma + 0.5) break;
    float weight = exp(-0.5 * away * away / (sigma * sigma));
    vec2 reach = away * direction * texel;
    sum += weight * (texture2D(source, uv + reach) + texture2D(source, uv - reach));
    total += 2.0 * weight;
  }
  gl_FragColor = sum / total;
}`;

const ACROSS = [1, 0];
const UP = [0, 1];

/** A Gaussian blur of the whole picture. */
export function blur(options: Options<Settings> = {}): Blur {
  return defineFilter("blur", options, { radius: numberField(4, 0, 1000) }, (context, settings) => {
    const levels = createPyramid(context);
    const halfDone = createPyramid(context);
    const shrink = context.createPass(SHRINK);
    const gaussian = context.createPass(GAUSSIAN, { direction: ACROSS, sigma: 1 });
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
      // Variances add. In pixels of the picture, shrinking has given (area − 1) / 4 and enlarging will give area / 6.
      const area = 4 ** last;
      const given = last > 0 ? (area - 1) / 4 + area / 6 : 0;
      gaussian.uniforms.sigma = Math.sqrt((sigma * sigma - given) / area);
      gaussian.uniforms.direction = ACROSS;
      gaussian.draw(small, halfDone[last]);
      gaussian.uniforms.direction = UP;
      gaussian.draw(halfDone[last], last > 0 ? small : undefined);
      if (last > 0) copy.draw(small);
    };
  });
}

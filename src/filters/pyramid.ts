import type { FilterContext, FilterTarget } from "../regl/filter.js";

/** Halves an image. Four bilinear taps weigh its pixels 1, 3, 3, 1 along each axis, a variance of 3/4. */
export const SHRINK = `
void main() {
  vec2 reach = 0.75 * texel, skew = vec2(reach.x, -reach.y);
  gl_FragColor = 0.25 * (texture2D(source, uv + reach) + texture2D(source, uv - reach)
    + texture2D(source, uv + skew) + texture2D(source, uv - skew));
}`;

export const LEVELS = 13;

/** Targets of 1, 1/2, 1/4… of the image's size. Only those that are used take memory. */
export function createPyramid(context: FilterContext): FilterTarget[] {
  return Array.from({ length: LEVELS }, (_, level) => context.createTarget({ scale: 2 ** -level }));
}

import { numberField } from "../stage/live.js";
import { defineFilter, type BuiltIn, type Options } from "./define.js";
import { createPyramid, LEVELS, SHRINK } from "./pyramid.js";

interface Settings {
  /** How strong the glow is. 1 by default. */
  intensity: number;
  /** A pixel glows if its brightest channel is above this and the background's, fully from 0.5 above. 0.5 by default. */
  threshold: number;
  /** How far the glow reaches, as a fraction of the image's height. 0.25 by default. */
  radius: number;
}

export type Bloom = BuiltIn<Settings>;

// Each pixel is thresholded before any is averaged, or a small spark would flicker as it crosses them. The limit keeps a
// pile of additive particles from flooding the image.
const EXTRACT = `
uniform float threshold;
vec3 bright(vec2 at) {
  vec3 color = clamp(texture2D(source, at).rgb, 0.0, 1000.0);
  float peak = max(color.r, max(color.g, color.b));
  return color * smoothstep(0.0, 0.5, peak - threshold) / (1.0 + max(peak - 1.0, 0.0) / 6.0);
}
void main() {
  vec2 reach = 0.5 * texel, skew = vec2(reach.x, -reach.y);
  gl_FragColor = vec4(0.25 * (bright(uv + reach) + bright(uv - reach) + bright(uv + skew) + bright(uv - skew)), 1.0);
}`;

// Eight taps on a ring, so that the glow of a point is round. A mean, unlike a sum, fits in 8 bits.
const SPREAD = `
uniform sampler2D finer;
uniform float weight;
vec4 pair(float x, float y) {
  return texture2D(source, uv + vec2(x, y) * texel) + texture2D(source, uv - vec2(x, y) * texel);
}
void main() {
  vec4 wide = (pair(1.2, 0.0) + pair(0.0, 1.2) + 2.0 * (pair(0.6, 0.6) + pair(0.6, -0.6))) / 12.0;
  gl_FragColor = mix(texture2D(finer, uv), wide, weight);
}`;

// A power curve brightens the faint edge of the halo, down to a toe below which it would only show banding. The division
// compresses a large halo, so that it does not hide the foreground. The glow is screen-blended, so it never clips to a
// hard edge. Colour above 1 spills into the other channels, which whitens bright cores.
const COMBINE = `
uniform sampler2D glow;
uniform float gain, toe;
float peak(vec3 color) {
  return max(color.r, max(color.g, color.b));
}
void main() {
  vec4 color = max(texture2D(source, uv), 0.0);
  vec3 halo = max(texture2D(glow, uv).rgb - 0.0002, 0.0);
  halo *= pow(peak(halo) + toe, -0.42);
  halo /= 1.0 + 1.3 * peak(halo);
  vec3 light = 1.0 - exp(-gain * halo - 0.08 * min(gain, 1.0) * clamp(peak(color.rgb) - 1.0, 0.0, 100.0));
  gl_FragColor = color + max(1.0 - color, 0.0) * vec4(light, peak(light));
}`;

const FIELDS = {
  intensity: numberField(1, 0),
  threshold: numberField(0.5, 0),
  radius: numberField(0.25, 0, 1),
};

/** Makes bright things glow. Each octave of distance gets the same light, as in the glare of a lens. */
export function bloom(options: Options<Settings> = {}): Bloom {
  return defineFilter("bloom", options, FIELDS, (context, settings) => {
    const down = createPyramid(context);
    const up = createPyramid(context);
    const extract = context.createPass(EXTRACT, { threshold: 0 });
    const shrink = context.createPass(SHRINK);
    const spread = context.createPass(SPREAD, { finer: down[1], weight: 0 });
    const combine = context.createPass(COMBINE, {
      glow: down[1],
      gain: 0,
      toe: context.isHalfFloat ? 0.004 : 0.1,
    });

    return () => {
      if (settings.intensity === 0) return;
      // A level's light reaches about two of its pixels. The last counts in part, so the radius can be animated.
      const octaves = Math.min(Math.max(Math.log2((settings.radius * context.height) / 2), 1), LEVELS - 1);
      const last = Math.ceil(octaves);
      const { background } = context;
      extract.uniforms.threshold = Math.max(settings.threshold, background[0], background[1], background[2]);
      extract.draw(context.picture, down[1]);
      for (let level = 2; level <= last; level++) shrink.draw(down[level - 1], down[level]);
      let glow = down[last];
      for (let level = last - 1; level >= 1; level--) {
        spread.uniforms.finer = down[level];
        spread.uniforms.weight = (octaves - level) / (octaves - level + 1);
        spread.draw(glow, up[level]);
        glow = up[level];
      }
      combine.uniforms.glow = glow;
      combine.uniforms.gain = settings.intensity;
      combine.draw();
    };
  });
}

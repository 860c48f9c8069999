import { numberField } from "../stage/live.js";
import { COPY, defineFilter, type BuiltIn, type Options } from "./define.js";

interface Settings {
  /** The seconds in which the trace of white on black fades to nothing. Fainter ones go sooner. 0.6 by default. */
  duration: number;
}

export type Afterimage = BuiltIn<Settings>;

/**
 * A trace's strength s falls as (s + FLOOR) × e^(−t/τ) − FLOOR. Two steps of that are one step of their sum, so the
 * frame rate does not matter, and unlike a plain exponential it reaches 0.
 */
const FLOOR = 0.1;
const GOLDEN = 0.618034;

// A trace is a difference from the background, so dark on light leaves one too. Rounding to the nearest step would
// stall a slow fade, so the point at which it rounds up moves from frame to frame.
const FADE = `
uniform sampler2D before;
uniform vec4 background;
uniform float keep, steps, rounding;
void main() {
  vec4 now = texture2D(source, uv);
  vec4 trace = clamp(texture2D(before, uv), 0.0, 1.0) - background;
  vec4 size = abs(trace);
  float strength = max(max(size.r, size.g), max(size.b, size.a));
  float remaining = (strength + ${FLOOR}) * keep - ${FLOOR};
  if (remaining > 0.5 / steps) {
    trace *= remaining / strength;
    vec4 faded = floor((background + trace) * steps + rounding) / steps;
    now = mix(faded, now, step(abs(trace), abs(clamp(now, 0.0, 1.0) - background)));
  }
  gl_FragColor = now;
}`;

/** Whatever moves leaves a trace that fades. */
export function afterimage(options: Options<Settings> = {}): Afterimage {
  const filter = defineFilter(
    "afterimage",
    options,
    { duration: numberField(0.6, 0) },
    (context, settings) => {
      const history = context.createTarget();
      const { background, isHalfFloat } = context;
      const steps = isHalfFloat ? 2048 : 255;
      const fade = context.createPass(FADE, { before: history, background, keep: 0, steps, rounding: 0.5 });
      const copy = context.createPass(COPY);
      const { uniforms } = fade;
      let lastTexture: unknown;

      return () => {
        const { duration } = settings;
        // A new texture is blank, and against a new background the old one would be a trace.
        const hasHistory = lastTexture === history.texture && uniforms.background === context.background;
        uniforms.keep = hasHistory && duration > 0 ? (FLOOR / (1 + FLOOR)) ** (context.dt / duration) : 0;
        uniforms.background = context.background;
        uniforms.rounding = context.dt > 0 ? (uniforms.rounding + GOLDEN) % 1 : uniforms.rounding;
        fade.draw();
        copy.draw(context.picture, history);
        lastTexture = history.texture;
      };
    },
  );
  // A little longer, for the rounding.
  return Object.defineProperty(filter, "linger", { get: () => 1.1 * filter.duration });
}

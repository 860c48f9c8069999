import { DISTORTION_RANGE } from "../drawing/frame.js";
import { numberField } from "../stage/live.js";
import { hasTechnique, type StageObject } from "../regl/objects.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { defineFilter, type BuiltIn, type Options } from "./define.js";

interface Settings {
  /** Multiplies every layer's `render.distortion`. 1 by default. */
  strength: number;
  /** How much farther blue is shifted than green, and green than red, as a fraction of the shift. 0 by default. */
  dispersion: number;
}

export type Distortion = BuiltIn<Settings>;

const SHIFT = `
uniform sampler2D shifts;
uniform float range, dispersion;
void main() {
  vec4 parts = texture2D(shifts, uv);
  vec2 shift = range * (parts.rg - parts.ba) * vec2(texel.x / texel.y, 1.0);
  vec4 red = texture2D(source, uv - shift * (1.0 - dispersion));
  vec4 green = texture2D(source, uv - shift);
  vec4 blue = texture2D(source, uv - shift * (1.0 + dispersion));
  gl_FragColor = vec4(red.r, green.g, blue.b, max(red.a, max(green.a, blue.a)));
}`;

const FIELDS = { strength: numberField(1, 0), dispersion: numberField(0, 0, 1) };

const distorts = ({ style }: DrawBatch): boolean => style.distortion > 0;
const hasShifts = (object: StageObject): boolean => hasTechnique(object, "distortion");

/** Bends the image behind layers that have `render.distortion`: heat over a fire, or a shock wave. */
export function distortion(options: Options<Settings> = {}): Distortion {
  return defineFilter("distortion", options, FIELDS, (context, settings) => {
    // With the scene's depth, a wall hides the heat behind it.
    const shifts = context.createTarget({ depth: "scene" });
    const shift = context.createPass(SHIFT, { shifts, range: 0, dispersion: 0 });

    return () => {
      if (!context.batches.some(distorts) && !context.objects.some(hasShifts)) return;
      context.redraw("distortion", shifts);
      shift.uniforms.range = DISTORTION_RANGE * settings.strength;
      shift.uniforms.dispersion = settings.dispersion;
      shift.draw();
    };
  });
}

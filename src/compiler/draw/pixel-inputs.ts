// The numbers that a layer's material reads of each particle.
import { PIXEL_INFINITY, PIXEL_NAN, type PixelInput } from "../../format/material/program.js";
import { blendOf } from "../../format/rules.js";
import type { Context } from "../context.js";
import { evaluatePart } from "../expressions.js";
import { atMost, choose, clamp, magnitude, sub } from "../ir/arithmetic.js";
import { asColumn, type Term } from "../ir/graph.js";
import { timeOf } from "../ir/salt.js";
import { glowOf } from "./drawing.js";
import { scopeAt, type ShownParticle } from "./shown.js";

/** A shader need not have infinities or NaN. */
function encoded(term: Term): Term {
  return choose(atMost(magnitude(term), Infinity), clamp(term, -PIXEL_INFINITY, PIXEL_INFINITY), PIXEL_NAN);
}

/** A column for each number of a particle in `DrawBatch.pixelInputs`. */
export function pixelInputs(context: Context, shown: ShownParticle): Term[] {
  const { material } = context.layer;
  if (!material) return [];
  const { state, channels, timeLeft } = shown;
  const scope = scopeAt(context, state, timeLeft);
  const termOf = (input: PixelInput): Term => {
    switch (input.is) {
      case "tint":
        return [...glowOf(context, shown), shown.opacity][input.channel];
      case "own":
        if (input.channel === 3 && blendOf(context.layer) === "opaque") return 1;
        return [channels.r, channels.g, channels.b, channels.a][input.channel].whole();
      case "age":
        return state.age;
      case "emitterScale":
        return shown.emitterScale;
      case "time":
        return sub(timeOf(context.clock), timeLeft);
      case "value":
        return encoded(scope.value(input.path, input.value));
      case "color":
        return scope.color(input.path, input.value)[input.channel];
      case "formula":
        return encoded(evaluatePart(input.expression, input.tree, scope.source.names, input.path));
    }
  };
  return Array.from({ length: material.program.code.stride }, (_, index) =>
    asColumn(index < material.inputs.length ? termOf(material.inputs[index]) : 0),
  );
}

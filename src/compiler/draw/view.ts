// The program that shows a layer's particles and never changes them. It is linked for drawing, `read` or `bounds`.
import { BOUNDING, BYTES, DRAWING, Emitter, READING, Shown } from "../../kernel/generated/abi.js";
import type { Program } from "../../kernel/program.js";
import { Context, type LayerSource } from "../context.js";
import { add, lerp, most, mul, sub } from "../ir/arithmetic.js";
import { applyBinary, Graph, ifNeeded, integer, store, whenNeeded, type Term } from "../ir/graph.js";
import { transformVector } from "../ir/transforms.js";
import { named, perAxis } from "../ir/vectors.js";
import { attributeName, POSITION, PREVIOUS, vectorOf, VELOCITY, type Layout, type State } from "../state.js";
import { compileDrawing, type Curves, type ShownFields } from "./drawing.js";
import { mirroredAngle } from "./orientation.js";
import { showParticle, type ShownParticle } from "./shown.js";

/** What `read` gives, in the order of its slots. Custom attributes follow. */
// prettier-ignore
export const READ_ATTRIBUTES = [
  "x", "y", "z", "vx", "vy", "vz", "age", "life", "size", "rotation", "frame", "energy", "r", "g", "b", "a",
] as const;

export interface CompiledView extends Curves {
  program: Program;
  /** The first slot of what `read` and `bounds` get. The `Shown` fields lie between the state and this. */
  firstResult: number;
}

const NEGATIVE_ZERO = 0x80000000;

/** With fixed steps, drawing shows the particle some share of a step ago. */
function showWithLag(context: Context, state: State): ShownParticle {
  if (!context.fixedStep) return showParticle(context, state, context.pose, 0);
  const lag = ifNeeded(DRAWING, context.field(Emitter.lag), 0);
  const ownLag = ifNeeded(DRAWING, context.field(Emitter.ownLag), 0);
  const seconds = mul(ownLag, context.field(Emitter.step));
  const position = perAxis((axis) => lerp(state[POSITION[axis]], state[PREVIOUS[axis]], lag));
  const earlier = {
    ...state,
    ...named(position),
    age: ifNeeded(DRAWING, most(sub(state.age, seconds), 0), state.age),
  };
  return showParticle(
    context,
    earlier,
    context.isLocal ? context.earlierPose(() => ownLag) : context.pose,
    seconds,
  );
}

function storeRead({ attributes }: Context, shown: ShownParticle, first: number): void {
  const { state, channels, tint } = shown;
  const terms = [
    ...shown.position,
    ...transformVector(shown.space, vectorOf(state, VELOCITY)),
    state.age,
    state.life,
    mul(channels.size.whole(), shown.scale),
    mirroredAngle(shown),
    shown.frame,
    state.energy,
    mul(channels.r.whole(), tint[0]),
    mul(channels.g.whole(), tint[1]),
    mul(channels.b.whole(), tint[2]),
    mul(channels.a.whole(), shown.opacity),
    ...attributes.map((name) => state[attributeName(name)]),
  ];
  // Subtracting -0 turns -0 into 0. Which of the two a product gives depends on the ops that were dropped.
  const positive = (term: Term): Term =>
    typeof term === "number" ? term : applyBinary("sub", term, integer(NEGATIVE_ZERO));
  terms.forEach((term, index) => store(first + index, positive(term), READING));
}

/** The lowest corner of a cube about each particle, and then the highest. */
function storeBounds({ position, channels, scale }: ShownParticle, first: number): void {
  const half = mul(mul(channels.size.whole(), scale), 0.5);
  position.forEach((centre, axis) => {
    store(first + axis, sub(centre, half), BOUNDING);
    store(first + 3 + axis, add(centre, half), BOUNDING);
  });
}

export function compileView(source: LayerSource, layout: Layout, history: number): CompiledView {
  const graph = new Graph();
  const firstShown = layout.slots.length;
  const firstResult = firstShown + BYTES.Shown / 4;
  return graph.build(() => {
    const context = new Context(source);
    const shown = showWithLag(context, layout.read(history));
    const { fields, ...curves } = compileDrawing(context, shown);
    for (const name of Object.keys(fields) as (keyof ShownFields)[])
      store(firstShown + Shown[name] / 4, fields[name] as Term, DRAWING);
    const inspect = (): [] => {
      storeRead(context, shown, firstResult);
      storeBounds(shown, firstResult);
      return [];
    };
    whenNeeded(READING | BOUNDING, inspect, []);
    return { ...curves, program: graph.finish(), firstResult };
  });
}

// The program that shows a layer's particles and never changes them. It is linked for drawing, `read` or `bounds`.
import { BOUNDING, BYTES, DRAWING, Emitter, Extent, READING, Shown } from "../../kernel/generated/abi.js";
import type { Program } from "../../kernel/program.js";
import { Context, type LayerSource } from "../context.js";
import { add, lerp, most, mul, sub } from "../ir/arithmetic.js";
import {
  applyBinary,
  buildProgram,
  Graph,
  ifNeeded,
  integer,
  listOf,
  store,
  whenNeeded,
  type Term,
} from "../ir/graph.js";
import { transformVector } from "../ir/transforms.js";
import { named, perAxis, ZERO } from "../ir/vectors.js";
import { attributeName, POSITION, PREVIOUS, vectorOf, VELOCITY, type Layout, type State } from "../state.js";
import { lastAgeOf, slackOf } from "../step/ageing.js";
import { compileDrawing, stripFields, type Curves, type ShownFields } from "./drawing.js";
import { meshScaleOf } from "./mesh-pose.js";
import { mirroredAngle } from "./orientation.js";
import { pixelInputs } from "./pixel-inputs.js";
import { showParticle, type ShownParticle } from "./shown.js";

/** What `read` gives, in the order of its slots. Custom attributes follow. */
// prettier-ignore
export const READ_ATTRIBUTES = [
  "x", "y", "z", "vx", "vy", "vz", "age", "life", "size", "rotation", "frame", "energy", "r", "g", "b", "a",
] as const;

export interface CompiledView extends Curves {
  program: Program;
  /** The first slot of what `read` and `bounds` get. The `Shown` fields and a material's inputs lie between the state and this. */
  firstResult: number;
  /** For a layer with a trail, the kernel's `Strips.look`. */
  trailLook: Program | undefined;
}

/** The purposes that show the time between fixed steps. */
const LAGGING = DRAWING | BOUNDING;
const NEGATIVE_ZERO = 0x80000000;

/** With fixed steps, drawing shows the particle some share of a step ago. */
function showWithLag(context: Context, state: State): ShownParticle {
  if (!context.fixedStep) return showParticle(context, state, context.pose, 0);
  const lag = ifNeeded(LAGGING, context.field(Emitter.lag), 0);
  const ownLag = ifNeeded(LAGGING, context.field(Emitter.ownLag), 0);
  const seconds = mul(ownLag, context.field(Emitter.step));
  const position = perAxis((axis) => lerp(state[POSITION[axis]], state[PREVIOUS[axis]], lag));
  const earlier = {
    ...state,
    ...named(position),
    age: ifNeeded(LAGGING, most(sub(state.age, seconds), 0), state.age),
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

/** `latest` is the state at the end of the last step. */
function storeExtent(context: Context, latest: State, shown: ShownParticle, first: number): void {
  const { layer } = context;
  const { state, space, channels } = shown;
  const [ux, uy, uz] =
    layer.render.mode === "stretched" ? transformVector(space, vectorOf(state, VELOCITY)) : ZERO;
  // A trail takes its width from this size too.
  const longest = meshScaleOf(context, shown)?.reduce(most, layer.trail ? 1 : 0) ?? 1;
  const size = mul(mul(channels.size.whole(), shown.scale), longest);
  const lifeLeft = sub(lastAgeOf(latest), latest.age);
  listOf(Extent, { ...named(shown.position), ux, uy, uz, size, age: state.age, lifeLeft }).forEach(
    (term, index) => store(first + index, term, BOUNDING),
  );
}

/** The width and colour that a trail has at its particle's death, in the slots from `history` on. */
function compileTrailLook(source: LayerSource, layout: Layout, history: number): Program {
  return buildProgram(() => {
    const context = new Context(source);
    const state = layout.read(history);
    // With the slack, a curve over life is at its very end for one that dies of age.
    const age = add(sub(state.age, state.unlived), slackOf(context, state));
    const fields = stripFields(context, showParticle(context, { ...state, age }, context.pose, 0));
    [fields.stripWidth, fields.trailR, fields.trailG, fields.trailB, fields.stripAlpha].forEach(
      (term, index) => store(history + index, term as Term),
    );
  });
}

export function compileView(source: LayerSource, layout: Layout, history: number): CompiledView {
  const firstShown = layout.slots.length;
  const firstInput = firstShown + BYTES.Shown / 4;
  const firstResult = firstInput + (source.effect.layers[source.index].material?.program.code.stride ?? 0);
  const trailLook = source.effect.layers[source.index].trail && compileTrailLook(source, layout, history);
  const graph = new Graph();
  return graph.build(() => {
    const context = new Context(source);
    const state = layout.read(history);
    const shown = showWithLag(context, state);
    const { fields, ...curves } = compileDrawing(context, shown);
    for (const name of Object.keys(fields) as (keyof ShownFields)[])
      store(firstShown + Shown[name] / 4, fields[name] as Term, DRAWING);
    pixelInputs(context, shown).forEach((term, index) => store(firstInput + index, term, DRAWING));
    const inspect = (): [] => {
      storeRead(context, shown, firstResult);
      storeExtent(context, state, shown, firstResult);
      return [];
    };
    whenNeeded(READING | BOUNDING, inspect, []);
    return { ...curves, program: graph.finish(), firstResult, trailLook };
  });
}

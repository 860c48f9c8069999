// Programs that show particles, to `read` and to renderers, and never change them.
import { World } from "../kernel/generated/abi.js";
import type { Code } from "../kernel/link.js";
import { add, lerp, most, mul, sub } from "./arithmetic.js";
import { assemble } from "./assemble.js";
import type { Context } from "./context.js";
import { pointOut, SAME_FRAME, vectorOut } from "./frames.js";
import { bake, lookOf } from "./look.js";
import { asState, POSITION, PREVIOUS, vectorOf, VELOCITY, type State } from "./state.js";
import { apply, gather, type Term } from "./terms.js";
import { perAxis } from "./vectors.js";

/** A program, and the columns that it fills beside those of the state. */
export interface View {
  code: Code;
  outputs: string[];
}

export interface Drawing {
  /** For each attribute of a `DrawBatch`, a constant or the name of a column. */
  attributes: Record<string, number | string>;
  /** Where the state's columns are not enough. */
  present: View | undefined;
  sizeCurve: Float32Array | null;
  colorCurve: Float32Array | null;
}

export function shownName(name: string): string {
  return `shown ${name}`;
}

function viewOf(terms: State): View {
  const stores = Object.fromEntries(Object.entries(terms).map(([name, term]) => [shownName(name), term]));
  return { code: assemble(stores), outputs: Object.keys(stores) };
}

function sprite({ rotation, spin, age, frame, startFrame }: State): State {
  return { rotation: add(rotation, mul(spin, age)), frame: frame ?? startFrame };
}

function readable(context: Context, state: State): State {
  const frame = context.isLocal ? context.pose : SAME_FRAME;
  const { size, r, g, b, a } = lookOf(context.layer, state);
  return {
    ...asState(POSITION, pointOut(frame, vectorOf(state, POSITION))),
    ...asState(VELOCITY, vectorOut(frame, vectorOf(state, VELOCITY))),
    age: state.age,
    life: state.life,
    size: mul(size.whole, frame.scale),
    ...sprite(state),
    energy: state.energy,
    r: r.whole,
    g: g.whole,
    b: b.whole,
    a: a.whole,
  };
}

export function compileRead(context: Context, state: State): View {
  // Adding 0 turns -0 into 0; which of the two a product gives depends on the variant.
  const positive = (term: Term): Term => apply("add", { a: term, b: 0 }).result;
  return viewOf(
    Object.fromEntries(
      Object.entries(readable(context, state)).map(([name, term]) => [name, positive(term)]),
    ),
  );
}

/** The corners of a cube about each particle: `min0` to `max2`. */
export function compileBounds(context: Context, state: State): View {
  const shown = readable(context, state);
  const half = mul(shown.size, 0.5);
  const corners = vectorOf(shown, POSITION).flatMap((centre, axis) => [
    [`min${axis}`, sub(centre, half)],
    [`max${axis}`, add(centre, half)],
  ]);
  return viewOf(Object.fromEntries(corners));
}

/** The state a share of a fixed step ago. */
function lagging(context: Context, state: State, lag: Term): State {
  const position = perAxis((axis) => lerp(state[POSITION[axis]], state[PREVIOUS[axis]], lag));
  const age = most(sub(state.age, mul(mul(lag, context.variant.fixedStep), context.running)), 0);
  return { ...state, ...asState(POSITION, position), age };
}

export function compileDrawing(context: Context, current: State): Drawing {
  const lag = context.variant.fixedStep ? gather({ symbol: "world" }, World.lag) : 0;
  const state = lag === 0 ? current : lagging(context, current, lag);
  const frame = !context.isLocal ? SAME_FRAME : lag === 0 ? context.pose : context.earlierPose(lag);
  const { size, r, g, b, a } = lookOf(context.layer, state);
  const curves = { sizeCurve: bake([size]), colorCurve: bake([r, g, b, a]) };
  const hasCurve = curves.sizeCurve !== null || curves.colorCurve !== null;
  const terms: State = {
    ...asState(POSITION, pointOut(frame, vectorOf(state, POSITION))),
    age: hasCurve ? state.age : 0,
    life: hasCurve ? state.life : 1,
    size: mul(size.base, frame.scale),
    ...sprite(state),
    r: r.base,
    g: g.base,
    b: b.base,
    a: a.base,
  };
  const attributes: Drawing["attributes"] = {};
  const computed: Record<string, Term> = {};
  for (const [name, term] of Object.entries(terms)) {
    if (typeof term === "number") attributes[name] = term;
    else if ("column" in term) attributes[name] = term.column;
    else [attributes[name], computed[name]] = [shownName(name), term];
  }
  return { attributes, present: Object.keys(computed).length > 0 ? viewOf(computed) : undefined, ...curves };
}

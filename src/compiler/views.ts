// Programs that show particles and never change them: those of `read` and `bounds`, and what drawing shares.
import { expressionsIn } from "../format/expression/expression.js";
import { frameCount } from "../format/rules.js";
import { World } from "../kernel/generated/abi.js";
import type { Code } from "../kernel/link.js";
import { add, clamp, finite, mul, roundDown, sub } from "./arithmetic.js";
import { assemble } from "./assemble.js";
import type { Context } from "./context.js";
import { pointOut, SAME_FRAME, vectorOut } from "./frames.js";
import { lookOf } from "./look.js";
import { attributeName, namesIn, targetOf } from "./names.js";
import { Scope } from "./scope.js";
import { asState, POSITION, vectorOf, VELOCITY, type State } from "./state.js";
import { apply, gather, type Term } from "./terms.js";
import { along, type Vec } from "./vectors.js";

/** A program, and the columns that it fills beside those of the state. */
export interface View {
  code: Code;
  outputs: string[];
}

export function shownName(name: string): string {
  return `shown ${name}`;
}

export function viewOf(terms: State): View {
  const stores = Object.fromEntries(Object.entries(terms).map(([name, term]) => [shownName(name), term]));
  return { code: assemble(stores), outputs: Object.keys(stores) };
}

/** Expressions and scripts may leave anything in a frame or a colour; a picture needs them within range. */
export function sprite({ layer }: Context, { rotation, spin, age, frame }: State): State {
  const isFree =
    layer.scripts.length > 0 || expressionsIn([layer.sprite, layer.onSpawn, layer.onUpdate]).length > 0;
  const cell = {
    age: 0,
    slack: 0,
    fps: 0,
    start: roundDown(finite(frame)),
    frames: frameCount(layer.sprite),
  };
  const wrapped = isFree && frame !== 0 ? apply("cycleFrames", cell).result : frame;
  return { rotation: add(isFree ? finite(rotation) : rotation, mul(spin, age)), frame: wrapped };
}

export function withinRange(context: Context, state: State): State {
  const { scripts, onSpawn, onUpdate } = context.layer;
  const assigned = [...onSpawn, ...onUpdate].map(({ target }) => targetOf(target, context));
  const free = ["size", "r", "g", "b", "alpha"].filter(
    (name) => scripts.length > 0 || assigned.includes(name),
  );
  return {
    ...state,
    ...Object.fromEntries(
      free.map((name) => [name, clamp(finite(state[name]), 0, name === "size" ? Infinity : 1)]),
    ),
  };
}

/** For the values that are worked out whenever a particle is shown. */
export function scopeAt(context: Context, state: State, timeLeft: Term): Scope {
  const key = state.key ?? context.ownKey;
  const dt = mul(gather({ symbol: "world" }, World.step), context.running);
  return new Scope(key, namesIn(context, state, { dt, timeLeft, key }));
}

/** With the layer's `offset`, in its space. */
export function shownPlace(context: Context, state: State, timeLeft: Term): Vec {
  const offset = scopeAt(context, state, timeLeft).vector("offset", context.layer.offset);
  return along(vectorOf(state, POSITION), offset, state.birthScale);
}

function readable(context: Context, state: State): State {
  const frame = context.isLocal ? context.pose : SAME_FRAME;
  const { size, r, g, b, a } = lookOf(context.layer, withinRange(context, state));
  return {
    ...asState(POSITION, pointOut(frame, shownPlace(context, state, 0))),
    ...asState(VELOCITY, vectorOut(frame, vectorOf(state, VELOCITY))),
    age: state.age,
    life: state.life,
    size: mul(size.whole, frame.scale),
    ...sprite(context, state),
    energy: state.energy,
    r: r.whole,
    g: g.whole,
    b: b.whole,
    a: a.whole,
    ...Object.fromEntries(
      context.attributes.map((name) => [attributeName(name), state[attributeName(name)]]),
    ),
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

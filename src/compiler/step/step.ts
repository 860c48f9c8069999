// The program of one step. Linked for `NEWBORN`, it takes each newborn through what is left of the step.
import { Emitter, NEWBORN, TIME_LEFT_SLOT, WORLD_CROWD } from "../../kernel/generated/abi.js";
import { isAnimated } from "../changes.js";
import type { Context } from "../context.js";
import { evaluateCondition } from "../expressions.js";
import { add, below, choose, either, mul, sub } from "../ir/arithmetic.js";
import { apply, column, ifNeeded, ifUniform, type Term } from "../ir/graph.js";
import { keyOfStep } from "../ir/salt.js";
import { named, perAxis } from "../ir/vectors.js";
import { assign, namesIn } from "../names.js";
import { asState, POSITION, PREVIOUS, vectorOf, VELOCITY, type Layout, type State } from "../state.js";
import { frameAt, lastAgeOf, slackOf } from "./ageing.js";
import { WORLD_COLLIDERS } from "./environment.js";
import { reportBirths, reportDeaths } from "./events.js";
import { move, type Moved, type Substep } from "./motion.js";
import { remember } from "./trail.js";

function stateAtStart(context: Context, stored: State): State {
  // A script's `onSpawn` may have set the frame since the birth.
  const isFrameScripted = context.layer.scripts.length > 0 && isAnimated(context);
  const startFrame = isFrameScripted ? ifNeeded(NEWBORN, stored.frame, stored.startFrame) : stored.startFrame;
  return { ...stored, age: ifNeeded(NEWBORN, 0, stored.age), startFrame };
}

function substepOf(context: Context, before: State): Substep {
  const dt = ifNeeded(NEWBORN, column(TIME_LEFT_SLOT), context.field(Emitter.step));
  const later = context.field(Emitter.later);
  return {
    dt,
    moving: mul(dt, before.unstuck),
    later: context.layer.behaviors.some(({ type }) => type === "fluid")
      ? later
      : ifNeeded(WORLD_CROWD, later, 0),
    lastAge: lastAgeOf(before),
    key: () => before.key ?? context.ownKey(),
  };
}

/** `onUpdate`, and the condition under which the particle dies at the end of the step. */
function update(context: Context, moved: State, { dt, key }: Substep): { state: State; isKilled: Term } {
  const { onUpdate, killWhen } = context.layer;
  const instant = { dt, timeLeft: 0, key: () => keyOfStep(key(), context.clock) };
  const state = assign(onUpdate, "onUpdate", context, moved, instant);
  const isSpent = below(state.energy, state.minEnergy);
  return {
    state,
    isKilled: either(
      killWhen ? evaluateCondition(killWhen, namesIn(context, state, instant), "killWhen") : 0,
      isSpent,
    ),
  };
}

type Ageing = Record<"age" | "life" | "dt" | "slack", Term>;

/** The new age and the mask of the survivors. The linker fuses this with the motion where that is all uniform. */
function growOlder(
  { layer }: Context,
  state: State,
  ageing: Ageing,
  { coasting }: Moved,
): { state: State; survivors: Term } {
  const { older, result } = apply("growOlder", { ...named(vectorOf(state, POSITION)), ...ageing });
  if (!coasting || layer.onUpdate.length > 0 || layer.killWhen)
    return { state: { ...state, age: older }, survivors: result };
  const coasted = apply("coast", { ...coasting, ...ageing });
  const test = either(coasting.test, either(ageing.dt, ageing.slack));
  const pick = (fused: Term, apart: Term): Term =>
    ifNeeded(WORLD_COLLIDERS, apart, ifUniform(test, fused, apart));
  const picked: Record<string, Term> = { ...state, age: pick(coasted.older, older) };
  for (const name of [...POSITION, ...VELOCITY]) picked[name] = pick(coasted[name as "x"], state[name]);
  return { state: picked, survivors: pick(coasted.result, result) };
}

/** `history` is the first slot of a trail's. */
export function compileStep(context: Context, layout: Layout, history: number): void {
  const stored = layout.read(history);
  const before = stateAtStart(context, stored);
  const substep = substepOf(context, before);
  const { dt } = substep;
  // Copied first, so that the motion can overwrite the position in place.
  const previous = context.fixedStep
    ? asState(
        PREVIOUS,
        perAxis((axis) => apply("copy", { a: before[POSITION[axis]] }).result),
      )
    : {};
  reportBirths(context, before, substep.key, dt);
  const motion = move(context, before, substep);

  // Kahan's summation, where the layer carries the error.
  const corrected = sub(dt, before.ageError);
  const older = add(before.age, corrected);
  const ageError = sub(sub(older, before.age), corrected);
  const slack = slackOf(context, before);
  const energy = sub(motion.state.energy, mul(before.energyDecay, dt));
  const frame = frameAt(context, before, older, slack);
  const updated = update(context, { ...before, ...motion.state, energy, age: older, frame }, substep);
  const ageing = { age: before.age, life: choose(updated.isKilled, 0, motion.lastAge), dt: corrected, slack };
  const { state, survivors } = growOlder(context, updated.state, ageing, motion);

  // The frame follows the age that is stored, so that `older` is dropped where nothing else reads it.
  const after = {
    ...state,
    frame: state.frame === frame ? frameAt(context, before, state.age, slack) : state.frame,
  };
  remember(context, history, before, after, dt);
  reportDeaths(context, after, { ...substep, ...motion, survivors });
  apply("survive", { mask: survivors });
  // Only the dying get another life from a sweep, so it may use the column itself, which spares a copy.
  const life = substep.lastAge === before.life ? motion.lastAge : before.life;
  layout.write({ ...after, ...previous, life, dt, ageError }, stored);
}

// The program of one step. Linked for `NEWBORN`, it takes each newborn through what is left of the step.
import { behaviorsOf } from "../../format/rules.js";
import { Emitter, HASTENED, NEWBORN, TIME_LEFT_SLOT, WORLD_CROWD } from "../../kernel/generated/abi.js";
import { isAnimated } from "../changes.js";
import type { Context } from "../context.js";
import { evaluateCondition } from "../expressions.js";
import { add, below, choose, either, least, mul, sub, unequal } from "../ir/arithmetic.js";
import { apply, column, ifNeeded, ifUniform, type Term } from "../ir/graph.js";
import { keyOfStep } from "../ir/salt.js";
import { perAxis, plus, type Vec } from "../ir/vectors.js";
import { assign, namesIn } from "../names.js";
import {
  asState,
  HEADING,
  POSITION,
  PREVIOUS,
  vectorOf,
  VELOCITY,
  type Layout,
  type State,
} from "../state.js";
import { frameAt, lastAgeOf, slackOf } from "./ageing.js";
import { crossingOf } from "./edges.js";
import { WORLD_COLLIDERS } from "./environment.js";
import { reportBirths, reportDeaths } from "./events.js";
import { headingOf, keepsHeading } from "./heading.js";
import { reportLifeEvents } from "./life-events.js";
import { move } from "./motion.js";
import { resized } from "./resize.js";
import type { Moved, Substep } from "./substep.js";
import { remember } from "./trail.js";

function stateAtStart(context: Context, stored: State): State {
  // A script's `onSpawn` may have set the frame since the birth.
  const isFrameScripted = context.layer.scripts.length > 0 && isAnimated(context);
  const startFrame = isFrameScripted ? ifNeeded(NEWBORN, stored.frame, stored.startFrame) : stored.startFrame;
  const state = { ...stored, age: ifNeeded(NEWBORN, 0, stored.age), startFrame };
  return Object.assign(
    state,
    resized(context, state, () => stored.key ?? context.ownKey()),
  );
}

function movedBy(state: State, names: typeof POSITION, offset: Vec): State {
  return asState(names, plus(vectorOf(state, names), offset));
}

function hasFluid({ layer }: Context): boolean {
  return layer.behaviors.some(({ type }) => type === "fluid");
}

/** Where the world's step began. It is copied first, so that the motion can overwrite the position in place. */
function previousPosition(context: Context, before: State): State {
  const field = context.field(Emitter.isContinuing);
  const isContinuing = ifNeeded(
    NEWBORN,
    0,
    hasFluid(context) ? field : ifNeeded(HASTENED | WORLD_CROWD, field, 0),
  );
  const start = (axis: number): Term => choose(isContinuing, before[PREVIOUS[axis]], before[POSITION[axis]]);
  return asState(
    PREVIOUS,
    perAxis((axis) => apply("copy", { a: start(axis) }).result),
  );
}

function substepOf(context: Context, before: State): Substep {
  const dt = ifNeeded(NEWBORN, column(TIME_LEFT_SLOT), context.field(Emitter.step));
  const later = context.field(Emitter.later);
  return {
    dt,
    moving: mul(dt, sub(1, least(before.hold, 1))),
    later: hasFluid(context) ? later : ifNeeded(WORLD_CROWD, later, 0),
    lastAge: lastAgeOf(before),
    key: () => before.key ?? context.ownKey(),
  };
}

/** Runs `onUpdate` on the state, and gives the condition under which the particle dies at the end of the step. */
function update(context: Context, state: Record<string, Term>, { dt, key }: Substep): Term {
  const { onUpdate, killWhen } = context.layer;
  const instant = { dt, timeLeft: 0, key: () => keyOfStep(key(), context.clock) };
  assign(onUpdate, "onUpdate", context, state, instant);
  const isKilled = killWhen ? evaluateCondition(killWhen, namesIn(context, state, instant), "killWhen") : 0;
  return either(isKilled, below(state.energy, state.minEnergy));
}

type Ageing = Record<"age" | "life" | "dt" | "slack", Term>;

/** Sets the state's age, and gives the mask of the survivors. The linker fuses this with the motion where that is all uniform. */
function growOlder(
  { layer }: Context,
  state: Record<string, Term>,
  ageing: Ageing,
  { coasting }: Moved,
): Term {
  const { older, result } = apply("growOlder", { x: state.x, y: state.y, z: state.z, ...ageing });
  state.age = older;
  if (!coasting || layer.onUpdate.length > 0 || layer.killWhen || behaviorsOf(layer, "edges").length > 0)
    return result;
  const coasted = apply("coast", { ...coasting, ...ageing });
  const test = either(coasting.test, either(ageing.dt, ageing.slack));
  const pick = (fused: Term, apart: Term): Term =>
    ifNeeded(WORLD_COLLIDERS, apart, ifUniform(test, fused, apart));
  state.age = pick(coasted.older, older);
  for (const name of [...POSITION, ...VELOCITY]) state[name] = pick(coasted[name as "x"], state[name]);
  return pick(coasted.result, result);
}

/** `history` is the first slot of a trail's. */
export function compileStep(context: Context, layout: Layout, history: number): void {
  const stored = layout.read(history);
  const before = stateAtStart(context, stored);
  const substep = substepOf(context, before);
  const { dt } = substep;
  const previous = context.fixedStep ? previousPosition(context, before) : undefined;
  const heading = keepsHeading(context) ? asState(HEADING, headingOf(before)) : {};
  reportBirths(context, before, substep.key, dt);
  const motion = move(context, before, substep);

  // Kahan's summation, where the layer carries the error.
  const corrected = sub(dt, before.ageError);
  const older = add(before.age, corrected);
  const ageError = sub(sub(older, before.age), corrected);
  const slack = slackOf(context, before);
  const energy = sub(motion.state.energy, mul(before.energyDecay, dt));
  const frame = frameAt(context, before, older, slack);
  const after: Record<string, Term> = { ...before, ...motion.state, energy, age: older, frame };
  const isEnded = update(context, after, substep);
  const { jump, isKilled } = crossingOf(context, before, after);
  // A particle that wraps comes in from beyond the other side, so nothing is drawn along its jump.
  const start = jump.some((term) => term !== 0) ? { ...before, ...movedBy(before, POSITION, jump) } : before;
  Object.assign(after, movedBy(after, POSITION, jump));
  const life = choose(either(isEnded, isKilled), 0, motion.lastAge);
  const survivors = growOlder(context, after, { age: before.age, life, dt: corrected, slack }, motion);

  // The frame follows the age that is stored, so that `older` is dropped where nothing else reads it.
  if (after.frame === frame) after.frame = frameAt(context, before, after.age, slack);
  const hasJumped = (): Term =>
    POSITION.map((name) => (start[name] === stored[name] ? 0 : unequal(start[name], stored[name]))).reduce(
      either,
    );
  remember(context, history, start, after, { dt, lastAge: motion.lastAge, survivors }, hasJumped);
  Object.assign(after, reportLifeEvents(context, start, after, substep, motion));
  reportDeaths(context, after, { ...substep, ...motion, survivors });
  apply("survive", { mask: survivors });
  // Only the dying get another life from a sweep, so it may use the column itself, which spares a copy.
  // A trail needs the life of the dead, for its look.
  if (substep.lastAge === before.life && !context.layer.trail) after.life = motion.lastAge;
  layout.write(
    Object.assign(after, previous && movedBy(previous, PREVIOUS, jump), heading, { dt, ageError }),
    stored,
  );
}

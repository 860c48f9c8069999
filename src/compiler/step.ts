// The program of one step, for the living or for those born during it.
import { frameCount } from "../format/rules.js";
import type { Code } from "../kernel/link.js";
import { BIRTH, COLLECTED, DEATH, DIES, STICKS, Subject, World } from "../kernel/generated/abi.js";
import {
  add,
  ALWAYS,
  below,
  choose,
  either,
  equal,
  least,
  most,
  mul,
  ratio,
  sub,
  where,
} from "./arithmetic.js";
import { assemble } from "./assemble.js";
import { actingOn, type Acting } from "./behaviors.js";
import { assignedAttributes, isAnimated, needsCompensatedAge } from "./changes.js";
import type { Context } from "./context.js";
import { evaluateCondition } from "./expressions.js";
import { lookOf } from "./look.js";
import { move } from "./motion.js";
import { assign, namesIn } from "./names.js";
import { keyOfStep } from "./salt.js";
import { asState, POSITION, PREVIOUS, vectorOf, type Layout, type State } from "./state.js";
import { action, apply, column, gather, listOf, varies, type Call, type Term } from "./terms.js";
import { remember } from "./trail.js";
import { DEATH_LISTENERS, LISTENERS } from "./variant.js";
import { named } from "./vectors.js";

/** Seconds by which a sum of rounded steps may fall short of a deadline that it has reached. */
const AGE_SLACK = 2e-5;

function frameAt(
  { layer: { sprite } }: Context,
  { age, life, fps, startFrame: start }: State,
  slack: Term,
): Term {
  const frames = frameCount(sprite);
  if (sprite.fps !== undefined) return apply("cycleFrames", { age, slack, fps, start, frames }).result;
  // Once through: an age in the middle of the last frame stands for any later one.
  const share = least(ratio(add(age, slack), life), 1 - 0.5 / frames);
  return apply("cycleFrames", { age: share, slack: 0, fps: frames, start, frames }).result;
}

/** The age at which life or energy runs out. */
function lastAgeOf({ age, life, energy, energyDecay, minEnergy }: State): Term {
  return least(
    life,
    choose(below(0, energyDecay), add(age, ratio(sub(energy, minEnergy), energyDecay)), Infinity),
  );
}

/** `onUpdate` and `killWhen`, which leave a paused particle alone. */
function update(
  context: Context,
  moved: State,
  dt: Term,
  key: Term,
  running: Term,
): { state: State; isKilled: Term } {
  const { onUpdate, killWhen } = context.layer;
  const instant = { dt, timeLeft: 0, key: keyOfStep(key, context.owner) };
  const assigned = assign(onUpdate, "onUpdate", context, moved, instant);
  const isRunning = below(0, running);
  const changes = assignedAttributes(context).map((name) => [
    name,
    choose(isRunning, assigned[name], moved[name]),
  ]);
  return {
    state: { ...moved, ...Object.fromEntries(changes) },
    isKilled: killWhen
      ? where(isRunning, evaluateCondition(killWhen, namesIn(context, assigned, instant), "killWhen"))
      : 0,
  };
}

export function compileStep(context: Context, layout: Layout, isFirst: boolean): Code {
  const { layer, links, owner } = context;
  // A script's `onSpawn` may have set the frame since the birth.
  const startFrame =
    layer.scripts.length > 0 && isAnimated(context) ? layout.state.frame : layout.state.startFrame;
  const before: State = isFirst ? { ...layout.state, age: 0, startFrame } : layout.state;
  const dt = isFirst ? column("age") : mul(gather({ symbol: "world" }, World.step), context.running);
  const key = before.key ?? context.ownKey;
  const subjectOf = (state: State, timeLeft: Term = dt): Term[] => {
    const look = links.some(({ inheritColor }) => inheritColor) ? lookOf(layer, state) : undefined;
    const color = { r: look?.r.whole ?? 1, g: look?.g.whole ?? 1, b: look?.b.whole ?? 1 };
    const { x, y, z, vx, vy, vz } = state;
    return listOf(Subject, {
      x,
      y,
      z,
      vx,
      vy,
      vz,
      ...color,
      owner,
      key: links.length > 0 ? key : 0,
      timeLeft,
    });
  };

  // Only where a death is reported does it matter that the dying stop on time.
  const reportsDeath =
    (context.variant.needs & DEATH_LISTENERS) !== 0 || links.some(({ on }) => on === "death");
  const lastAge = lastAgeOf(before);
  const lived = reportsDeath && lastAge !== Infinity ? least(dt, most(sub(lastAge, before.age), 0)) : dt;
  const actingAt = (state: State, elapsed: Term): Acting[] =>
    actingOn(context, key, state, dt, sub(dt, elapsed));
  const laterParts = context.behaviors.some(({ type }) => type === "fluid")
    ? gather({ symbol: "world" }, World.later)
    : 0;
  const later = lived === dt ? laterParts : add(sub(dt, lived), laterParts);
  const isHeard = (context.variant.needs & LISTENERS) !== 0 || links.some(({ on }) => on === "collision");
  const motion = move(before, {
    dt: mul(lived, before.unstuck),
    later,
    lastAge,
    isHeard,
    actingAt,
    subjectOf,
  });
  const { fate, spent } = motion;

  // Kahan's summation, where the layer carries the error.
  const corrected = sub(dt, before.ageError);
  const slack = needsCompensatedAge(context) ? add(mul(before.age, 2e-7), AGE_SLACK) : AGE_SLACK;
  const frameFor = (age: Term): Term =>
    isAnimated(context) ? frameAt(context, { ...before, age }, slack) : before.frame;
  const older = add(before.age, corrected);
  const energy = sub(motion.state.energy, mul(before.energyDecay, dt));
  const moved = { ...before, ...motion.state, energy, age: older, frame: frameFor(older) };
  const { state: updated, isKilled } = update(context, moved, dt, key, isFirst ? 1 : context.running);

  const life = choose(either(isKilled, below(updated.energy, before.minEnergy)), 0, motion.lastAge);
  const ageing = { age: before.age, life, dt: corrected, slack };
  const isPlain = layer.onUpdate.length === 0 && !layer.killWhen && !varies(corrected);
  const {
    older: age,
    result: verdicts,
    ...coasted
  } = motion.coasting && isPlain
    ? apply("coast", { ...motion.coasting, ...ageing })
    : apply("growOlder", { ...named(vectorOf(updated, POSITION)), ...ageing });
  const after: State = {
    ...updated,
    ...coasted,
    age,
    // Only the dying get another life from a sweep, so it may use the column itself, which spares a copy.
    life: lastAge === before.life && !reportsDeath ? motion.lastAge : before.life,
    dt,
    ageError: sub(sub(age, before.age), corrected),
    frame: updated.frame === moved.frame ? frameFor(age) : updated.frame,
    unstuck: choose(equal(fate, STICKS), 0, before.unstuck),
    ...asState(PREVIOUS, vectorOf(before, POSITION)),
  };

  const actions: Call[] = [action("survive", { verdicts }), ...remember(context, layout, before, after, dt)];
  if (isFirst && links.some(({ on }) => on === "birth")) {
    actions.push(action("report", { happened: ALWAYS, kind: BIRTH, particle: subjectOf(before) }));
  }
  if (reportsDeath) {
    const ended = equal(least(add(age, slack), life), life);
    const span = choose(equal(fate, DIES), spent, lived);
    const particle = subjectOf({ ...after, age: add(before.age, span) }, sub(dt, span));
    actions.push(action("report", { happened: where(below(fate, COLLECTED), ended), kind: DEATH, particle }));
  }
  return assemble(Object.fromEntries(layout.columns.map((name) => [name, after[name]])), actions);
}

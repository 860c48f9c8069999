// The program of one step, for the living or for those born during it.
import { frameCount } from "../effect/rules.js";
import { largest } from "../effect/values.js";
import type { Code } from "../kernel/link.js";
import { BIRTH, COLLECTED, DEATH, DIES, STICKS, Subject, World } from "../kernel/generated/abi.js";
import { add, ALWAYS, below, choose, equal, least, most, mul, ratio, sub, where } from "./arithmetic.js";
import { assemble } from "./assemble.js";
import { actingOn } from "./behaviors.js";
import type { Context } from "./context.js";
import { lookOf } from "./look.js";
import { move } from "./motion.js";
import { asState, POSITION, PREVIOUS, vectorOf, type Layout, type State } from "./state.js";
import { action, apply, column, gather, listOf, type Call, type Term } from "./terms.js";
import { DEATH_LISTENERS } from "./variant.js";

/** Seconds by which a sum of rounded steps may fall short of a deadline that it has reached. */
const AGE_SLACK = 2e-5;

/**
 * A plain f32 sum of steps drifts too far for a life of more than a few seconds, and sooner for a life that
 * is not drawn from a range, as that is meant to end on a certain frame.
 */
function needsCompensatedAge({ layer: { life } }: Context): boolean {
  return life === "forever" || largest(life) > (Array.isArray(life) ? 4 : 2);
}

function isAnimated({ layer: { sprite } }: Context): boolean {
  return frameCount(sprite) > 1 && sprite.fps !== 0;
}

/** The attributes that steps change, beside age, position and velocity. */
export function changingAttributes(context: Context): string[] {
  const { layer, variant } = context;
  const behaviors = [...layer.behaviors, ...variant.shared.map(({ settings }) => settings)];
  const changes = {
    ageError: needsCompensatedAge(context),
    frame: isAnimated(context),
    energy: layer.energy !== undefined,
    unstuck: behaviors.some((behavior) => behavior.type === "collider" && behavior.response === "stick"),
  };
  const names = Object.entries(changes).flatMap(([name, isChanged]) => (isChanged ? name : []));
  return variant.fixedStep ? [...names, ...PREVIOUS] : names;
}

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

export function compileStep(context: Context, layout: Layout, isFirst: boolean): Code {
  const { layer, links, owner } = context;
  const before: State = isFirst ? { ...layout.state, age: 0 } : layout.state;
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
  const {
    state: moved,
    fate,
    spent,
    lastAge: sweptAge,
  } = move(actingOn(context, key), before, mul(lived, before.unstuck), lastAge, subjectOf);
  const energy = sub(moved.energy, mul(before.energyDecay, dt));
  const life = choose(below(energy, before.minEnergy), 0, sweptAge);

  // Kahan's summation, where the layer carries the error.
  const corrected = sub(dt, before.ageError);
  const slack = needsCompensatedAge(context) ? add(mul(before.age, 2e-7), AGE_SLACK) : AGE_SLACK;
  const { x, y, z } = moved;
  const age = apply("growOlder", { age: before.age, life, x, y, z, dt: corrected, slack }).result;
  const after: State = {
    ...before,
    ...moved,
    age,
    ageError: sub(sub(age, before.age), corrected),
    energy,
    frame: isAnimated(context) ? frameAt(context, { ...before, age }, slack) : 0,
    unstuck: choose(equal(fate, STICKS), 0, before.unstuck),
    ...asState(PREVIOUS, vectorOf(before, POSITION)),
  };

  const actions: Call[] = [];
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

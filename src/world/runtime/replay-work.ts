// Refuses a prewarm or a seek that would take minutes, before it begins where the file shows that it would.
import { MOST_REPLAY_WORK } from "../../format/limits.js";
import type { CheckedLayer } from "../../format/read.js";
import { rateOf } from "../../format/rules.js";
import { smallest } from "../../format/values.js";
import { COLLIDERS_PER_WORK, NEIGHBOUR_WORK, REPLAY_STEP, STEP_WORK } from "../../kernel/generated/abi.js";
import { isCrowd, longestStepOf } from "./crowds.js";

export const TOO_MUCH_WORK = `this would take more than ${MOST_REPLAY_WORK.toExponential()} particle steps. Ask for less time, or fewer particles.`;

/** The sum over time of the count at one birth a second: ∫ min(t, life) dt, from 0 to `seconds`. */
function poured(life: number, seconds: number): number {
  const count = Math.min(life, seconds);
  return count * (seconds - count / 2);
}

/** Whether anything but its age can end one of a layer's particles. */
export function mayDieEarly({ killWhen, energy, scripts, behaviors }: CheckedLayer): boolean {
  return (
    Boolean(killWhen || energy) ||
    scripts.length > 0 ||
    behaviors.some(
      (behavior) =>
        behavior.type === "collector" ||
        behavior.type === "edges" ||
        ("response" in behavior && behavior.response === "kill"),
    )
  );
}

/** A low estimate of the sum, over some seconds, of a layer's count. Expressions and early deaths count as nothing. */
function particleSeconds(layer: CheckedLayer, seconds: number, budget: number): number {
  const { emit, delay, duration = Infinity, loop, capacity = Infinity } = layer;
  if (mayDieEarly(layer)) return 0;
  const life = layer.life === "forever" ? Infinity : Math.max(smallest(layer.life), 0);
  const span = Math.max(seconds - delay, 0);
  const { start, overDuration } = rateOf(layer);
  const rate = overDuration ? 0 : Math.max(smallest(start), 0);
  const { total = Infinity } = emit;
  const pouring = Math.min(loop ? span : Math.min(span, duration), rate > 0 ? total / rate : span);
  const bursting = emit.bursts.reduce(
    (sum, { time, count }) =>
      sum + Math.max(smallest(count), 0) * (time < duration ? Math.min(life, Math.max(span - time, 0)) : 0),
    0,
  );
  return Math.min(
    rate * (poured(life, span) - poured(life, span - pouring)) + bursting,
    Math.min(capacity, budget) * Math.min(span, pouring + life),
    total > 0 ? total * Math.min(span, life) : 0,
  );
}

/** The particle steps that one step of one of a layer's particles counts as, at least. */
function workOfStep({ behaviors }: CheckedLayer, step: number): number {
  const colliders = behaviors.filter((behavior) => "shape" in behavior).length;
  const parts = Math.max(Math.floor(step / Math.min(...behaviors.map(longestStepOf))), 1);
  return (
    parts *
    (1 + Math.floor(colliders / COLLIDERS_PER_WORK) + NEIGHBOUR_WORK * behaviors.filter(isCrowd).length)
  );
}

export function isTooMuchWork(
  layers: readonly CheckedLayer[],
  seconds: number,
  fixedStep: number,
  budget: number,
): boolean {
  if (seconds === 0) return false;
  const isEndless = layers.some(
    ({ emit, duration, loop }) =>
      emit.total === undefined && (loop || (duration === undefined && emit.rate !== 0)),
  );
  const overhead = isEndless ? layers.length * STEP_WORK * seconds : 0;
  const step = fixedStep || REPLAY_STEP;
  const work = layers.reduce(
    (sum, layer) => sum + particleSeconds(layer, seconds, budget) * workOfStep(layer, step),
    overhead,
  );
  return work / step > MOST_REPLAY_WORK;
}

// When each layer gives birth, as the timeline draws it.
import { getAt, listOf, objectOf, type JsonObject } from "../document/json.js";
import { layersOf, parentsOf } from "../document/layers.js";
import { greatest } from "../schema/values.js";

/** Seconds of timeline for an effect that never ends. */
const ENDLESS = 10;
const LONGEST = 60;
const MOST_MARKS = 100;

export interface Span {
  start: number;
  /** Of births; Infinity if they go on for ever. */
  end: number;
  /** The longest life. */
  life: number;
  loops: boolean;
  /** Of one round of births; Infinity without a `duration`. */
  duration: number;
  /** Whether a rate or travel gives births, besides bursts. */
  flows: boolean;
  /** The layers whose events give births in this one. */
  parents: number[];
  /** `first` is false for a repeat. */
  bursts: { index: number; time: number; first: boolean }[];
}

const numberOr = (value: unknown, otherwise: number): number =>
  typeof value === "number" && value >= 0 ? value : otherwise;

export function spanOf(effect: JsonObject, index: number, until: number): Span {
  const layers = layersOf(effect);
  const layer = layers[index];
  const emit = objectOf(layer.emit);
  const start = numberOr(layer.delay, 0);
  const duration = numberOr(layer.duration, Infinity);
  const flows = Boolean(emit.rate || emit.perDistance);
  let last = start;
  const bursts = listOf(emit.bursts)
    .map(objectOf)
    .flatMap((burst, at) => {
      const [time, interval] = [start + numberOr(burst.time, 0), numberOr(burst.interval, 1) || 1];
      const cycles = burst.cycles === "forever" ? Infinity : numberOr(burst.cycles, 1);
      last = Math.max(last, time + (cycles - 1) * interval);
      const seen = Math.ceil((Math.min(until, start + duration) - time) / interval);
      const length = Math.max(1, Math.min(cycles, seen, MOST_MARKS));
      return Array.from({ length }, (_, cycle) => ({
        index: at,
        time: time + cycle * interval,
        first: cycle === 0,
      }));
    });
  // A steady rate has used up a total by then.
  const spent = start + (numberOr(emit.total, Infinity) / numberOr(emit.rate, 0) || 0);
  const end = flows || duration < Infinity ? start + duration : last;
  return {
    start,
    end: Math.min(end, spent),
    life: layer.life === "forever" ? Infinity : greatest(layer.life, effect.params, 1),
    loops: layer.loop === true && spent >= end,
    duration,
    flows,
    parents: parentsOf(layers, index),
    bursts,
  };
}

/** Seconds until the last particle of a sound effect is gone. */
export function lengthOf(effect: JsonObject): number {
  const spans = layersOf(effect).map((_, index) => spanOf(effect, index, 0));
  const ends: number[] = [];
  const endOf = (index: number): number => {
    const { end, loops, life, parents } = spans[index];
    return (ends[index] ??= Math.max(loops ? Infinity : end, ...parents.map(endOf)) + life);
  };
  const longest = Math.max(...spans.map((_, index) => endOf(index)));
  const settled = Math.max(...spans.map(({ start, life }) => start + (life < Infinity ? life : 0)));
  return Math.min(
    LONGEST,
    longest < Infinity ? Math.ceil(longest * 2 + 0.5) / 2 : Math.max(ENDLESS, Math.ceil(settled)),
  );
}

/** Whether there is nothing to see until the emitter moves. */
export function needsTravel(effect: JsonObject): boolean {
  const has = (key: string): boolean => layersOf(effect).some((layer) => getAt(layer, ["emit", key]));
  return has("perDistance") && !has("rate") && !has("bursts");
}

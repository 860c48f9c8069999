// Upper bounds on how long an effect goes on, from its file. An expression makes one unknown, which is NaN.
import type { CheckedEffect, CheckedLayer } from "../../format/read.js";
import { rateOf } from "../../format/rules.js";
import { largest } from "../../format/values.js";

export interface Lifetime {
  /** Seconds from the start to the last birth of its own. Infinity if there is no last. */
  births: number;
  /** From the start until its endless layers have begun and the others have had their last births. */
  opening: number;
  /** From a birth to the end of its last descendant and trail, without particles that live for ever. */
  particles: number;
  hasImmortals: boolean;
  /** Whether it gives birth and then ends by itself. */
  isOneShot: boolean;
}

function isFlowing(layer: CheckedLayer): boolean {
  return largest(rateOf(layer).start) > 0 || largest(layer.emit.perDistance) > 0;
}

function lastBirthOf(layer: CheckedLayer): number {
  const { emit, delay, duration = Infinity, loop } = layer;
  const bursts = emit.bursts.map(({ time, interval, cycles }) =>
    cycles === "forever" ? Infinity : time + interval * (cycles - 1),
  );
  const end = loop ? Infinity : Math.min(duration, isFlowing(layer) ? Infinity : Math.max(...bursts));
  return end === Infinity && emit.total !== undefined ? NaN : delay + end;
}

export function lifetimeOf({ layers, links, stepOrder }: CheckedEffect): Lifetime {
  const ends: number[] = [];
  for (const index of stepOrder) {
    const { life, trail } = layers[index];
    const own = life === "forever" ? 0 : largest(life);
    const parents = links.filter(({ child }) => child === index).map(({ parent }) => ends[parent]);
    ends[index] = Math.max(0, ...parents) + (own < Infinity ? own : NaN) + (trail?.duration ?? 0);
  }
  const sources = layers.filter((layer) => isFlowing(layer) || layer.emit.bursts.length > 0);
  const births = sources.map(lastBirthOf);
  const isEndless = births.includes(Infinity);
  const hasImmortals = layers.some(({ life }) => life === "forever");
  return {
    births: isEndless ? Infinity : Math.max(0, ...births),
    opening: Math.max(0, ...births.map((last, index) => (last < Infinity ? last : sources[index].delay))),
    particles: Math.max(...ends),
    hasImmortals,
    isOneShot: births.length > 0 && !isEndless && !hasImmortals,
  };
}

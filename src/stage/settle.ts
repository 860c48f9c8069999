// Plays a standing emitter to a moment that makes a good still, while the world stands still.
import { mayDieEarly } from "../world/runtime/replay-work.js";
import type { Row } from "../world/runtime/row.js";
import { LONGEST_SETTLING, settlingOf } from "../world/runtime/sleep.js";

/** Seconds, for particles that neither come nor go to find their places. */
const SHORTEST_SETTLING = 2;
/** Layers that come and go are looked for at this many moments, `SAMPLE_SECONDS` apart. */
const SAMPLES = 50;
const SAMPLE_SECONDS = 0.1;
/** Samples in a row with all layers that end the search. By then a burst has opened. */
const LONG_ENOUGH = 4;

export interface Moment {
  /** After the prewarm. */
  readonly seconds: number;
  /** How many layers have particles. */
  readonly layers: number;
}

/** The seconds after which an emitter is in its steady state. */
export function settlingTimeOf(row: Row): number {
  const { lifetime, checked } = row.system.effect;
  const isFixed = lifetime.births < Infinity && !checked.layers.some(mayDieEarly);
  const seconds = isFixed ? lifetime.opening + lifetime.particles : settlingOf(row, 0);
  // An expression makes a life unknown, which is NaN.
  return Math.min(Math.max(seconds || 0, SHORTEST_SETTLING), 2 * LONGEST_SETTLING);
}

function filledLayersOf(row: Row): number {
  return row.system.pools.filter((_, layer) => row.countIn(layer) > 0).length;
}

/** From the same seed, so that a small change of a setting is a small change of the image. */
function replayTo(row: Row, seconds: number): void {
  if (!row.isFresh || row.bursts > 0) row.replay(0, 0);
  row.fastForward(seconds);
}

/** Leaves it at the moment with the most layers, which is the `known` one if that has as many as before. */
export function settle(row: Row, known?: Moment): Moment {
  if (known) {
    replayTo(row, known.seconds);
    if (filledLayersOf(row) >= known.layers) return known;
  }
  const start = settlingTimeOf(row);
  const best = { layers: -1, run: 0, seconds: start };
  replayTo(row, start);
  for (let sample = 0, run = 0, before = -1; sample < SAMPLES; sample++) {
    if (sample > 0) row.fastForward(SAMPLE_SECONDS);
    const layers = filledLayersOf(row);
    const seconds = start + sample * SAMPLE_SECONDS;
    run = layers === before ? run + 1 : 1;
    before = layers;
    if (layers === row.system.pools.length && run === LONG_ENOUGH) return { seconds, layers };
    if (layers > best.layers || (layers === best.layers && run > best.run))
      Object.assign(best, { layers, run, seconds: seconds - (run >> 1) * SAMPLE_SECONDS });
  }
  replayTo(row, best.seconds);
  return best;
}

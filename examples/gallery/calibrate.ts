import type { EffectPlayer } from "./effect-player.js";

/** Milliseconds of a 60 Hz frame to fill, leaving the rest to the browser. */
const BUDGET = 12;
const LEAST_COUNT = 10_000;
const MOST_COUNT = 1_000_000;
const SAMPLES = 3;

function frameTime(player: EffectPlayer, count: number): number {
  player.setParams({ particles: count });
  player.restart();
  player.emitter.burst(count);
  const times = Array.from({ length: SAMPLES }, () => {
    const start = performance.now();
    player.advance(1 / 60);
    return performance.now() - start + player.timedDraw();
  });
  // The least is the work itself: the others include compiling shaders, or whatever else the machine did.
  return Math.min(...times);
}

/** Two significant digits. */
export function roundCount(count: number): number {
  return Number(count.toPrecision(2));
}

/** The largest count, up to `most`, whose frame fits the budget. `time` gives a frame's milliseconds. */
export function affordableCount(time: (count: number) => number, most: number): number {
  let count = LEAST_COUNT;
  for (;;) {
    // Fixed costs are scaled along with the rest, so the estimate errs on the low side.
    const growth = Math.min(BUDGET / time(count), 4);
    if (growth < 1.1 || count === most) return count;
    count = Math.min(roundCount(count * growth), most);
  }
}

/** Restarts a heavy scene at the count that the device draws smoothly. */
export function calibrate(player: EffectPlayer): void {
  // Without a GPU the bloom costs more than the particles, which are the point of such a scene.
  if (frameTime(player, LEAST_COUNT) > 2 * BUDGET) player.bloom.enabled = false;
  player.setParams({ particles: affordableCount((count) => frameTime(player, count), MOST_COUNT) });
  player.isCalibrated = true;
  player.restart();
}

import { createWorld, type Effect } from "sparkdrift";
import { layersOf } from "./layers.js";

const RATE = 60;
/** Seconds of play after the longest delay. */
const HORIZON = 60;
/** Milliseconds of real time, after which a heavy effect is judged by what it has shown so far. */
const PATIENCE = 5000;

/** Plays the effect, standing still and with its default params, and says in words how many particles it had. */
export async function describePeak(effect: Effect): Promise<string> {
  const world = await createWorld({ seed: 1 });
  try {
    const emitter = world.play(effect);
    const frames =
      RATE * (HORIZON + Math.round(Math.max(...layersOf(effect).map(([, { delay = 0 }]) => delay))));
    const deadline = performance.now() + PATIENCE;
    const peaks = [world.count];
    while (peaks.length <= frames && !emitter.finished && performance.now() < deadline) {
      world.update(1 / RATE);
      peaks.push(Math.max(peaks.at(-1)!, world.count));
    }
    const peak = peaks.at(-1)!;
    const seconds = Number(((peaks.length - 1) / RATE).toFixed(2));
    const words = `peak ${peak} ${peak === 1 ? "particle" : "particles"}`;
    if (peak === 0) return `${words}: none is born while the emitter is left alone`;
    if (emitter.finished) return `${words}, over after ${seconds} s`;
    const isRising = peak > 1.1 * peaks[Math.floor(peaks.length * 0.75)];
    return `${words} in the first ${seconds} s${isRising ? ", and still rising" : ""}`;
  } finally {
    world.dispose();
  }
}

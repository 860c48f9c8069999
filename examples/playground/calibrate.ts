import type { Frame } from "./orbit.js";
import { roundCount } from "./panel.js";
import type { Player } from "./player.js";

export const LEAST_COUNT = 2000;
const MOST_COUNT = 300_000;

/** Milliseconds of a 60 Hz frame to fill, leaving the rest to the browser. */
const BUDGET = 12;
const SAMPLES = 4;

function frameTime(player: Player, frame: Frame): number {
  while (player.warmUp());
  const times = Array.from({ length: SAMPLES }, () => player.advance(1 / 60, frame) + player.timedDraw());
  // The least is the work itself: the others include compiling shaders, or whatever else the machine did.
  return Math.min(...times);
}

/** Finds the look and the count that the device draws smoothly. The player must be at `LEAST_COUNT`. */
export async function calibrate(player: Player, frame: Frame): Promise<void> {
  const { display } = player;
  if (devicePixelRatio > 1 && frameTime(player, frame) > BUDGET) display.pixelRatio = 1;
  if (!display.glow || frameTime(player, frame) > BUDGET) player.change({ light: "plain" });

  for (;;) {
    await new Promise(requestAnimationFrame);
    const { count } = player.settings;
    // Fixed costs are scaled along with the rest, so the estimate errs on the low side.
    const growth = Math.min(BUDGET / frameTime(player, frame), 4, MOST_COUNT / count);
    if (growth < 1.1) return;
    player.change({ count: roundCount(count * growth) });
  }
}

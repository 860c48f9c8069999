import { createWorld } from "sparkdrift";
import { calibrate, LEAST_COUNT } from "./calibrate.js";
import { steer } from "./gestures.js";
import { Meter } from "./meter.js";
import { element, Panel, roundCount } from "./panel.js";
import { Player } from "./player.js";
import type { Settings } from "./scenes.js";

/** Degrees a second. */
const IDLE_TURN = 3;
/** After this many readings in a row under `SMOOTH_FPS`, a count that the page chose is halved. */
const SLOW_READINGS = 3;
const SMOOTH_FPS = 25;

async function main(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("view");
  const world = await createWorld({ seed: 1, maxParticles: 1_200_000 });
  const player = new Player(canvas, world, {
    scene: "fields",
    engine: "wasm",
    mode: "point",
    light: "glow",
    count: LEAST_COUNT,
  });
  const meter = new Meter();
  let automatic = true;
  let drifting = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let slowReadings = 0;
  let last: number | null = null;

  function change(settings: Partial<Settings>): void {
    player.change(settings);
    panel.showSettings(player.settings);
    meter.reset();
    last = null;
  }

  const panel = new Panel((settings) => {
    // A comparison needs the count to stay where it is.
    automatic = false;
    change(settings);
  });

  function read(): void {
    const reading = meter.take(player.count, player.timedDraw());
    panel.showReading(reading, player.settings.engine);
    slowReadings = reading.fps < SMOOTH_FPS ? slowReadings + 1 : 0;
    if (automatic && slowReadings >= SLOW_READINGS && player.settings.count > LEAST_COUNT) {
      slowReadings = 0;
      change({ count: Math.max(roundCount(player.settings.count / 2), LEAST_COUNT) });
    }
  }

  function tick(now: number): void {
    const seconds = (now - (last ?? now)) / 1000;
    // A frame that warms up is longer than the scene makes it, so it is not timed.
    last = player.warmUp() ? null : now;
    if (drifting) player.orbit.turn(-IDLE_TURN * seconds, 0);
    const simulate = player.advance(seconds, panel.frame());
    if (seconds > 0) meter.add(seconds, simulate);
    if (meter.due) read();
    else player.draw();
    requestAnimationFrame(tick);
  }

  steer(player.orbit, canvas);
  canvas.addEventListener("pointerdown", () => (drifting = false));
  canvas.addEventListener("webglcontextrestored", () => location.reload());
  document.addEventListener("visibilitychange", () => (last = null));

  await calibrate(player, panel.frame());
  if (!player.display.glow) panel.disableGlow();
  panel.showSettings(player.settings);
  element("notice").textContent = "";
  document.body.classList.add("ready");
  requestAnimationFrame(tick);
}

main().catch((error: unknown) => {
  element("notice").textContent = error instanceof Error ? error.message : String(error);
  console.error(error);
});

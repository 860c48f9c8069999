import createREGL from "regl";
import { createWorld } from "sparkdrift";
import { createRenderer } from "sparkdrift/regl";
import { createGlow, GLOW_EXTENSIONS } from "../playground/glow.js";
import { Orbit } from "../playground/orbit.js";
import drift from "./drift.json?raw";

/** Seconds played before the shutter opens, and for which it stays open. */
const LEAD = 7;
const SHUTTER = 0.1;
/** Enough that a fast spark leaves a line, and not a row of dots. */
const EXPOSURES = 32;
const GAIN = 3;

const canvas = document.querySelector("canvas");
if (!canvas) throw new Error("The page has no canvas.");
const regl = createREGL({
  canvas,
  attributes: { antialias: false, preserveDrawingBuffer: true },
  extensions: ["ANGLE_instanced_arrays", ...GLOW_EXTENSIONS],
});
const world = await createWorld({ seed: 1 });
const renderer = createRenderer(regl, world);

const camera = new Orbit();
camera.jumpTo({ target: [0.7, -0.7, 0], yaw: 0, pitch: 0, radius: 3.1 });
camera.update(0, canvas.width / canvas.height, { width: 1, height: 1 });

world.play(world.load(drift), { position: { x: -6.4, y: -0.3 } });
for (let frame = 0; frame < LEAD * 60; frame++) world.update(1 / 60);
createGlow(regl)(() => {
  for (let exposure = 0; exposure < EXPOSURES; exposure++) {
    world.update(SHUTTER / EXPOSURES);
    renderer.draw(camera);
  }
}, GAIN / EXPOSURES);
canvas.classList.add("developed");

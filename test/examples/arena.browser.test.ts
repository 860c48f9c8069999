import { expect, onTestFinished, test } from "vitest";
import { GamePlayer } from "../../examples/gallery/game-player.js";
import { arena } from "../../examples/scenes/arena.js";
import { Screenshot } from "../regl/scene.js";
import { addCanvas } from "../regl/staging.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The camera looks straight down from here, with a right angle of view, on a canvas of this many pixels. */
const [ALTITUDE, SIDE] = [20, 160];

const isTeal = ([r, g, b]) => g > 2 * r && b > 2 * r;
const isFiery = ([r, , b]) => r > 200 && r > b;

test("the arena draws its moving boxes and its fires where they are, also after a restart", async () => {
  const canvas = addCanvas(`width: ${SIDE}px; height: ${SIDE}px`);
  const player = await GamePlayer.open(canvas, { ...arena, bloom: false });
  const { stage } = player;
  onTestFinished(() => stage.dispose());
  stage.camera = { position: { y: ALTITUDE, z: 1e-3 }, fov: 90 };
  stage.lighting = { ambient: "white", sun: "black" };
  for (const part of arena.parts) player.setVisible(part, false);

  /** Gives the pixel at which a point on a circle is seen. */
  function capture() {
    stage.render();
    const image = new Screenshot(canvas.getContext("webgl"));
    return (radius, angle, y) => {
      const pixels = (radius * SIDE) / 2 / (ALTITUDE - y);
      return image.at(Math.floor(pixels * Math.cos(angle)), Math.floor(-pixels * Math.sin(angle)));
    };
  }
  /** The top of the third box, a cube of 1.2 that goes round a circle of radius 11 at a speed of 3. */
  const cube = (seconds) => [11, 3 * GOLDEN_ANGLE + (3 * seconds) / 11, 1.2];
  /** The flames of the campfires nearest the middle, which are every tenth emitter and have a speed of 0.3. */
  const fires = (seconds) =>
    [0, 10, 20].map((index) => {
      const radius = 30 * Math.sqrt((index + 3) / 300);
      return [radius, index * GOLDEN_ANGLE + (0.3 * seconds) / radius, 0.5];
    });

  for (let step = 0; step < 6; step++) player.advance(0.1);
  let at = capture();
  expect([0, 0.6].map((seconds) => isTeal(at(...cube(seconds))))).toEqual([false, true]);
  expect(fires(0.6).map((fire) => isFiery(at(...fire)))).toEqual([false, false, false]);

  player.restart();
  player.setVisible("Campfire", true);
  player.advance(0.01);
  at = capture();
  expect([0, 0.6].map((seconds) => isTeal(at(...cube(seconds))))).toEqual([true, false]);
  expect(fires(0).map((fire) => isFiery(at(...fire)))).toEqual([true, true, true]);
});

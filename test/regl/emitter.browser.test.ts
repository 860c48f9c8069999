// An emitter's properties, as the regl renderer draws them.
import { describe, expect, test } from "vitest";
import { dot, openRegl, worldOf } from "../drawing/hosts.js";
import { cells, expectPixel } from "./scene.js";

/** Each is white, and after a second covers x from 4 to 20 and y within 4 of its emitter. */
const FORMS = {
  sprite: dot({ shape: { position: { x: 12 } }, size: 16 }),
  trail: dot({
    shape: { position: { x: -12 } },
    velocity: { x: 32 },
    render: { mode: "none" },
    trail: { duration: 0.5, width: 1, alpha: 1, texture: "square" },
  }),
};

/** Two emitters of one effect, 16 above and below the middle, after a second. */
async function playPair(effect) {
  const world = await worldOf();
  const { view, draw } = openRegl(world);
  await view.textures.set("across", cells(["#f00", "#00f"], 2, 16, 32));
  await view.textures.set("along", cells(["#f00", "#00f"], 1, 32, 16));
  const upper = world.play(effect, { position: { y: 16 } });
  world.play(effect, { position: { y: -16 } });
  const run = () => Array.from({ length: 20 }, () => world.update(0.05));
  return { upper, run, draw };
}

const [WHITE, BLACK, RED, BLUE] = [
  [255, 255, 255],
  [0, 0, 0],
  [255, 0, 0],
  [0, 0, 255],
];

describe.each(Object.entries(FORMS))("a %s", (form, effect) => {
  test("shows its emitter's alpha, tint and visibility at once, and its neighbour's does not", async () => {
    const { upper, run, draw } = await playPair(effect);
    run();
    for (const [properties, expected] of [
      [{}, WHITE],
      [{ alpha: 0.4 }, [0.4 * 255, 0.4 * 255, 0.4 * 255]],
      [{ tint: "rgb(250 100 0)" }, [0.4 * 250, 0.4 * 100, 0]],
      [{ visible: false }, BLACK],
      [{ visible: true, alpha: 1 }, [250, 100, 0]],
      [{ tint: "white" }, WHITE],
    ]) {
      Object.assign(upper, properties);
      const image = draw();
      expectPixel(image.at(12, 16), expected);
      expectPixel(image.at(12, -16), WHITE);
    }
  });

  test("is on the other side of a mirrored emitter, with its texture flipped", async () => {
    // Red is the left of a sprite's texture, and the top of a trail's, which is at its head.
    const [near, far, textured] =
      form === "sprite"
        ? [RED, BLUE, { ...effect, sprite: { texture: "across" } }]
        : [BLUE, RED, { ...effect, trail: { ...effect.trail, texture: "along" } }];
    const { upper, run, draw } = await playPair(textured);
    upper.setScale({ x: -1 });
    run();
    const image = draw();
    expectPixel(image.at(7, -16), near);
    expectPixel(image.at(16, -16), far);
    expectPixel(image.at(-8, 16), near);
    expectPixel(image.at(-17, 16), far);
    expectPixel(image.at(16, 16), BLACK);
    expect(image.measure(0).x).toBeCloseTo(0, 1);
  });
});

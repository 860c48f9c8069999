// Scaled meshes and the open surfaces, in each renderer.
import { describe, expect, test } from "vitest";
import { cells, expectPixel } from "../regl/scene.js";
import { dot, BACK_ENDS, worldOf } from "./hosts.js";

const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const mesh = (render, layer = {}) =>
  dot({ size: 48, render: { mode: "mesh", lit: false, ...render }, ...layer });

describe.each(BACK_ENDS)("%s", (_, open) => {
  async function picture(effect) {
    const { view, draw } = await open(await worldOf(effect));
    await view.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16));
    return draw();
  }

  test("a cone that is aligned to its velocity has its base behind", async () => {
    const render = { mesh: "cone", align: "velocity", scale: { x: 0.5, z: 0.5 } };
    const { sum, x } = (await picture(mesh(render, { velocity: { x: -0.01 }, sprite: {} }))).measure();
    // A triangle's centroid is a third of the way from its base.
    expect(Math.abs(sum - (48 * 24) / 2)).toBeLessThan(10);
    expect(x).toBeCloseTo(8, 0);
  });

  test("a mesh draws with every value varying, a scale and softness", async () => {
    const wobble = (value) => [value, value * 1.0001];
    const render = {
      scale: { x: wobble(0.5), y: wobble(0.25), z: wobble(1) },
      turn: { y: wobble(90) },
      blend: "alpha",
      softness: 1,
    };
    const layer = {
      life: [900, 901],
      color: { start: ["#ffffff", "#fefefe"], overLife: ["#fff", "#000"] },
      alpha: [0.999, 1],
    };
    expect(Math.abs((await picture(mesh(render, layer))).measure().sum - 48 * 12)).toBeLessThan(5);
  });

  test("a normal is scaled by the inverse of the scale", async () => {
    const slope = { positions: [0, 0, 0, 1, 0, -1, 0, 1, 0] };
    const image = await picture(mesh({ mesh: slope, lit: true, scale: { x: 0.4, z: 0.3 } }));
    // (1 / 0.4, 0, 1 / 0.3) is along (0.6, 0, 0.8), under the default light.
    const light = 255 * (0.4 + 0.7 * (0.36 * 0.6 + 0.48 * 0.8));
    expectPixel(image.at(4, 4), [light, light, light]);
  });

  test.each([90, -90])("a ring has u around and v outward, from either side (%i)", async (x) => {
    const image = await picture(mesh({ mesh: "ring", turn: { x } }, { sprite: { texture: "quarters" } }));
    [RED, BLUE, BLACK, WHITE, GREEN].forEach((color, index) =>
      expectPixel(image.at([-22, -15, 0, 14, 21][index], 0), color),
    );
  });

  test("an arc is the half of a ring toward +z", async () => {
    const { sum, y } = (await picture(mesh({ mesh: "arc", turn: { x: 90 } }))).measure();
    expect(Math.abs(sum - (Math.PI * (24 ** 2 - 12 ** 2)) / 2)).toBeLessThan(10);
    expect(y).toBeCloseTo((-4 * (24 ** 3 - 12 ** 3)) / (3 * Math.PI * (24 ** 2 - 12 ** 2)), 0);
  });

  test.each([{}, { onPixel: ["g = t"] }])(
    "a blended cylinder shows both its walls, with the soft shape's profile along its height: %j",
    async (material) => {
      const image = await picture(
        mesh({ mesh: "cylinder", blend: "additive" }, { sprite: {}, alpha: 0.4, ...material }),
      );
      for (const y of [-20, 0, 11])
        expectPixel(image.at(5, y), [2 * 0.4 * 255 * (1 - ((y + 0.5) / 24) ** 2) ** 3]);
    },
  );
});

import { describe, expect, test } from "vitest";
import { meshOf } from "../../src/world/draw/meshes.js";
import {
  batch,
  expectPixel,
  FROM_ABOVE,
  IDENTITY,
  MODES,
  openPainter,
  ORTHOGRAPHIC,
  PERSPECTIVE,
  ribbon,
  type Screenshot,
} from "./scene.js";

const STRETCHED = { mode: "stretched", axis: "velocity", stretch: 0.5 };
const FLAT = { mode: "flat", axis: "normal" };
const HEADING = { mode: "flat", axis: "heading" };
const UPRIGHT = { axis: "up" };
const CUBE = { mode: "mesh", axis: "turn", mesh: meshOf("cube"), blend: "opaque" };
const QUARTERS = { texture: "quarters" };
/** One face, so that culling the wrong side leaves nothing. */
const FRONT = { vertices: CUBE.mesh.vertices.slice(4 * 48, 5 * 48), isTextured: true };

/** Where the top left and top right quarters of the image are. */
function expectTop(image: Screenshot, [leftX, leftY]: number[], [rightX, rightY]: number[]) {
  expectPixel(image.at(leftX, leftY), [255, 0, 0]);
  expectPixel(image.at(rightX, rightY), [0, 255, 0]);
}

describe.each(MODES)("%s", (mode) => {
  test("aspect multiplies the height, and an ellipse has the area πab and turns", () => {
    const image = openPainter().draw(
      batch({ size: 10, rotation: [90] }, { mode, aspect: 4, texture: "circle" }),
    );
    expect(image.measure()).toMatchObject({ width: 40, height: 10 });
    expect(image.measure().sum / (Math.PI * 5 * 20)).toBeCloseTo(1, 1);
  });

  test("the pivot lies on the particle, and the image turns about it", () => {
    const { draw } = openPainter();
    const style = { mode, aspect: 2, pivot: { x: 0, y: -0.5 } };
    expect(draw(batch({ size: 10 }, style)).measure()).toMatchObject({ x: 0, y: 10 });
    const { x, y } = draw(batch({ size: 10, rotation: 90 }, style)).measure();
    expectPixel([x * 10, y * 10], [-100, 0]);
  });
});

describe("stretched", () => {
  test("its length is height + stretch × speed, about its place, and its top leads", () => {
    const { draw } = openPainter();
    const values = { size: 8, ux: [48], rotation: 30 };
    expect(draw(batch(values, STRETCHED)).measure()).toEqual({ sum: 256, x: 0, y: 0, width: 32, height: 8 });
    expectTop(draw(batch(values, { ...STRETCHED, ...QUARTERS })), [8, 2], [8, -3]);
  });

  test("at rest, or flying straight at the eye, it is a dot", () => {
    const { draw } = openPainter();
    expect(draw(batch({ size: 8 }, STRETCHED)).measure().sum).toBe(64);
    expect(draw(batch({ size: 8, uz: 40 }, STRETCHED)).measure().sum).toBe(64);
    expect(draw(batch({ size: 8, uz: 4 }, STRETCHED), PERSPECTIVE).measure()).toMatchObject({
      width: 8,
      height: 8,
    });
  });

  test("off the middle of the view, flying along z streaks outward", () => {
    const image = openPainter().draw(batch({ x: 12, size: 2, uz: 32 }, STRETCHED), PERSPECTIVE);
    // Its ends are at x = 12 ± 1 and z = ±8.
    expect(Math.abs(image.measure().width - ((13 * 32) / 24 - (11 * 32) / 40))).toBeLessThan(1);
  });

  test("a streak thinner than a pixel gives the same light at every place and angle", () => {
    const { draw } = openPainter();
    for (let step = 0; step < 8; step++) {
      const values = { x: step / 8, size: 0.3, ux: 60 * Math.cos(step), uy: 60 * Math.sin(step) };
      expect(draw(batch(values, STRETCHED)).measure().sum / (0.3 * 30.3)).toBeCloseTo(1, 1);
    }
  });

  test("a thin soft streak still fades toward its ends", () => {
    const image = openPainter().draw(batch({ y: 0.5, size: 1, ux: 78 }, { ...STRETCHED, texture: "soft" }));
    // The mean of (1 − t² − s²)³ over s is 16/35 · (1 − t²)^3.5.
    for (const x of [0, 10, 18])
      expectPixel(image.at(x, 0), [((255 * 16) / 35) * (1 - ((x + 0.5) / 20) ** 2) ** 3.5]);
  });
});

describe("flat", () => {
  test("it is foreshortened by the cosine, seen from both sides, and gone edge on", () => {
    const { draw } = openPainter();
    for (const uz of [1, -1]) {
      expect(draw(batch({ size: 20, ux: Math.sqrt(3), uz }, FLAT)).measure().sum).toBeCloseTo(200, 0);
    }
    expect(draw(batch({ size: 20, ux: 1 }, FLAT)).measure().sum).toBe(0);
  });

  test("its top is toward +y, or −z if it lies level, and rotation turns it about the normal", () => {
    const { draw } = openPainter();
    const style = { ...FLAT, ...QUARTERS };
    expectTop(draw(batch({ size: 32, uz: 3 }, style)), [-8, 8], [8, 8]);
    expectTop(draw(batch({ size: 32, uy: 1 }, style), { view: FROM_ABOVE }), [-8, 8], [8, 8]);
    expectTop(draw(batch({ size: 32, uz: 1, rotation: 90 }, style)), [-8, -8], [-8, 8]);
  });

  test("a floor that passes behind the eye has a smooth far edge where perspective puts it", () => {
    // 8 below the eye and 100 away, the edge is 32 × 8 / 100 = 2.56 pixels under the horizon.
    const image = openPainter().draw(batch({ y: -8, z: 32, size: 200, uy: 1 }, FLAT), PERSPECTIVE);
    expect(image.at(0, -2)[0]).toBe(0);
    expect(Math.abs(image.at(0, -3)[0] / 255 - 0.44)).toBeLessThan(0.03);
    for (const y of [-4, -32]) expectPixel(image.at(0, y), [255]);
  });

  test("with no normal it lies level and heads along its velocity, in three dimensions or two", () => {
    const { draw } = openPainter();
    const style = { ...HEADING, ...QUARTERS };
    expectTop(draw(batch({ size: 32, ux: [5] }, style), { view: FROM_ABOVE }), [8, 8], [8, -8]);
    expectTop(draw(batch({ size: 32, ux: [5] }, { ...style, level: "z" })), [8, 8], [8, -8]);
    expectTop(draw(batch({ size: 32 }, style), { view: FROM_ABOVE }), [-8, 8], [8, 8]);
  });
});

test("a billboard with a locked up turns to the camera about it alone", () => {
  const { draw } = openPainter();
  const fromTheSide = [0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 1];
  const tree = batch({ size: 32, uy: 1 }, { ...UPRIGHT, ...QUARTERS });
  expectTop(draw(tree, { view: fromTheSide }), [-8, 8], [8, 8]);
  expect(draw(tree, { view: FROM_ABOVE }).measure().sum).toBe(0);
  const leaning = batch({ size: 20, uy: 1, uz: Math.sqrt(3) }, UPRIGHT);
  expect(draw(leaning).measure()).toMatchObject({ width: 20, height: 10 });
});

describe("mesh", () => {
  test("a cube turns about its axis, and aspect stretches it", () => {
    const { draw } = openPainter();
    expect(draw(batch({ size: 20 }, { ...CUBE, aspect: 2 })).measure().sum).toBe(800);
    const turned = draw(batch({ size: 20, rotation: [45], uy: [3] }, CUBE));
    expect(turned.measure()).toMatchObject({ width: 28, height: 20 });
  });

  test("its texture is upright and turns counter-clockwise, and a built-in shape cuts nothing out", () => {
    const { draw } = openPainter();
    expectTop(draw(batch({ size: 32, uz: 1 }, { ...CUBE, ...QUARTERS })), [-8, 8], [8, 8]);
    expectTop(draw(batch({ size: 32, uz: 1, rotation: 90 }, { ...CUBE, ...QUARTERS })), [-8, -8], [-8, 8]);
    expect(draw(batch({ size: 20 }, { ...CUBE, texture: "soft" })).measure().sum).toBe(400);
  });

  test("back faces are left out only when it is opaque", () => {
    const { draw } = openPainter();
    const mesh = meshOf({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
    const away = { size: 20, uy: 1, rotation: 180 };
    expectPixel(draw(batch(away, { ...CUBE, mesh })).at(-4, 4), [0]);
    expectPixel(draw(batch(away, { ...CUBE, mesh, blend: "alpha", ...QUARTERS })).at(-4, 4), [255, 255, 255]);
  });
});

describe.each([
  ["billboard", (style) => batch({ size: 16, x: 3, y: 5, rotation: 30 }, style)],
  ["point", (style) => batch({ size: 16, x: 3, y: 5, rotation: 30 }, { ...style, mode: "point" })],
  ["stretched", (style) => batch({ size: 12, x: 3, y: 5, ux: 9, uy: 12 }, { ...style, ...STRETCHED })],
  ["flat", (style) => batch({ size: 16, x: 3, y: 5, uz: 1, rotation: 30 }, { ...style, ...FLAT })],
  [
    "mesh",
    (style) => batch({ size: 16, x: 3, y: 5, uz: 1, rotation: 30 }, { ...style, ...CUBE, mesh: FRONT }),
  ],
  [
    "ribbon",
    (style) =>
      ribbon(
        [
          [
            [0, 12],
            [0, 0],
            [0, -6],
          ],
        ],
        12,
        style,
      ),
  ],
] as [string, (style: object) => ReturnType<typeof batch>][])("a %s", (_, make) => {
  test("is mirrored and squeezed with the world, by the view or by the projection", () => {
    const { draw } = openPainter();
    const particles = make(QUARTERS);
    const plain = draw(particles);
    for (const [scaleX, scaleY] of [
      [1, -1],
      [-1, 1],
      [2, -1.5],
    ]) {
      const scaled = (matrix: number[]) => matrix.map((value, at) => value * ([scaleX, scaleY][at % 4] ?? 1));
      for (const frame of [{ view: scaled(IDENTITY) }, { projection: scaled(ORTHOGRAPHIC) }]) {
        const image = draw(particles, frame);
        for (const channel of [0, 1]) {
          const [before, after] = [plain.measure(channel), image.measure(channel)];
          expect(after.sum / before.sum / Math.abs(scaleX * scaleY)).toBeCloseTo(1, 1);
          expect(Math.hypot(after.x - before.x * scaleX, after.y - before.y * scaleY)).toBeLessThan(0.3);
        }
      }
    }
  });
});

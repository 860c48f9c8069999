// A negative size mirrors a particle in its own x axis.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DISTORTION_RANGE } from "../../src/drawing/frame.js";
import { instanceVertexCount } from "../../src/drawing/instance-vertices.js";
import { meshOf } from "../../src/world/draw/meshes.js";
import { batch, cells, expectPixel, openPainter, ribbon } from "../regl/scene.js";
import { dot, facing, FACING_FORMS, openBatches, openPixi, BACK_ENDS, worldOf } from "./hosts.js";

const FORMS = Object.keys(FACING_FORMS);
const SPRITES = FORMS.filter((form) => form !== "mesh");
const QUARTERS = { texture: "quarters" };
const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];

/** One triangle, to the right of the origin and above it, whose normal is (1, 0, 1) / √2. */
const SLOPE = meshOf({ positions: [0, 0, 0, 1, 0, -1, 0, 1, 0] });

/** The default light on a surface with this normal. */
const daylight = (x: number, y: number, z: number) => 255 * (0.4 + 0.7 * (0.36 * x + 0.8 * y + 0.48 * z));

describe.each(BACK_ENDS)("%s", (_, open) => {
  test.each(FORMS)("a %s's texture is flipped left to right, beside one that is not", async (form) => {
    const { draw } = await openBatches(open);
    const image = draw(facing(form, { x: [-16, 16], size: [24, -24] }, { ...QUARTERS, aspect: 2 }));
    for (const [x, side] of [
      [-16, 1],
      [16, -1],
    ]) {
      expectPixel(image.at(x - 6 * side, 20), RED);
      expectPixel(image.at(x + 6 * side, 20), GREEN);
      expectPixel(image.at(x - 6 * side, -20), BLUE);
      expectPixel(image.at(x, 25), BLACK);
    }
  });

  test.each(FORMS.filter((form) => form !== "stretched"))(
    "a %s is mirrored first, and then rotated counter-clockwise",
    async (form) => {
      const { draw } = await openBatches(open);
      const image = draw(facing(form, { size: -32, rotation: 90 }, QUARTERS));
      // Red goes from (−8, 8) to (8, 8) in the mirror, and a quarter turn takes that to (−8, 8).
      expectPixel(image.at(-8, 8), RED);
      expectPixel(image.at(-8, -8), GREEN);
      expectPixel(image.at(8, 8), BLUE);
    },
  );

  test.each(SPRITES)(
    "a %s's pivot is mirrored in x alone, and its height is |size| × aspect",
    async (form) => {
      const { draw } = await openBatches(open);
      const style = { pivot: { x: -0.5, y: -0.25 }, aspect: 2 };
      expect(draw(facing(form, { size: [-8] }, style)).measure()).toEqual({
        x: -4,
        y: 4,
        width: 8,
        height: 16,
        sum: 128,
      });
    },
  );

  test.each(SPRITES)("a lit %s is still lit from the side of the sun", async (form) => {
    const { draw } = await openBatches(open);
    const image = draw(facing(form, { size: -32 }, { lit: true, blend: "opaque" }));
    const isFlat = form === "flat" || form === "heading";
    for (const column of [-8, 8]) {
      const [x, y] = isFlat ? [0, 0] : [(column + 0.5) / 16, 0.5 / 16];
      expectPixel(image.at(column, 0), [daylight(x, y, Math.sqrt(1 - x * x - y * y))]);
    }
  });

  test.each(["opaque", "alpha"])(
    "a mesh's vertices and normals are mirrored, with the blend %s",
    async (blend) => {
      const { draw } = await openBatches(open);
      const image = draw(facing("mesh", { size: [20, -20] }, { mesh: SLOPE, lit: true, blend }));
      expectPixel(image.at(4, 4), [daylight(Math.SQRT1_2, 0, Math.SQRT1_2)]);
      expectPixel(image.at(-5, 4), [daylight(-Math.SQRT1_2, 0, Math.SQRT1_2)]);
    },
  );

  test("a mirrored mesh is drawn once, and its back is culled if it is opaque", async () => {
    const { draw } = await openBatches(open);
    const back = { size: -20, uy: 1, uz: 0, rotation: 180, a: 0.5 };
    expect(draw(facing("mesh", back, { mesh: SLOPE })).measure().sum).toBe(0);
    const blended = draw(facing("mesh", back, { mesh: SLOPE, blend: "additive" }));
    expectPixel(blended.at(4, 4), [128]);
    expectPixel(blended.at(-5, 4), [0]);
  });

  test("a size of 0, or a size curve below 0, draws nothing", async () => {
    const { draw } = await openBatches(open);
    const sizeCurve = Float32Array.of(-1, -1);
    const unseen = ["billboard", "flat", "mesh"].flatMap((form) => [
      facing(form, { size: [0, -0] }),
      facing(form, { size: [8, -8] }, { sizeCurve }),
    ]);
    expect(draw(...unseen).measure().sum).toBe(0);
  });

  test("a ribbon is not mirrored", async () => {
    const { draw } = await openBatches(open);
    const points = [20, -20].map((y) => [0, y]);
    const strip = ribbon([points], 20, QUARTERS);
    strip.attributes.size = -1;
    expectPixel(draw(strip).at(-5, 10), RED);
    expect(draw(ribbon([points], -20)).measure().sum).toBe(0);
  });
});

describe("techniques", () => {
  const decode = (pixel: number[]) => pixel.slice(0, 3).map((value) => value / 127.5 - 1);
  const near = (...vector: number[]) => vector.map((part) => expect.closeTo(part, 1.5));

  test.each(SPRITES)("a mirrored %s's normals face the eye, and a round one's point outward", (form) => {
    const image = openPainter().draw(facing(form, { size: -32 }, { blend: "opaque" }), {
      technique: "normals",
    });
    const [x, y] = form === "flat" || form === "heading" ? [0, 0] : [8.5 / 16, 0.5 / 16];
    expect(decode(image.at(8, 0))).toEqual(near(x, y, Math.sqrt(1 - x * x - y * y)));
  });

  test("a mirrored mesh's normals are mirrored", () => {
    const image = openPainter().draw(facing("mesh", { size: -20 }, { mesh: SLOPE }), {
      technique: "normals",
    });
    expect(decode(image.at(-5, 4))).toEqual(near(-Math.SQRT1_2, 0, Math.SQRT1_2));
  });

  /** In pixels, to the right. */
  function shiftAt(particles, x: number, y: number) {
    const { textures, draw } = openPainter();
    textures.set("left half", cells(["#fff", "#0000"], 2, 16, 32));
    const [r, , b] = draw(particles, { technique: "distortion" }, [0, 0, 0, 0]).at(x, y);
    return ((r - b) / 255) * DISTORTION_RANGE * 64;
  }

  test.each(SPRITES)("a mirrored %s distorts outward, where its mirrored texture covers", (form) => {
    const lens = facing(form, { size: -32 }, { texture: "left half", distortion: 0.1 });
    expect(shiftAt(lens, 14, 0)).toBeCloseTo(3.2, 0);
    expect(shiftAt(lens, -15, 0)).toBe(0);
  });

  test("a mirrored mesh distorts along its mirrored normals", () => {
    const lens = facing("mesh", { size: -32 }, { mesh: SLOPE, distortion: 0.1 });
    // The push at a distance d from the centre is d / √(d² + 0.2²), and a mesh has d = 1.
    expect(shiftAt(lens, -5, 4)).toBeCloseTo((-3.2 * Math.SQRT1_2) / Math.hypot(1, 0.2), 1);
  });
});

test("a mesh's vertices are doubled only while its effect has mirrored particles", async () => {
  const { regl, paint } = openPainter();
  const drawCall = vi.spyOn(regl._gl.getExtension("ANGLE_instanced_arrays"), "drawArraysInstancedANGLE");
  onTestFinished(() => drawCall.mockRestore());
  const cubes = dot({ size: [4, 8], render: { mode: "mesh", mesh: "cube" } });
  const world = await worldOf(cubes);
  paint(world.batches());
  const mirrored = world.play(cubes, { scale: { x: -1 } });
  world.update(0.01);
  paint(world.batches());
  mirrored.kill();
  // The kernel takes a need back at its next review, within 64 steps.
  for (let step = 0; step < 65; step++) world.update(0.01);
  paint(world.batches());
  expect(drawCall.mock.calls.map(([, , vertices]) => vertices)).toEqual([36, 72, 36]);
});

test("counting a mesh's vertices reads no particle's size", () => {
  const cubes = facing("mesh", { x: [-16, 16], size: [8, -8] });
  const { size } = cubes.attributes;
  const reads = [];
  cubes.attributes.size = new Proxy(size, { get: (column, key) => (reads.push(key), column[key]) });
  expect([instanceVertexCount(cubes), reads]).toEqual([72, []]);
});

test("Pixi's bounds hold a mirrored particle", async () => {
  const { view } = await openPixi({ batches: () => [batch({ x: [10], size: [-8] })] });
  const reach = 4 * Math.SQRT2;
  expect(view.getLocalBounds()).toMatchObject({
    minX: expect.closeTo(10 - reach),
    maxX: expect.closeTo(10 + reach),
  });
});

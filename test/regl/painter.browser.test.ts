import { afterEach, expect, test, vi } from "vitest";
import { slicesOf } from "../../src/drawing/slices.js";
import fields from "../../bench/scenes/fields.json";
import fountain from "../../bench/scenes/fountain.json";
import { plainFrame } from "../../src/drawing/frame.js";
import { createWorld, type Effect } from "../../src/index.js";
import { batch, expectPixel, IDENTITY, openPainter, ORTHOGRAPHIC, PERSPECTIVE } from "./scene.js";

afterEach(() => void vi.restoreAllMocks());

const GLASS = {
  emit: { bursts: [{ count: 1 }] },
  params: { tint: "#ffffff", lasts: 10 },
  life: "lasts",
  speed: 0,
  size: 8,
  color: "tint",
  alpha: 0.5,
  sprite: { texture: "square" },
  render: { sort: true },
};

test("sorted, the nearer of two particles is on top from either side", async () => {
  const world = await createWorld();
  world.play(GLASS, { position: { z: 1 }, params: { tint: "#ff0000" } });
  world.play(GLASS, { position: { z: -1 }, params: { tint: "#0000ff" } });
  world.update(1 / 60);
  const { draw } = openPainter();
  const behind = { ...PERSPECTIVE, view: [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, -32, 1] };
  expect(world.batches(PERSPECTIVE)).toHaveLength(1);
  expectPixel(draw(world.batches(PERSPECTIVE), PERSPECTIVE).at(0, 0), [128, 0, 64]);
  expectPixel(draw(world.batches(behind), behind).at(0, 0), [64, 0, 128]);
});

test.each([true, false])(
  "with sort %s, a third particle's death changes nothing at equal depth",
  async (sort) => {
    const world = await createWorld();
    const effect = { ...GLASS, render: { sort } };
    world.play(effect, { position: { x: 20 }, params: { lasts: 0.1 } });
    for (const tint of ["#0000ff", "#ff0000"]) world.play(effect, { params: { tint } });
    const { draw } = openPainter();
    for (const count of [3, 2]) {
      world.update(0.07);
      const batches = world.batches(PERSPECTIVE);
      expect(batches[0].count).toBe(count);
      expectPixel(draw(batches, PERSPECTIVE).at(0, 0), [128, 0, 64]);
    }
  },
);

test.each(["alpha", "additive"])(
  "white at alpha 0.5 is 128 on black with %s, in every form",
  async (blend) => {
    const { draw } = openPainter();
    for (const mode of ["billboard", "point", "stretched", "flat"]) {
      const world = await createWorld();
      world.play({ ...GLASS, render: { mode, blend, ...(mode === "flat" && { axis: { z: 1 } }) } } as Effect);
      world.update(1 / 60);
      expectPixel(draw(world.batches()).at(0, 0), [128, 128, 128]);
    }
  },
);

test.each([
  ["fountain", fountain],
  ["fields", fields],
])("the %s scene uploads at most 32 bytes a particle", async (_, scene) => {
  const world = await createWorld();
  world.play({ ...scene, emit: { bursts: [{ count: 2000 }] } } as Effect);
  world.update(1 / 60);
  const { regl, paint } = openPainter();
  const upload = vi.spyOn(regl._gl, "bufferSubData");
  paint(world.batches());
  const bytes = upload.mock.calls.reduce((sum, call) => sum + call[2].byteLength, 0);
  expect(bytes / 2000).toBeGreaterThanOrEqual(12);
  expect(bytes / 2000).toBeLessThanOrEqual(32);
});

test("a frame uploads once however often it is drawn, and nothing of what it skips", () => {
  const { regl, painter } = openPainter();
  const frame = plainFrame({ view: IDENTITY, projection: ORTHOGRAPHIC });
  const batches = [
    batch({ x: [0] }, { blend: "opaque" }),
    batch({ x: [0] }, { distortion: 1 }),
    { ...batch({ x: [0] }), visible: false },
  ];
  const upload = vi.spyOn(regl._gl, "bufferSubData");
  for (const frames of [1, 2]) {
    painter.begin(batches);
    for (const technique of ["normals", "color", "color"])
      painter.draw(slicesOf({}, batches), { ...frame, technique });
    expect(upload).toHaveBeenCalledTimes(frames);
  }
});

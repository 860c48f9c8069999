import { describe, expect, test } from "vitest";
import { burstOf, expectNear, expectUniform, mean, newborn, play, RATES, share } from "../playing.js";

/** What a renderer makes of a batch, by the contract of `DrawBatch`. */
function drawn({ count, attributes, sizeCurve, colorCurve }) {
  const column = (name) => Array.from({ length: count }, (_, i) => attributes[name][i] ?? attributes[name]);
  const curved = (name, curve, width, part) =>
    column(name).map((value, i) => {
      if (!curve) return value;
      const at = (column("age")[i] / column("life")[i]) * (curve.length / width - 1);
      const [low, high] = [Math.floor(at), Math.ceil(at)].map((index) => curve[index * width + part]);
      return value * (low + (high - low) * (at % 1));
    });
  return {
    ...Object.fromEntries(["x", "y", "z", "rotation", "frame"].map((name) => [name, column(name)])),
    ...Object.fromEntries([..."rgba"].map((name, part) => [name, curved(name, colorCurve, 4, part)])),
    size: curved("size", sizeCurve, 1, 0),
  };
}

const stream = {
  emit: { rate: 20 },
  life: 2,
  velocity: { x: 1 },
  acceleration: { x: 2 },
  energy: { start: 8, decay: 2 },
};

describe.each([
  ["size", { size: { start: 2, end: 6, overLife: [1, 0.5] } }, (t) => (2 + 4 * t) * (1 - t / 2)],
  [
    "size",
    {
      size: {
        overLife: [
          [0.25, 1],
          [0.75, 3],
        ],
      },
    },
    (t) => 1 + 4 * Math.min(Math.max(t - 0.25, 0), 0.5),
  ],
  [
    "size",
    { size: { start: 2, overSpeed: { range: [2, 4], curve: [1, 2] } } },
    (t) => 2 + Math.min(Math.max(4 * t - 1, 0), 2),
  ],
  [
    "a",
    {
      alpha: {
        overLife: [
          [0.6, 1],
          [1, 0],
        ],
      },
    },
    (t) => Math.min((1 - t) / 0.4, 1),
  ],
  [
    "a",
    {
      alpha: {
        overLife: [
          [0.5, 1],
          [0.5, 0.2],
        ],
      },
    },
    (t) => (t < 0.5 ? 1 : 0.2),
  ],
  ["a", { alpha: { start: 0.5, overEnergy: { range: [0, 8], curve: [0, 1] } } }, (t) => 0.5 * (1 - t / 2)],
  [
    "a",
    { alpha: { end: 0 }, color: { start: "#fff3", overLife: ["#fff", "#fff0"] } },
    (t) => 0.2 * (1 - t) ** 2,
  ],
  [
    "g",
    { color: { start: "#ff3300", end: "#00ff00", overLife: ["#fff", "#000", "#fff"] } },
    (t) => (0.2 + 0.8 * t) * Math.abs(1 - 2 * t),
  ],
  ["rotation", { rotation: 30, spin: -45 }, (t) => 30 - 90 * t],
])("%s with %j", (name, keys, law) => {
  test("follows its formula in `read` and in the batch", async () => {
    const { world, emitter, run } = await play({ ...stream, ...keys });
    run(2);
    const expected = Array.from({ length: 40 }, (_, k) => law((39.5 - k) / 40));
    expectNear(emitter.read()[name], expected, 1e-4);
    expectNear(drawn(world.batches()[0])[name], expected, 1e-4);
  });
});

test("the batch agrees with `read` for values that differ by particle, in local space", async () => {
  const keys = {
    space: "local",
    size: { start: [1, 2], end: [3, 9] },
    color: { start: ["#f00", "#00f"], end: { pick: ["#0f0", "#fff8"] } },
    spin: [0, 99],
    sprite: { columns: 4 },
  };
  const { world, emitter, run } = await play(
    { ...stream, ...keys },
    { position: { y: 3 }, rotation: { y: 40 }, scale: 2 },
  );
  run(3);
  const p = emitter.read();
  for (const [name, values] of Object.entries(drawn(world.batches()[0]))) expectNear(values, p[name], 1e-5);
});

test("a layer carries only the columns that differ between its particles", async () => {
  const { world, run } = await play({ ...stream, size: { start: 2, end: 3 }, rotation: [0, 9] });
  run(1);
  const columns = Object.entries(world.batches()[0].attributes).filter(
    ([, value]) => typeof value !== "number",
  );
  expect(columns.map(([name]) => name)).toEqual(["x", "y", "z", "age", "rotation"]);
});

test("a range is uniform in either order, and independent of the others", async () => {
  const { size, life } = await newborn(4000, { size: [5, 1], life: [1, 5] });
  expectUniform(size.map((value) => (value - 1) / 4));
  expectNear(mean(size.map((value, index) => (value - 3) * (life[index] - 3))), 0, 0.08);
});

test("editing one value leaves the draws of the others alone", async () => {
  const [plain, edited] = [
    await newborn(9, { size: [1, 2] }),
    await newborn(9, { life: [1, 2], speed: [1, 2], size: [1, 2] }),
  ];
  expect(edited.size).toEqual(plain.size);
});

test("a colour range blends with one draw, and a palette picks evenly", async () => {
  const blended = await newborn(2000, { color: ["#ff0000", "#0000ff"] });
  expectUniform(blended.b);
  expectNear(
    blended.r,
    blended.b.map((b) => 1 - b),
    1e-6,
  );
  const { r, g, b } = await newborn(3000, { color: { pick: ["#f00", "#0f0", "#00f"] } });
  expectNear([r, g, b].map(mean), [1 / 3, 1 / 3, 1 / 3], 0.03);
  expect(r.every((value, index) => value + g[index] + b[index] === 1)).toBe(true);
});

const sheet = { columns: 3, rows: 2, frames: 5 };

test("a random start frame is one of the frames, evenly", async () => {
  const { frame } = await newborn(5000, { sprite: { ...sheet, fps: 0, startFrame: "random" } });
  expectNear(
    [0, 1, 2, 3, 4].map((index) => share(frame, (value) => value === index)),
    Array(5).fill(0.2),
    0.025,
  );
});

test("without fps the frames play once over the life, and never wrap", async () => {
  const { emitter, run } = await play({ emit: { rate: 10000 }, sprite: sheet });
  run(1.5);
  expect([...emitter.read().frame]).toEqual(
    Array.from({ length: 10000 }, (_, k) => 4 - Math.floor(k / 2000)),
  );
});

test.each(RATES)("with fps the frame follows the age, right on its boundaries, at %i Hz", async (hz) => {
  const { world, emitter } = await play(burstOf(1, { sprite: { ...sheet, fps: 10, startFrame: 3 } }));
  for (let frame = 1; frame <= 3 * hz; frame++) {
    world.update(1 / hz);
    expect(emitter.read().frame[0]).toBe((3 + Math.floor((frame * 10) / hz)) % 5);
  }
});

test("frames are skipped over long steps", async () => {
  const { world, emitter } = await play(burstOf(1, { sprite: { columns: 4, fps: 10 } }), {}, { maxDelta: 1 });
  const frames = [0.04, 0.04, 0.04, 0.25, 0.05, 0.31].map(
    (dt) => (world.update(dt), emitter.read().frame[0]),
  );
  expect(frames).toEqual([0, 0, 1, 3, 0, 3]);
});

// Params wherever a file may name one, from `play` and `setParams` to what is read and drawn.
import { createWorld } from "sparkdrift";
import { expect, test } from "vitest";
import { drawn, strips } from "../assembly/draw/seeing.js";
import { advance, burstOf, expectNear, expectUniform, positions, share, velocities } from "../playing.js";

const params = { low: 1, high: 2, tint: "#ff0000", other: "#00ff00", wind: { x: 1, y: 2, z: 3 } };
const CHANGED = { low: 5, high: 9, tint: "#0000ff80", other: "#ffffff", wind: { x: -4, z: 2 } };
/** Of the three emitters: one with the file's params, one that is played with others, and one that is given them. */
const VALUES = [
  { low: 1, high: 2, tint: [1, 0, 0, 1], other: [0, 1, 0, 1], wind: [1, 2, 3] },
  ...Array(2).fill({ low: 5, high: 9, tint: [0, 0, 1, 128 / 255], other: [1, 1, 1, 1], wind: [-4, 0, 2] }),
];

const mix = (from, to, t) => from.map((part, index) => part + (to[index] - part) * t);
const rgbaOf = ({ r, g, b, a }, index = 0) => [r[index], g[index], b[index], a[index]];

/** The emitters stand at x = 0, 1 and 2. With `isLate`, the third gets its params after it has played. */
async function playThree(keys, seconds, isLate = false) {
  const world = await createWorld({ seed: 1 });
  const emitters = [{}, CHANGED, {}].map((own, x) =>
    world.play({ params, ...keys }, { params: own, position: { x } }),
  );
  if (!isLate) emitters[2].setParams(CHANGED);
  advance(world, seconds);
  world.batches();
  emitters[2].setParams(CHANGED);
  const each = (check) => emitters.forEach((emitter, x) => check(emitter, VALUES[x], x));
  return { world, each };
}

test("a range runs evenly between its params, components and numbers", async () => {
  const { each } = await playThree(burstOf(500, { size: ["low", "high"], rotation: [10, "wind.x"] }), 0.1);
  each((emitter, { low, high, wind }) => {
    const { size, rotation } = emitter.read();
    expectUniform(size.map((value) => (value - low) / (high - low)));
    expectUniform(rotation.map((value) => (value - 10) / (wind[0] - 10)));
  });
});

test("a pick takes its params and its numbers equally often", async () => {
  const { each } = await playThree(burstOf(4000, { size: { pick: ["low", 7, "high", "low"] } }), 0.1);
  each((emitter, { low, high }) => {
    const { size } = emitter.read();
    expect(new Set(size)).toEqual(new Set([low, 7, high]));
    expectNear(
      [low, 7, high].map((item) => share(size, (value) => value === item)),
      [0.5, 0.25, 0.25],
      0.035,
    );
  });
});

test("a range of colours blends its params, and a pick takes each whole", async () => {
  const layers = [["tint", "other"], { pick: ["tint", "#00ffff", "other"] }].map((color) =>
    burstOf(600, { color }),
  );
  const { each } = await playThree({ layers }, 0.1);
  each((emitter, { tint, other }) => {
    const [range, pick] = [emitter.read(0), emitter.read(1)];
    // Green goes from 0 to 1 in every emitter.
    expectUniform(range.g);
    expectNear(
      Array.from(range.g, (_, index) => rgbaOf(range, index)),
      Array.from(range.g, (t) => mix(tint, other, t)),
      1e-5,
    );
    const picked = new Set(Array.from(pick.r, (_, index) => String(rgbaOf(pick, index))));
    expect(picked).toEqual(
      new Set([tint, [0, 1, 1, 1], other].map((color) => String(Float32Array.from(color)))),
    );
  });
});

test("ranges of whole numbers include both their params, for bursts, children and frames", async () => {
  const ends = ["low", "high"];
  const parent = {
    emit: { bursts: [{ count: ends, cycles: 200, interval: 0.001 }] },
    life: 9,
    attributes: { firing: "round(time * 1000)" },
    sprite: { columns: 16, fps: 0, startFrame: ends },
    subEmitters: [{ on: "birth", layer: 1, count: ends }],
  };
  const { each } = await playThree({ layers: [parent, { life: 9 }] }, 0.3);
  each((emitter, { low, high }) => {
    const { count, firing, frame } = emitter.read();
    const wholes = new Set(Array.from({ length: high - low + 1 }, (_, index) => low + index));
    const counts = Array.from({ length: 200 }, (_, index) => firing.filter((own) => own === index).length);
    expect([new Set(counts), new Set(frame)]).toEqual([wholes, wholes]);
    expectNear(emitter.read(1).count / count, (low + high) / 2, 0.15);
  });
});

test("a rate's range, and a force's, follow their params", async () => {
  const { each } = await playThree(
    {
      emit: { rate: ["high", "high"] },
      life: 9,
      behaviors: [{ type: "gravity", y: { pick: ["low", "low"] } }],
    },
    2,
  );
  each((emitter, { low, high }) => {
    const { count, vy, age } = emitter.read();
    expect(count).toBe(2 * high);
    expectNear(
      vy,
      age.map((seconds) => low * seconds),
      1e-3,
    );
  });
});

test.each([
  ["life", { overLife: ["#ffffff", "tint", "other"] }, ({ tint, other }) => mix(tint, other, 0.5)],
  [
    "life, twice",
    {
      overLife: [
        [0.5, "tint"],
        [0.7, "#000"],
        [0.9, "tint"],
      ],
    },
    ({ tint }) => mix([0, 0, 0, 1], tint, 0.25),
  ],
  [
    "speed",
    { overSpeed: { range: [0, 4], curve: ["tint", "#000"] } },
    ({ tint }) => mix(tint, [0, 0, 0, 1], 0.25),
  ],
  [
    "energy",
    { overEnergy: { range: [0, 2], curve: ["tint", "other"] } },
    ({ tint, other }) => mix(tint, other, 0.5),
  ],
])("a gradient over %s follows its params, on the living too", async (_, color, expected) => {
  const { world, each } = await playThree(burstOf(1, { life: 1, velocity: { y: 1 }, color }), 0.75, true);
  const [batch] = world.batches();
  const shown = Object.fromEntries([..."xrgba"].map((name) => [name, drawn(batch, name)]));
  expect(batch.colorCurve).toBe(null);
  each((emitter, values, x) =>
    expectNear(
      [rgbaOf(emitter.read()), rgbaOf(shown, shown.x.indexOf(x))],
      Array(2).fill(expected(values)),
      1e-4,
    ),
  );
});

test.each([
  ["tint", ({ tint }) => tint],
  [
    ["tint", "#000000", "other"],
    ({ tint, other }, t) => mix([0, 0, 0, 1], t < 0.5 ? tint : other, Math.abs(2 * t - 1)),
  ],
])("a trail's colour %j follows its params, along its whole length", async (color, expected) => {
  const trail = { color, alpha: 0.5, segments: 4, duration: 0.4 };
  const { world, each } = await playThree(burstOf(1, { velocity: { y: 1 }, trail }), 0.55, true);
  const trails = strips(world.batches()[0]);
  each((_, values, x) => {
    const points = trails.find(([head]) => head.x === x);
    expect(points.length).toBe(6);
    expectNear(
      points.map(({ r, g, b, a }) => [r, g, b, a / 0.5]),
      points.map((point) => expected(values, point.share)),
      1e-4,
    );
  });
});

test("a light follows its params", async () => {
  const light = { color: "tint", intensity: "low", radius: ["high", "high"] };
  const { world, each } = await playThree(burstOf(1, { light }), 0.1, true);
  world.batches();
  const { count, places, colors } = world.lights;
  expect(count).toBe(3);
  each((_, { low, high, tint }, x) => {
    const index = [0, 1, 2].find((light) => places[4 * light] === x);
    expectNear(
      [places[4 * index + 3], colors.subarray(3 * index, 3 * index + 3)],
      [high, tint.slice(0, 3).map((part) => part * low)],
      1e-5,
    );
  });
});

test("a brightness multiplies what is drawn of sprites, trails and ribbons, but not what is read or lit", async () => {
  const look = { color: "#ff3300", velocity: { y: 1 }, life: 9 };
  const layers = [
    burstOf(1, { ...look, trail: {}, light: {}, render: { brightness: "high" } }),
    { ...look, emit: { rate: 20 }, render: { mode: "ribbon", brightness: "high" } },
  ];
  const { world, each } = await playThree({ layers }, 0.2, true);
  const batches = world.batches();
  expect(batches.map(({ style }) => style.brightness)).toEqual([1, 1, 1]);
  expectNear(world.lights.colors.subarray(0, 9), Array(3).fill([1, 0.2, 0]), 1e-5);
  const [trails, ribbons] = [strips(batches[0]), strips(batches[2])];
  const shown = Object.fromEntries([..."xrgba"].map((name) => [name, drawn(batches[1], name)]));
  each((emitter, { high }, x) => {
    const heads = [trails, ribbons].map((all) => all.find(([head]) => head.x === x)[0]);
    expectNear(
      [
        rgbaOf(shown, shown.x.indexOf(x)),
        ...heads.map(({ r, g, b, a }) => [r, g, b, a]),
        rgbaOf(emitter.read()),
      ],
      [...Array(3).fill([high, 0.2 * high, 0, 1]), [1, 0.2, 0, 1]],
      1e-5,
    );
  });
});

test("a vector param stands for a velocity, a position, an offset and a force's vector", async () => {
  const layers = [
    { velocity: "wind" },
    { shape: { position: "wind" } },
    { offset: "wind" },
    { direction: "wind", speed: "length(wind.x, wind.y, wind.z)" },
    { behaviors: [{ type: "wind", velocity: "wind" }] },
  ].map((keys) => burstOf(1, keys));
  const { each } = await playThree({ layers }, 1);
  each((emitter, { wind }, x) => {
    const end = [wind[0] + x, wind[1], wind[2]];
    expectNear(
      [0, 1, 2, 3].map((layer) => positions(emitter.read(layer))),
      Array(4).fill(end),
      1e-4,
    );
    expectNear(
      velocities(emitter.read(4)),
      wind.map((part) => part * (1 - 1 / Math.E)),
      1e-4,
    );
  });
});

test("start values keep the params of their birth", async () => {
  const { each } = await playThree(
    burstOf(1, { size: ["low", "low"], color: "tint", velocity: "wind" }),
    0.1,
    true,
  );
  each((emitter, _, x) => {
    const { low, tint, wind } = VALUES[x === 2 ? 0 : x];
    const particles = emitter.read();
    expectNear([particles.size, rgbaOf(particles), velocities(particles)], [low, tint, wind], 1e-5);
  });
});

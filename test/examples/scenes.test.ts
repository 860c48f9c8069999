// The classic scenes against the numbers of their originals. Where those step by Euler's rule or compare strictly,
// the closed form is expected: p = p0 + v·t + a·t²/2.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { circlingBirds } from "../../examples/scenes/circling-birds.js";
import { clickBurst } from "../../examples/scenes/click-burst.js";
import { firelight } from "../../examples/scenes/firelight.js";
import { forceFountain } from "../../examples/scenes/force-fountain.js";
import { million } from "../../examples/scenes/million.js";
import { movingEmitter } from "../../examples/scenes/moving-emitter.js";
import { pointSprites } from "../../examples/scenes/point-sprites.js";
import { BURST } from "../../examples/scenes/scene.js";
import { sevenLayers } from "../../examples/scenes/seven-layers.js";
import { swingingSnow } from "../../examples/scenes/swinging-snow.js";
import { expectNear, expectUniform, highest, lowest, mean, play, positions, velocities } from "../playing.js";

/** A scene's layer with some of its random draws replaced. */
function pinned({ effect }, index, keys) {
  return { ...effect, layers: [{ ...effect.layers[index], ...keys }] };
}

const colorOf = (p, index = 0) => [p.r[index], p.g[index], p.b[index], p.a[index]];
const same = (count, value) => Array.from({ length: count }, () => value);

function expectWithin(values, low, high) {
  expect(lowest(values)).toBeGreaterThanOrEqual(low - 1e-4);
  expect(highest(values)).toBeLessThanOrEqual(high + 1e-4);
}

describe("the seven-layer explosion", () => {
  // prettier-ignore
  const LAYERS = [
    // name, count, start, RGBA from, RGBA to, half widths, life, V, k, g, frames, sphere
    ["flame", 32, 1.05, [1, 0.4, 0.05, 1], [0.4, 0.22, 0.12, 0], [1.3, 2], [0.4, 0.5], 7, 1, -5, 4, 1],
    ["flash", 24, 1, [1, 0.8, 0.36, 1], [1, 0.8, 0.36, 0], [0.1, 3], [0.2, 0.2], 5, 1, 0, 4, 0.05],
    ["spark", 30, 1, [1, 0.8, 0.36, 1], [1, 0.8, 0.36, 0], [0.5, 0.5], [1.1, 1.5], 20, 1, 5, 1, 0],
    ["roundspark", 20, 1.05, [1, 0.29, 0.34, 1], [0, 0, 0, 0.5], [1.2, 1.8], [1.8, 2], 3, 0.5, -0.5, 1, 2],
    ["smoketrail", 22, 1, [1, 0.8, 0.36, 1], [1, 0.8, 0.36, 0], [0.2, 1], [0.4, 0.5], 12, 1, 1, 3, 0],
    ["debris", 15, 1, [1, 0.59, 0.28, 1], [0.5, 0.5, 0.5, 0], [0.2, 0.2], [1.4, 1.5], 15, 0.6, 12, 9, 0],
    ["shockwave", 1, 1, [0.48, 0.17, 0.01, 0.8], [0.48, 0.17, 0.01, 0], [0, 7], [0.5, 0.5], 0, 0, 0, 1, 0],
  ];

  test.each(LAYERS)(
    "%s has its row's numbers",
    async (name, count, start, from, to, half, life, V, k, g, frames, sphere) => {
      const { emitter, run } = await play(sevenLayers.effect);
      run(1.15);
      const p = emitter.read(name);
      const age = 1.15 - start;
      expectNear(p.age, same(count, age), 1e-4);
      expectWithin(p.life, ...life);
      expectWithin(p.frame, 0, frames - 1);
      const scatter = [];
      for (let index = 0; index < count; index++) {
        const blend = (a, b) => a + ((b - a) * age) / p.life[index];
        expectNear(
          colorOf(p, index),
          from.map((channel, at) => blend(channel, to[at])),
          0.004,
        );
        expectNear(p.size[index], 2 * blend(...half), 0.002);
        const v = [p.vx[index], p.vy[index] + g * age, p.vz[index]];
        scatter.push(v[0], v[1] - (1 - k) * V, v[2]);
        const birth = [
          p.x[index] - v[0] * age,
          p.y[index] - v[1] * age + (g * age ** 2) / 2,
          p.z[index] - v[2] * age,
        ];
        expect(Math.hypot(...birth)).toBeLessThan(sphere / 2 + 0.002);
      }
      expectWithin(scatter, -k * V, k * V);
      expect(highest(scatter) - lowest(scatter)).toBeGreaterThanOrEqual(1.7 * k * V);
    },
  );

  test("goes off at 1 s and 1.05 s of every five", async () => {
    const { world, run } = await play(sevenLayers.effect);
    const counts = [0.99, 0.03, 0.05, 3.9, 1.02, 0.03, 0.05].map((seconds) => (run(seconds), world.count));
    expect(counts).toEqual([0, 92, 144, 0, 0, 92, 144]);
  });

  test("debris that draws 0.75, 0.5 and 0.25 is at (4.5, 0, −4.5) after a second", async () => {
    const { x, y, z } = sevenLayers.effect.layers[5].velocity;
    const draw = ([low, high], share) => low + share * (high - low);
    const velocity = { x: draw(x, 0.75), y: draw(y, 0.5), z: draw(z, 0.25) };
    const { emitter, run } = await play(pinned(sevenLayers, 5, { velocity, life: 1.5 }));
    run(2);
    const p = emitter.read();
    expectNear(positions(p)[0], [4.5, 0, -4.5], 0.002);
    expectNear(colorOf(p), [0.6667, 0.53, 0.4267, 0.3333], 0.004);
  });

  test("debris spins at −0.6 to 1 times 8π radians a second, clockwise", async () => {
    const many = { capacity: 500, rotation: 0, emit: { bursts: [{ count: 500 }] } };
    const { emitter, run } = await play(pinned(sevenLayers, 5, many));
    run(0.1);
    expectUniform(emitter.read().rotation.map((degrees) => (-degrees / 144 + 0.6) / 1.6));
  });

  test("its camera is pitched 18.5° down", () => {
    const { position, target } = sevenLayers.view;
    expect((Math.atan2(position.y - target.y, position.z) * 180) / Math.PI).toBeCloseTo(18.5, 2);
  });
});

describe("the point sprites", () => {
  test("are 10,000 still, white points in a box of ±1.8, each with one of 15 frames for 60 s", async () => {
    const { emitter, run } = await play(pointSprites.effect);
    run(0.1);
    const before = emitter.read();
    run(1);
    const p = emitter.read();
    expect(p.count).toBe(10_000);
    for (const axis of ["x", "y", "z"]) expectUniform(p[axis].map((place) => (place + 1.8) / 3.6));
    expect([p.x, p.frame]).toEqual([before.x, before.frame]);
    expect(new Set(p.frame).size).toBe(15);
    expect([...colorOf(p), p.life[0]]).toEqual([1, 1, 1, 1, 60]);
  });

  test("are 17.382 pixels wide at a distance of 10 on a canvas 720 high", async () => {
    const { emitter, run } = await play(pointSprites.effect);
    run(0.1);
    const focalLength = 360 / Math.tan((pointSprites.view.fov * Math.PI) / 360);
    expect((emitter.read().size[0] * focalLength) / 10).toBeCloseTo(17.382, 2);
  });

  test("fill a capacity of 5,000 instead", async () => {
    const { emitter, run } = await play(pointSprites.variant.effect);
    run(0.5);
    expect(emitter.count).toBe(5000);
  });
});

describe("the moving emitter", () => {
  test("gives 2, 1 and 1 births in steps of 0.12, 0.02 and 0.07 s", async () => {
    const { world } = await play(movingEmitter.effect, {}, { maxDelta: 1 });
    expect([0.12, 0.02, 0.07].map((dt) => (world.update(dt), world.count))).toEqual([2, 3, 4]);
  });

  test("leaves 20 puffs along its circle of radius 2, which grow, dim and play 15 frames", async () => {
    const { circle, effect } = movingEmitter;
    const { world, emitter } = await play(effect, { position: { x: circle } });
    for (let frame = 1; frame <= 30; frame++) {
      emitter.moveTo({ x: circle * Math.cos(frame / 10), z: circle * Math.sin(frame / 10) });
      world.update(0.1);
    }
    const p = emitter.read();
    expect(p.count).toBe(20);
    expectWithin(velocities(p).flat(), -0.5, 0.5);
    p.age.forEach((age, index) => {
      const birth = positions(p)[index].map((place, axis) => place - velocities(p)[index][axis] * age);
      expectNear(birth, [2 * Math.cos(3 - age), 0, 2 * Math.sin(3 - age)], 0.004);
      expectNear(p.size[index], 2 * (0.2 + 1.8 * age), 0.002);
      expectNear(colorOf(p, index), [...same(3, 0.4 - 0.3 * age), 0.5 - 0.5 * age], 0.004);
      expect(Math.floor(p.frame[index])).toBe(Math.floor(15 * age));
    });
  });
});

describe("the birds", () => {
  const file = readFileSync(circlingBirds.effect, "utf8");
  const fly = (params = {}) => play(file, { position: circlingBirds.position, params }, { maxDelta: 1 });

  test("circle a point 60 units up, level and at a speed of 1", async () => {
    const { emitter, run } = await fly();
    run(0.1);
    const heights = emitter.read().y;
    expectNear(mean(heights), 60, 0.5);
    for (let lap = 0; lap < 12; lap++) {
      run(10, 30);
      const p = emitter.read();
      expectNear(p.y, heights, 1e-4);
      expectNear(
        velocities(p).map((v) => Math.hypot(...v)),
        same(90, 1),
        1e-3,
      );
      expectWithin(
        p.x.map((x, index) => Math.hypot(x, p.z[index])),
        0.8,
        9,
      );
      expect(lowest(p.x.map((x, index) => x * p.vz[index] - p.z[index] * p.vx[index]))).toBeGreaterThan(0);
    }
  });

  test.each([
    [
      [0.04, 0.04, 0.04, 0.25, 0.05, 0.31],
      [0, 0, 1, 3, 0, 3],
    ],
    [
      [0.1, 0.1, 0.1],
      [1, 2, 3],
    ],
  ])("in steps of %j, all beat their wings through %j of four frames", async (steps, frames) => {
    const { world, emitter } = await fly({ soar: 0 });
    const seen = steps.map((dt) => {
      world.update(dt);
      const { frame, phase } = emitter.read();
      expect(new Set(phase).size).toBe(8);
      return [...new Set(frame.map((value, index) => (value - phase[index] + 8) % 4))];
    });
    expect(seen).toEqual(frames.map((frame) => [frame]));
  });

  test("each flaps and soars by turns, with its wings spread while it soars", async () => {
    const { emitter, run } = await fly();
    const turns = same(90, 0);
    let before;
    for (let sample = 0; sample < 64; sample++) {
      run(0.25, 20);
      const { soaring, frame } = emitter.read();
      expect(highest(frame.map((value, index) => value * soaring[index]))).toBe(0);
      before?.forEach((was, index) => (turns[index] += Number(was !== soaring[index])));
      before = soaring;
    }
    // Two changes in a period of 4 to 8 s.
    expectWithin(turns, 3, 8);
  });
});

describe("the swinging snow", () => {
  /** The original's origin is the screen's bottom left corner. */
  const SCREEN = { position: { x: 400, y: 240 } };
  const flake = pinned(swingingSnow, 0, {
    emit: { bursts: [{ count: 1 }] },
    shape: { position: swingingSnow.effect.layers[0].shape.position },
    velocity: { y: -30 },
    acceleration: { y: -4 },
    attributes: { reach: 14, turns: 3 * Math.PI },
  });

  test.each([
    [2, 404.9455, 412, 1],
    [2.5, 404.0659, 392.5, 1],
    [5, 391.5, 280, 1],
    [8, 411.2225, 112, 0.5],
  ])("after %f s a flake is at (%f, %f) with alpha %f", async (seconds, x, y, alpha) => {
    const { emitter, run } = await play(flake, SCREEN);
    run(seconds);
    const p = emitter.read();
    expectNear([p.x[0], p.y[0], p.a[0]], [x, y, alpha], 0.01);
  });

  test("the wind adds to the swing", async () => {
    const { emitter, run } = await play(flake, { ...SCREEN, params: { wind: 8 } });
    run(5);
    expectNear(emitter.read().x[0], 391.5 + (8 * 5 ** 2) / 2, 0.01);
  });

  test("2 to 5 flakes a second start along the top of 800 by 480 pixels", async () => {
    const { world, emitter, run } = await play(swingingSnow.effect, SCREEN);
    const [across, speeds] = [[], []];
    for (let second = 0; second < 60; second++) {
      const { born } = world.stats;
      run(1, 10);
      const births = world.stats.born - born;
      expectWithin([births], 2, 5);
      const p = emitter.read();
      expectWithin(p.y.slice(-births), 437, 480.5);
      across.push(...p.x.slice(-births));
      speeds.push(...p.vy.slice(-births));
    }
    expectUniform(across.map((x) => x / 800));
    expectWithin(speeds, -45, -20);
  });
});

describe("the click burst", () => {
  test("a square that draws 0.9, 0.5, 0.5 and 0.5 goes from (100, 100) to (−20, 40) in 30 ticks", async () => {
    const attributes = {
      ...clickBurst.effect.layers[0].attributes,
      across: 0.9,
      along: 0.5,
      bulk: 0.5,
      stamina: 0.5,
    };
    // The original's y points down, from the top left corner of 450 by 280 pixels.
    const { emitter, run } = await play(pinned(clickBurst, 0, { attributes }), {
      position: { x: 100 - 225, y: 140 - 100 },
    });
    emitter.burst(BURST);
    run(30 / 60);
    const p = emitter.read();
    const onScreen = positions(p).map(([x, y]) => [x + 225, 140 - y]);
    expectNear(
      onScreen,
      same(3, [
        [220, 160],
        [-20, 40],
      ]),
      0.01,
    );
    expectNear([p.size[1], p.life[1] * 60, ...colorOf(p)], [6, 440, 0, 0, 1, 1], 0.001);
  });

  test.each([
    ["squares", -1],
    ["circles", 1],
  ])("%s have whole speeds, sides and lives", async (layer, rise) => {
    const { emitter } = await play(clickBurst.effect);
    emitter.burst(3000, layer);
    const p = emitter.read(layer);
    const sorted = (values) => [...new Set(values)].sort((a, b) => a - b);
    const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);
    expect(sorted(p.vx.map((vx) => vx / 60))).toEqual(range(-4, 9));
    expect(sorted(p.size)).toEqual(range(0, 12));
    expect(sorted(p.life.map((life) => Math.round(60 * life)))).toEqual(range(380, 120));
    expect(p.vx.every((vx, index) => rise * vx * p.vy[index] >= 0)).toBe(true);
  });
});

describe("the fountain with forces", () => {
  const AWAY = { collectorX: 1e4, attraction: 0, repulsion: 0 };

  test.each([
    ["attractor", "attraction", 1],
    ["repeller", "repulsion", -1],
  ])("the %s bends the water from wherever it is put", async (name, strength, sign) => {
    for (const side of [-1, 1]) {
      const { emitter, run } = await play(forceFountain.effect, { params: { ...AWAY, [strength]: 1 } });
      emitter.setParams({ [`${name}X`]: 150 * side, [`${name}Y`]: -100 });
      run(0.5);
      expect(sign * side * mean(emitter.read().vx)).toBeGreaterThan(10);
    }
  });

  test("the collector takes nothing far away, and everything over the nozzle", async () => {
    const { emitter, run } = await play(forceFountain.effect, { params: AWAY });
    run(0.2);
    expect(emitter.collected).toBe(0);
    emitter.setParams({ collectorX: 0, collectorY: -190 });
    run(0.2);
    const before = emitter.collected;
    run(0.5);
    expectNear(emitter.collected - before, 0.5 * forceFountain.effect.layers[0].emit.rate, 20);
  });
});

test("the firelight's flames cast a warm light", async () => {
  const { world, run } = await play(firelight.effect);
  run(1);
  world.batches();
  expect(world.lights.count).toBeGreaterThan(0);
  const [red, , blue] = world.lights.colors;
  expect(red).toBeGreaterThan(2 * blue);
});

test.each([20_000, 1_000_000])(
  "the million scene holds the %i particles that it is asked for",
  async (particles) => {
    const { emitter, run } = await play(million.effect, { params: { particles } });
    run(5.2, 10);
    expectNear(emitter.count, particles, particles / 1000);
  },
);

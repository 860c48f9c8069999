import { describe, expect, test } from "vitest";
import { burstOf, expectNear, play, playUnderWay, positions, RATES, velocities } from "../playing.js";

const gravity = { type: "gravity", y: -10 };
const solid = (shape, keys = {}) => ({ type: "collider", shape, ...keys });
const tile = (x, width = 20) =>
  solid({ type: "box", position: { x, y: -0.5 }, size: { x: width, y: 1, z: 9 } });

describe.each([10, 30, 60, 144])("at %i Hz", (hz) => {
  test.each([
    ["two tiles", [tile(-10), tile(10)]],
    ["overlapping tiles", [tile(10, 21), tile(-10)]],
    ["a plane and a tile", [solid({ type: "plane" }), tile(10)]],
  ])("a slide crosses the seam between %s", async (_, floor) => {
    const { emitter, run } = await play(
      burstOf(200, {
        shape: { position: { x: -2 } },
        velocity: { x: [2, 4] },
        behaviors: [gravity, ...floor],
      }),
    );
    run(2, hz);
    const { x, y, vx } = emitter.read();
    expect(vx.every((v) => v >= 2)).toBe(true);
    expectNear([x, y], [vx.map((v) => 2 * v - 2), Array(200).fill(0)], 1e-3);
  });

  test.each([2, 4, 5])("a slide at %i that ends a step on the edge of a box falls off it", async (speed) => {
    const { emitter, run } = await play(
      burstOf(1, { velocity: { x: speed }, behaviors: [gravity, tile(0, 4)] }),
    );
    run(2 / speed + 1, hz);
    expectNear(emitter.read().x, 2 + speed, 0.02);
    // The fall may begin up to a step late.
    expectNear(emitter.read().y, -5, 10 * Math.min(1 / hz, 1 / 30) + 1e-3);
  });

  test("a speed limit does not brake a slide that is within it", async () => {
    const behaviors = [gravity, { type: "speedLimit", max: 1 }, solid({ type: "plane" })];
    const { emitter, run } = await play(burstOf(1, { velocity: { x: 0.999 }, behaviors }));
    run(2, hz);
    expectNear(emitter.read().vx, 0.999, 1e-5);
  });
});

test.each([
  [solid({ type: "box", size: { x: 9, y: 0, z: 9 } }, { friction: 0.5 })],
  [solid({ type: "box", size: { x: 9, y: 0.01, z: 9 } }, { friction: 0.5 })],
  [solid({ type: "sphere", position: { y: 2 }, radius: 2 }, { inside: true, friction: 0.5 })],
])("far from the origin, particles at rest on %j fire no events", async (ground) => {
  const effect = burstOf(100, {
    shape: { type: "sphere", position: { y: 1 }, radius: 0.5 },
    behaviors: [gravity, ground],
  });
  const { emitter, run } = await play(effect, { position: { x: 1000, y: 1000, z: 1000 } });
  run(10);
  let hits = 0;
  emitter.on("collision", () => hits++);
  run(1);
  expect(hits).toBe(0);
  expect(emitter.read().y.every((y) => y > 999.999)).toBe(true);
});

test("a 2D heightfield needs no depth, and stops fast particles just under its crest", async () => {
  const hill = solid({ type: "heightfield", size: { x: 2 }, heights: [[0, 1, 0]] }, { response: "kill" });
  const { world, run } = await play({
    dimensions: 2,
    emit: { rate: 997 },
    duration: 1,
    life: 9,
    shape: { position: { x: -9, y: 0.95 } },
    velocity: { x: 100 },
    behaviors: [hill],
  });
  run(2);
  expect(world.stats).toMatchObject({ born: 997, died: 997 });
});

test.each([
  { type: "plane", normal: { y: 1, z: 1 } },
  { type: "box", position: { y: -0.5 }, rotation: { x: 30 } },
  {
    type: "heightfield",
    heights: [
      [-1, -1],
      [1, 1],
    ],
  },
])("in a 2D effect, %j leaves particles in the plane", async (shape) => {
  const { emitter, run } = await play(
    burstOf(1, { dimensions: 2, shape: { position: { y: 2 } }, behaviors: [gravity, solid(shape)] }),
  );
  run(3);
  expectNear(positions(emitter.read()), [0, 0, 0], 1e-4);
});

function travel({ world, emitter }, speed, seconds, hz) {
  for (let frame = 1; frame <= seconds * hz; frame++) {
    emitter.moveTo({ x: (speed * frame) / hz });
    world.update(1 / hz);
  }
}

describe.each(RATES)("with an emitter that moves, at %i Hz", (hz) => {
  test("particles that ride along stay inside its container and on its attractor", async () => {
    const cage = solid({ type: "sphere", radius: 0.5 }, { inside: true, response: "kill" });
    const playing = await playUnderWay({
      emit: { rate: 600 },
      life: 5,
      inheritVelocity: 1,
      behaviors: [cage, { type: "attractor", strength: 5, softening: 0.5 }],
    });
    travel(playing, 40, 1, hz);
    expectNear(playing.emitter.read().x, Array(600).fill(40), 0.01);
  });

  test("its thin paddle hits a particle at rest, and gives it its speed", async () => {
    const paddle = solid({ type: "box", size: { x: 0.01, y: 1, z: 1 } }, { bounce: 1 });
    const playing = await play({ life: 9, shape: { position: { x: 10.005 } }, behaviors: [paddle] });
    const hits = [];
    playing.emitter.on("collision", ({ x, vx }) => hits.push(x, vx));
    playing.emitter.burst(1);
    travel(playing, 40, 1, hz);
    const p = playing.emitter.read();
    expectNear([positions(p), velocities(p), hits], [70.005, 0, 0, 80, 0, 0, 10.005, 0], 0.005);
  });

  test("its paddle hits only the particles that are still alive when it comes", async () => {
    const paddle = solid({ type: "box", size: { x: 0.01, y: 1, z: 1 } }, { response: "kill" });
    const playing = await play({ life: [0.2, 0.3], shape: { position: { x: 10.105 } }, behaviors: [paddle] });
    const hits = [];
    playing.emitter.on("collision", ({ x }) => hits.push(x));
    playing.emitter.on("death", () => {});
    playing.emitter.burst(200);
    const survivors = playing.emitter.read().life.filter((life) => life > 10.1 / 40).length;
    travel(playing, 40, 1, hz);
    expectNear(hits, Array(survivors).fill(10.105), 0.005);
  });

  test("a local particle is carried into a thin wall of the world, and dies there", async () => {
    const wall = solid(
      { type: "box", position: { x: 10.3 }, size: { x: 0.1, y: 1, z: 1 } },
      { response: "kill", space: "world" },
    );
    const playing = await play(burstOf(1, { space: "local", behaviors: [wall] }));
    const deaths = [];
    playing.emitter.on("death", ({ x, vx }) => deaths.push(x, vx));
    travel(playing, 60, 0.5, hz);
    expectNear(deaths, [10.25, 60], 0.005);
  });

  test("a local layer's children make an even trail", async () => {
    const playing = await playUnderWay({
      layers: [
        { life: 9 },
        { space: "local", emit: { rate: 600 }, subEmitters: [{ on: "birth", layer: 0 }] },
      ],
    });
    travel(playing, 600, 0.5, hz);
    expectNear(
      playing.emitter.read().x,
      Array.from({ length: 300 }, (_, k) => k + 0.5),
      0.005,
    );
  });

  test("fixed steps leave an even trail, at the emitter's speed", async () => {
    const playing = await playUnderWay(
      { emit: { rate: 2000 }, life: 9, inheritVelocity: 1e-3 },
      {},
      { fixedStep: 1 / 50 },
    );
    travel(playing, 200, 0.5, hz);
    const { x, vx, age } = playing.emitter.read();
    expectNear(
      [x.map((place, i) => place - vx[i] * age[i]), vx],
      [Array.from({ length: 1000 }, (_, k) => (k + 0.5) / 10), Array(1000).fill(0.2)],
      0.002,
    );
  });
});

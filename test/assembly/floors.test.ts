// On the face of a world's box, four particles at a time bounce and slide as they do on a plane.
import { describe, expect, test } from "vitest";
import { burstOf, expectNear, highest, lowest, play, positions, RATES, velocities } from "../playing.js";

const gravity = { type: "gravity", y: -10 };

/** A box whose top is at y = 0, from one x to another. */
function slab(from, to, material, thickness = 1) {
  const size = { x: to - from, y: thickness, z: 40 };
  return {
    type: "collider",
    shape: { type: "box", position: { x: (from + to) / 2, y: -thickness / 2 }, size },
    ...material,
  };
}

async function playOn(colliders, count, keys) {
  const playing = await play(burstOf(count, { behaviors: [gravity], ...keys }), { seed: 1 });
  for (const collider of colliders) playing.world.addBehavior(collider);
  playing.world.update(1e-6);
  return { ...playing, start: playing.emitter.read() };
}

test.each([0, 25, 160])(
  "on a face that is turned by %i°, bounces, slides and events are those of a plane",
  async (z) => {
    const material = { type: "collider", bounce: 0.6, friction: 0.3, minImpact: 0.5 };
    const rotation = { z };
    const normal = { x: -Math.sin((z * Math.PI) / 180), y: Math.cos((z * Math.PI) / 180) };
    const side = Math.sign(normal.y);
    const shapes = [
      {
        type: "box",
        size: { x: 90, y: 2, z: 90 },
        rotation,
        position: { x: -side * normal.x, y: -side * normal.y },
      },
      { type: "plane", normal: { x: side * normal.x, y: side * normal.y } },
    ];
    const [onBox, onPlane] = await Promise.all(
      shapes.map(async (shape) => {
        const { emitter, run } = await playOn([{ ...material, shape }], 101, {
          shape: { type: "box", position: { y: 1.5 } },
          velocity: { x: [-3, 3], y: [-5, 1], z: [-3, 3] },
          behaviors: [gravity, { type: "drag", rate: 0.2 }],
        });
        const hits = [];
        emitter.on("collision", ({ x, y, vy }) => hits.push(x, y, vy));
        run(3);
        return [positions(emitter.read()), velocities(emitter.read()), hits];
      }),
    );
    expect(onPlane[2].length).toBeGreaterThan(3 * 300);
    expectNear(onBox, onPlane, 0.01);
  },
);

describe.each(RATES)("at %i Hz", (hz) => {
  test("a drop from 1 rebounds to bounce², fires three events, and then rests on the face", async () => {
    const floor = slab(-9, 9, { bounce: 0.5, minImpact: 1 });
    const { emitter, run } = await playOn([floor], 1, { shape: { position: { y: 1 } } });
    const impacts = [];
    emitter.on("collision", ({ vy }) => impacts.push(-vy));
    run(1.5 * Math.sqrt(0.2), hz);
    expectNear([emitter.read().y, emitter.read().vy], [0.25, 0], 1e-3);
    run(2, hz);
    expectNear(
      impacts,
      [1, 0.5, 0.25].map((share) => share * Math.sqrt(20)),
      1e-3,
    );
    expectNear([emitter.read().y, emitter.read().vy], [0, 0], 1e-4);
  });

  test.each([
    ["one box", [[-20, 20]]],
    ["flush boxes", Array.from({ length: 40 }, (_, index) => [index / 2 - 1, index / 2 - 0.5])],
    [
      "boxes that overlap",
      [
        [-1, 2],
        [1, 4],
        [1.5, 20],
      ],
    ],
  ])("a slide on %s stops after v² / 2μg", async (_, spans) => {
    const floors = spans.map(([from, to]) => slab(from, to, { friction: 0.4, bounce: 0.5 }));
    const { emitter, run, start } = await playOn(floors, 23, { velocity: { x: [0.5, 8], z: [-2, 2] } });
    run(2.5, hz);
    const stops = velocities(start).map(([vx, , vz]) =>
      [vx, 0, vz].map((v) => (v * Math.hypot(vx, vz)) / (2 * 0.4 * 10)),
    );
    expectNear(positions(emitter.read()), stops, 5e-3);
    expectNear(velocities(emitter.read()), Array(3 * 23).fill(0), 1e-5);
  });

  test("each of two flush boxes brakes by its own friction", async () => {
    const floors = [slab(-1, 2, { friction: 0 }), slab(2, 20, { friction: 0.5 })];
    const { emitter, run, start } = await playOn(floors, 23, { velocity: { x: [2, 6] } });
    run(2.5, hz);
    // The change comes within a step of the seam.
    expectNear(
      emitter.read().x,
      start.vx.map((v) => 2 + (v * v) / 10),
      6 / Math.max(hz, 30),
    );
  });

  test("a slide falls off the edge, at the speed that friction has left it", async () => {
    const { emitter, run, start } = await playOn([slab(-1, 2, { friction: 0.1 })], 23, {
      velocity: { x: [3, 6] },
    });
    run(1.5, hz);
    const { vx, vy, y } = emitter.read();
    const left = start.vx.map((v) => Math.sqrt(v * v - 2 * 1 * 2));
    const fallen = left.map((v, index) => 1.5 - (start.vx[index] - v) / 1);
    const step = 1 / Math.max(hz, 30);
    expectNear(vx, left, step);
    expectNear(
      vy,
      fallen.map((t) => -10 * t),
      10 * step,
    );
    expectNear(
      y,
      vy.map((v) => (-v * v) / 20),
      0.02,
    );
  });

  test.each([0, 1e-4, 0.05])("nothing passes through a box %d thick, from either side", async (thickness) => {
    for (const side of [1, -1]) {
      const { world, emitter } = await playOn(
        [slab(-20, 20, { bounce: 0.3, friction: 0.5 }, thickness)],
        200,
        {
          shape: { type: "box", position: { y: side } },
          velocity: { x: [-2, 2], y: [-100 * side, 0] },
          behaviors: [{ type: "gravity", y: -30 * side }],
        },
      );
      for (let frame = 0; frame < 2 * hz; frame++) {
        world.update(1 / hz);
        const { y } = emitter.read();
        expect(side > 0 ? lowest(y) : -thickness - highest(y)).toBeGreaterThan(-1e-5);
      }
    }
  });
});

test("a slide that meets a wall on its floor bounces back from it", async () => {
  const wall = {
    type: "collider",
    shape: { type: "box", position: { x: 3.5 }, size: { x: 1, y: 4, z: 9 } },
    bounce: 0.5,
  };
  const { emitter, run, start } = await playOn([slab(-20, 20, {}), wall], 23, { velocity: { x: [4, 8] } });
  run(1);
  expectNear(
    positions(emitter.read()),
    Array.from(start.vx, (v) => [3 - 0.5 * (v - 3), 0, 0]),
    1e-3,
  );
});

test.each([
  [{ response: "stick" }, 1, 0],
  [{ response: "kill" }, 0, 0],
  [{ energyLoss: 2 }, 0, 0],
  [{ bounce: 2 }, 1, 2 * 4],
])("a face with %j does more than a plain bounce", async (material, count, speed) => {
  const { emitter, run } = await playOn([slab(-9, 9, material)], 1, {
    shape: { position: { y: 1 } },
    velocity: { y: -4 },
    energy: {},
    behaviors: [],
  });
  run(0.5);
  expectNear(emitter.read().vy, Array(count).fill(speed), 1e-4);
});

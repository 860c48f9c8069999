import { describe, test } from "vitest";
import { advance, burstOf, expectNear, play } from "../playing.js";

/** Particles that fly along x, and come to x = 3 at every phase of a frame. */
const volley = (speed, keys = {}) =>
  burstOf(100, { shape: { type: "line", from: { x: 0 }, to: { x: 1 } }, velocity: { x: speed }, ...keys });

/** Each is 1 thick where the x axis meets it. */
const REGIONS = [
  { type: "box", position: { x: 3.5 } },
  { type: "box", position: { x: 3.5 }, size: { x: Math.SQRT1_2, y: 9, z: 9 }, rotation: { z: 45 } },
  { type: "sphere", position: { x: 3.5, y: 1.2 }, radius: 1.3 },
  { type: "capsule", position: { x: 3.5 } },
  { type: "capsule", from: { x: 3.2 }, to: { x: 3.8 }, radius: 0.2 },
];

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  test.each(REGIONS)("a drag of 15 takes 15 from the speed in crossing %j", async (region) => {
    const drag = { type: "drag", rate: 15, region };
    const [own, shared] = [await play(volley(20, { behaviors: [drag] })), await play(volley(20))];
    shared.world.addBehavior(drag);
    for (const { emitter, run } of [own, shared]) {
      run(1, hz);
      expectNear(emitter.read().vx, Array(100).fill(5), 0.02);
    }
  });

  test("a region much thinner than a step's travel acts too", async () => {
    const region = { type: "box", position: { x: 3 }, size: { x: 0.02, y: 1, z: 1 } };
    const { emitter, run } = await play(volley(100, { behaviors: [{ type: "gravity", y: 5000, region }] }));
    run(0.2, hz);
    expectNear(emitter.read().vy, Array(100).fill((5000 * 0.02) / 100), 0.01);
  });

  test("a push does the work of its depth, and one that is too strong turns particles back at their own speed", async () => {
    const layers = [150, -500].map((x) =>
      volley(20, { behaviors: [{ type: "gravity", x, region: REGIONS[0] }] }),
    );
    const { emitter, run } = await play({ layers });
    run(1, hz);
    expectNear(emitter.read(0).vx, Array(100).fill(Math.sqrt(400 + 2 * 150)), 0.02);
    expectNear(emitter.read(1).vx, Array(100).fill(-20), 0.02);
  });

  test.each([{ type: "plane" }, { type: "heightfield", heights: [[0, 0]] }])(
    "a particle that falls onto an updraft under %j keeps its energy",
    async (region) => {
      const behaviors = [
        { type: "gravity", y: 40, region },
        { type: "gravity", y: -10 },
      ];
      const { emitter, run } = await play(burstOf(1, { shape: { position: { y: 1 } }, behaviors }));
      run(20, hz);
      const {
        y: [y],
        vy: [vy],
      } = emitter.read();
      expectNear((vy * vy) / 2 + 10 * y - 40 * Math.min(y, 0), 10, 0.02);
    },
  );

  test("a region that travels with its emitter sweeps over particles at rest", async () => {
    const region = { type: "box", size: { x: 0.1, y: 9, z: 1 } };
    const { world, emitter } = await play(
      burstOf(50, {
        shape: { type: "line", from: { x: 2 }, to: { x: 5 } },
        behaviors: [{ type: "gravity", y: 100, region }],
      }),
    );
    advance(world, 0.1, hz);
    for (let frame = 1; frame <= hz / 2; frame++) {
      emitter.moveTo({ x: (20 * frame) / hz });
      world.update(1 / hz);
    }
    expectNear(emitter.read().vy, Array(50).fill((100 * 0.1) / 20), 0.005);
  });
});

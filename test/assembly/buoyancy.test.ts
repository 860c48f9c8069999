import { describe, test } from "vitest";
import { accelerations, burstOf, expectNear, play, positions, RATES, solve, velocities } from "../playing.js";

const water = { type: "buoyancy", position: { y: 1 }, strength: 12, drag: 2, depth: 2 };
const submerged = (y, surface, depth) => Math.min(Math.max((surface - y) / depth, 0), 1);

describe.each(["world", "local"])("in %s space", (space) => {
  test.each([2, 3])(
    "buoyancy pushes along y alone, by the share that is submerged (%iD)",
    async (dimensions) => {
      const { at, found } = await accelerations([water], { space, dimensions });
      expectNear(
        found,
        at.map(([, y]) => [0, 12 * submerged(y, 1, 2), 0]),
        5e-3,
      );
    },
  );

  test.each([
    ["local", 5 + 2 * 1, 2],
    ["world", 1, 1],
  ])(
    "a surface in %s space stays level under a turned, mirrored and scaled emitter",
    async (own, surface, scale) => {
      const options = { position: { y: 5 }, rotation: { x: 50, z: 70 }, scale: { x: 2, y: -2, z: 2 } };
      const { at, found } = await accelerations([{ ...water, space: own }], { space }, options);
      expectNear(
        found,
        at.map(([, y]) => [0, scale * 12 * submerged(y, surface, scale * 2), 0]),
        1e-2,
      );
    },
  );
});

test.each(RATES.slice(1))(
  "a throw into water follows its law at %i Hz, in a layer and in the world",
  async (hz) => {
    const thrown = { shape: { position: { y: 2 } }, velocity: { x: 3, y: -4, z: 1 } };
    const gravity = { type: "gravity", y: -10 };
    const own = await play(burstOf(1, { ...thrown, behaviors: [gravity, water] }));
    const shared = await play(burstOf(1, thrown));
    for (const behavior of [gravity, water]) shared.world.addBehavior(behavior);
    const law = ([, y], velocity) =>
      velocity.map((v, axis) => submerged(y, 1, 2) * ((axis === 1 ? 12 : 0) - 2 * v) - (axis === 1 ? 10 : 0));
    for (const { emitter, run } of [own, shared]) {
      run(2, hz);
      const particles = emitter.read();
      expectNear([positions(particles), velocities(particles)], solve([0, 2, 0], [3, -4, 1], law, 2), 0.01);
    }
  },
);

test("by default a particle comes to float where the push is its weight, and a heavy one sinks at (g - strength) / drag", async () => {
  const layers = [9.8, 26].map((weight) =>
    burstOf(1, { behaviors: [{ type: "gravity", y: -weight }, { type: "buoyancy" }] }),
  );
  const { emitter, run } = await play({ layers });
  run(20);
  expectNear([emitter.read(0).y, emitter.read(1).vy], [(-0.5 * 9.8) / 20, -(26 - 20) / 3], 1e-3);
});

// Forces that are too stiff, or too sharp, for one sample in a step.
import { describe, expect, test } from "vitest";
import { burstOf, expectNear, highest, lowest, play, positions, solve, velocities } from "../playing.js";

const ball = { shape: { type: "sphere" } };
const lengths = (vectors) => vectors.map((vector) => Math.hypot(...vector));

/** The furthest that any particle is from the origin at any frame. */
function furthest({ world, emitter }, seconds, hz) {
  let found = 0;
  for (let frame = 0; frame < seconds * hz; frame++) {
    world.update(1 / hz);
    found = Math.max(found, highest(lengths(positions(emitter.read()))));
  }
  return found;
}

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  test.each([
    {},
    { strength: 20 },
    { strength: 500 },
    { strength: 20, softening: 0.02 },
    { strength: 20, radius: 1.05 },
    { strength: 200, falloff: "none" },
    { strength: 5, falloff: "none" },
    { strength: 200, falloff: "linear", radius: 2 },
  ])("no particle at rest in the unit sphere gains energy from an attractor with %j", async (keys) => {
    const playing = await play(burstOf(500, { ...ball, behaviors: [{ type: "attractor", ...keys }] }));
    expect(furthest(playing, 5, hz)).toBeLessThan(1.1);
    // Nor have they lost it all.
    expect(furthest(playing, 2, hz)).toBeGreaterThan(0.9);
  });

  test("nor from the world's, or under a turned and scaled emitter", async () => {
    const attractor = { type: "attractor", strength: 20 };
    const shared = await play(burstOf(500, ball));
    shared.world.addBehavior(attractor);
    expect(furthest(shared, 5, hz)).toBeLessThan(1.1);
    const posed = await play(burstOf(500, { ...ball, behaviors: [attractor] }), {
      rotation: { x: 40 },
      scale: 3,
    });
    expect(furthest(posed, 5, hz)).toBeLessThan(3.3);
  });

  test("orbits of every shape keep their energy and angular momentum", async () => {
    const behaviors = [{ type: "attractor", strength: 20 }];
    const { emitter, run } = await play({ ...ball, life: 9, speed: [0, 3], spread: 180, behaviors });
    emitter.burst(300);
    const invariants = () => {
      const [xs, vs] = [positions(emitter.read()), velocities(emitter.read())];
      return [
        xs.map((x, at) => Math.hypot(...vs[at]) ** 2 / 2 - 20 / Math.hypot(...x, 0.1)),
        xs.map(([x, y], at) => x * vs[at][1] - y * vs[at][0]),
      ];
    };
    const before = invariants();
    run(5, hz);
    expectNear(invariants()[0], before[0], 1);
    expectNear(invariants()[1], before[1], 1e-3);
  });

  test.each([
    [{ strength: 20 }, (r) => 20 / Math.hypot(r, 0.1) - 20 / Math.hypot(2, 0.1)],
    [{ strength: 300, falloff: "none" }, (r) => 300 * (2 - r)],
  ])("a repeller with %j gives each particle its potential energy and no more", async (keys, potential) => {
    const { emitter, run } = await play({
      ...ball,
      life: 9,
      behaviors: [{ type: "repeller", radius: 2, ...keys }],
    });
    emitter.burst(300);
    const expected = lengths(positions(emitter.read())).map((r) => Math.sqrt(2 * potential(r)));
    run(2, hz);
    expectNear(
      lengths(velocities(emitter.read())).map((speed, at) => speed / expected[at]),
      Array(300).fill(1),
      0.01,
    );
  });

  test("with drag, particles come to rest at a strong attractor", async () => {
    const behaviors = [
      { type: "attractor", strength: 20 },
      { type: "drag", rate: 3 },
    ];
    const playing = await play(burstOf(200, { ...ball, behaviors }));
    playing.run(12, hz);
    expect(furthest(playing, 1, hz)).toBeLessThan(0.01);
  });

  test.each([40, 4000, 400_000])(
    "a spring of stiffness %d keeps its amplitude, and sags by g / k",
    async (k) => {
      const spring = { type: "gravity", x: `-${k} * x`, y: `-${k} * y` };
      const swinging = await play(burstOf(1, { shape: { position: { x: 1 } }, behaviors: [spring] }));
      expect(furthest(swinging, 5, hz)).toBeLessThan(1.001);
      const { x, vx } = swinging.emitter.read();
      expectNear(Math.hypot(x[0], vx[0] / Math.sqrt(k)), 1, 2e-3);
      const hanging = await play(
        burstOf(1, { shape: { position: { y: -10 / k } }, behaviors: [spring, { type: "gravity", y: -10 }] }),
      );
      hanging.run(1, hz);
      expectNear(hanging.emitter.read().y[0] * k, -10, 1e-2);
    },
  );

  test("a wind that blows back to the origin is a damped spring", async () => {
    const behaviors = [{ type: "wind", rate: 20, velocity: { x: "-400 * x" } }];
    const { emitter, run } = await play(burstOf(1, { shape: { position: { x: 1 } }, behaviors }));
    run(4, hz);
    expectNear(emitter.read().x, [0], 1e-3);
  });

  test("a strong vortex follows its law from beside its axis", async () => {
    const behaviors = [
      { type: "vortex", strength: 20 },
      { type: "drag", rate: 2 },
    ];
    const { emitter, run } = await play(burstOf(1, { shape: { position: { x: 0.05 } }, behaviors }));
    run(2, hz);
    const law = ([x, , z], v) => [z, 0, -x].map((c, axis) => (20 * c) / Math.hypot(x, z) - 2 * v[axis]);
    const expected = solve([0.05, 0, 0], [0, 0, 0], law, 2);
    const found = [positions(emitter.read())[0], velocities(emitter.read())[0]];
    expectNear(lengths(found), lengths([expected.slice(0, 3), expected.slice(3)]), 0.05);
  });

  test("what floats on a sharp surface settles within a pixel of it", async () => {
    const behaviors = [
      { type: "gravity", y: -1000 },
      { type: "buoyancy", strength: 3000, drag: 8, depth: 0.1 },
    ];
    const { emitter, run } = await play(burstOf(50, { shape: { type: "box", size: { y: 100 } }, behaviors }));
    run(15, hz);
    const { y } = emitter.read();
    expect(Math.max(-lowest(y), highest(y))).toBeLessThan(1);
  });
});

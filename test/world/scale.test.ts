// Mirrored and unequal scales.
import { createWorld } from "sparkdrift";
import { describe, expect, test } from "vitest";
import { drawn, strips } from "../assembly/draw/seeing.js";
import { advance, burstOf, expectNear, fingerprint, play, positions, velocities } from "../playing.js";

const byAxis = (vectors, { x = 1, y = 1, z = 1 }) => vectors.map(([a, b, c]) => [a * x, b * y, c * z]);
const aside = { x: 0.7, y: 0.4, z: -0.3 };
const rotation = { x: 20, y: 30, z: 40 };
const spray = {
  life: 9,
  shape: { type: "box", position: { x: 0.2, y: 0.1 }, size: { x: 0.3, y: 0.2, z: 0.1 }, rotation },
  spread: 60,
  speed: [1, 2],
  velocity: { x: 1, y: 0.5, z: -0.4 },
};
const collider = (shape, keys) => ({ type: "collider", shape, friction: 0.2, ...keys });
const BEHAVIORS = [
  { type: "attractor", position: aside, softening: 1 },
  { type: "vortex", position: aside },
  { type: "turbulence" },
  { type: "wander" },
  { type: "vectorField", resolution: { x: 2 }, vectors: [1, 2, 3, -3, 0, 1], position: aside, rotation },
  { type: "drag", rate: 3, region: { type: "box", position: aside, rotation } },
  collider({ type: "plane", position: aside, normal: { x: -1, y: -0.4, z: 0.2 } }),
  collider({ type: "box", position: { ...aside, y: 1.3 }, rotation }),
  collider({ type: "box", size: { x: 2, y: 1.5, z: 1 }, rotation: { z: 10 } }, { inside: true }),
  collider({ type: "capsule", position: { ...aside, x: 1.2 }, rotation }),
  collider({ type: "heightfield", heights: [[0, 0.2]], position: { x: 1 }, rotation: { z: 90 } }),
];

describe.each([
  ["world", 3, { x: -1 }],
  ["local", 3, { y: -1 }],
  ["world", 3, { x: -1, y: -1, z: -1 }],
  ["local", 3, { x: -1, z: -1 }],
  ["world", 2, { y: -1 }],
  ["local", 2, { x: -1 }],
])("in %s space and %i dimensions, a scale of %j", (space, dimensions, scale) => {
  test.each(BEHAVIORS)("gives the mirror image under %j", async (behavior) => {
    const effect = burstOf(40, { ...spray, dimensions, space, acceleration: aside, behaviors: [behavior] });
    const { world, emitter, run } = await play(effect, { seed: 1, scale });
    const [plain, free] = [effect, { ...effect, behaviors: [] }].map((each) => world.play(each, { seed: 1 }));
    run(0.8);
    const [found, expected] = [emitter.read(), plain.read()];
    expect(fingerprint(expected)).not.toBe(fingerprint(free.read()));
    expectNear(
      [positions(found), velocities(found)],
      [byAxis(positions(expected), scale), byAxis(velocities(expected), scale)],
      2e-3,
    );
  });

  test("leaves gravity, wind and whatever is in world space as they are", async () => {
    const wall = collider(
      { type: "plane", position: { x: 0.1 }, normal: { x: -1 } },
      { bounce: 0, friction: 0 },
    );
    const layers = [
      [{ type: "gravity", x: 2, y: -4 }],
      [{ type: "wind", velocity: { x: 1, y: 2 } }],
      [
        { type: "attractor", falloff: "none", position: { x: 9 }, space: "world" },
        { ...wall, space: "world" },
      ],
    ].map((behaviors) => burstOf(1, { space, behaviors }));
    const { world, emitter, run } = await play({ dimensions, layers }, { scale });
    run(1);
    expectNear(
      [0, 1, 2].map((layer) => positions(emitter.read(layer))),
      [1, -2, 0, 1 / Math.E, 2 / Math.E, 0, 0.1, 0, 0],
      1e-4,
    );
    world.addBehavior(
      collider({ type: "box", position: { x: 2.5 }, size: { x: 1, y: 99, z: 1 } }, { bounce: 0 }),
    );
    run(1);
    expectNear(emitter.read().x, 2, 1e-4);
  });

  test("mirrors offsets, trails, events and children", async () => {
    const parent = burstOf(2, {
      ...spray,
      space,
      life: { pick: [0.2, 9] },
      offset: aside,
      trail: { segments: 3 },
      subEmitters: [{ on: "death", layer: 1, inheritVelocity: 0.5 }],
    });
    const [found, expected] = await Promise.all(
      [scale, 1].map(async (own) => {
        const effect = { dimensions, layers: [parent, { ...spray, space }] };
        const { world, emitter, run } = await play(effect, { seed: 1, scale: own });
        const deaths = [];
        emitter.burst(8);
        emitter.on("death", ({ x, y, z, vx, vy, vz }) => deaths.push([x, y, z], [vx, vy, vz]));
        run(0.4);
        const trails = strips(world.batches()[0]).flatMap((points) => points.map(({ x, y, z }) => [x, y, z]));
        return [positions(emitter.read(0)), positions(emitter.read(1)), deaths, trails];
      }),
    );
    for (const vectors of expected) expect(vectors.length).toBeGreaterThan(1);
    expectNear(
      found,
      expected.map((vectors) => byAxis(vectors, scale)),
      1e-4,
    );
  });
});

describe.each(["world", "local"])("in %s space", (space) => {
  test.each([
    [{ x: -1 }, -40, -1],
    [{ y: -1 }, 180 - 40, -1],
    [{ x: -1, y: -1 }, 180 + 40, 1],
    [{ z: -1 }, 40, 1],
  ])(
    "a scale of %j turns an angle of 40° to %i°, and gives the picture a width of %i",
    async (scale, angle, width) => {
      const { world, emitter, run } = await play(burstOf(1, { space, rotation: 30, spin: 20 }), { scale });
      run(0.5);
      const particles = emitter.read();
      const [batch] = world.batches();
      expectNear(
        [particles.rotation, drawn(batch, "rotation"), particles.size, drawn(batch, "size")],
        [angle, angle, 1, width],
        1e-3,
      );
    },
  );

  test("the mirror comes before the rotation", async () => {
    const options = { scale: { x: -1 }, rotation: { z: 90 }, position: { x: 5 } };
    const { emitter, run } = await play(burstOf(1, { space, velocity: { x: 1, y: 2 } }), options);
    run(1);
    expectNear(positions(emitter.read()), [5 - 2, -1, 0], 1e-4);
  });

  test.each([
    [3, { x: 4 }, 2],
    [3, { x: -1, y: 2, z: 6 }, 3],
    [3, { x: 0, y: 3, z: 0 }, 1],
    [2, { x: 5 }, 3],
    [2, { x: 1, y: -3, z: 50 }, 2],
  ])(
    "in %i dimensions, %j stretches the shape, and scales all else by %d",
    async (dimensions, scale, mean) => {
      const effect = burstOf(20, {
        ...spray,
        dimensions,
        space,
        size: 0.5,
        behaviors: [{ type: "gravity", y: -1 }],
      });
      const world = await createWorld({ seed: 1 });
      const [plain, given, assigned] = [1, scale, 1].map((own) =>
        world.play(effect, { seed: 1, scale: own }),
      );
      assigned.setScale(scale);
      world.update(1e-6);
      const start = plain.read();
      advance(world, 1);
      const signs = Object.fromEntries(
        Object.entries(scale).map(([axis, length]) => [axis, length < 0 ? -1 : 1]),
      );
      const travels = byAxis(velocities(start), signs);
      const expected = byAxis(positions(start), scale).map((birth, index) =>
        birth.map((part, axis) => part + mean * (travels[index][axis] - (axis === 1 ? 0.5 : 0))),
      );
      for (const particles of [given.read(), assigned.read()])
        expectNear([positions(particles), particles.size], [expected, Array(20).fill(0.5 * mean)], 1e-3);
    },
  );

  test(`a new mirror ${space === "local" ? "turns the living round" : "leaves the living"}`, async () => {
    const { emitter, run } = await play(burstOf(1, { space, velocity: { x: 1 } }));
    run(1);
    emitter.setScale({ x: -1 });
    emitter.burst(1);
    run(1);
    expectNear(emitter.read().x, [space === "local" ? -2 : 2, -1], 1e-4);
  });
});

test.each([
  [{ x: NaN }, "scale.x: expected a number"],
  [{ x: 2, y: "2" }, "scale.y: expected a number"],
  [{ x: 2, w: 1 }, 'scale: unknown key "w"'],
  [[1, 2, 3], "scale: expected { x, y, z }"],
  [null, "scale: expected a number"],
])("a scale of %j is refused, and the old one stays", async (scale, message) => {
  const { world, emitter, run } = await play(burstOf(1, { velocity: { x: 1 } }), { scale: -3 });
  expect(() => emitter.setScale(scale)).toThrow(message);
  expect(() => world.play({}, { scale })).toThrow(message);
  run(1);
  expectNear([emitter.read().x, emitter.read().size], [-3, 3], 1e-4);
});

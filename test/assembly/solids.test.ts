// Throws random particles at random arrangements of solids. Distances are worked out here, with three.js's rotations.
import fc from "fast-check";
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { expect, test } from "vitest";
import { burstOf, play, positions, velocities } from "../playing.js";

const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const vector = (min, max) => fc.record({ x: between(min, max), y: between(min, max), z: between(min, max) });
const NONE = fc.constant({ x: 0, y: 0, z: 0 });

const shapes = fc.oneof(
  fc.record({ type: fc.constant("sphere"), radius: between(0.2, 1.5) }),
  fc.record({ type: fc.constant("box"), size: vector(0.1, 3) }),
  fc.record({
    type: fc.constant("capsule"),
    from: vector(-1, 1),
    to: vector(-1, 1),
    radius: between(0.1, 0.8),
  }),
);

const solids = (isMoving) =>
  fc.array(
    fc.record({
      shape: shapes,
      position: vector(-2.5, 2.5),
      rotation: vector(-180, 180),
      velocity: isMoving ? fc.oneof(NONE, vector(-4, 4)) : NONE,
      spin: isMoving ? fc.oneof(NONE, vector(-200, 200)) : NONE,
      bounce: between(0, 1),
      friction: fc.oneof(fc.constant(0), between(0, 1)),
      isOwn: fc.boolean(),
    }),
    { minLength: 2, maxLength: 7, size: "max" },
  );

const scene = (isMoving) =>
  fc.record({
    solids: solids(isMoving),
    hz: fc.constantFrom(30, 60, 144),
    seed: fc.nat(),
    space: fc.constantFrom("world", "local"),
  });

const mapAxes = (each) => ({ x: each("x"), y: each("y"), z: each("z") });
const advanced = (start, rate, time) => mapAxes((axis) => start[axis] + rate[axis] * time);

function distanceTo({ shape, position, rotation, velocity, spin }, time, point) {
  const angles = Object.values(advanced(rotation, spin, time)).map(MathUtils.degToRad);
  const turn = new Quaternion().setFromEuler(new Euler(...angles)).invert();
  const local = new Vector3(...point).sub(advanced(position, velocity, time)).applyQuaternion(turn);
  if (shape.type === "sphere") return local.length() - shape.radius;
  if (shape.type === "box")
    return Math.max(...["x", "y", "z"].map((axis) => Math.abs(local[axis]) - shape.size[axis] / 2));
  const core = new Vector3().subVectors(shape.to, shape.from);
  const share = MathUtils.clamp(local.sub(shape.from).dot(core) / (core.lengthSq() || 1), 0, 1);
  return local.addScaledVector(core, -share).length() - shape.radius;
}

/** Plays a scene above a floor, and calls `check` after each frame. A layer's solids move by expressions, and the world's by `set`. */
async function run({ solids: all, hz, seed, space }, check) {
  const collider = ({ shape, bounce, friction }, pose) => ({
    type: "collider",
    shape: { ...shape, ...pose },
    bounce,
    friction,
  });
  const formula = (start, rate) =>
    mapAxes((axis) => (rate[axis] ? `${start[axis]} + ${rate[axis]} * time` : start[axis]));
  const own = all
    .filter(({ isOwn }) => isOwn)
    .map((solid) =>
      collider(solid, {
        position: formula(solid.position, solid.velocity),
        rotation: formula(solid.rotation, solid.spin),
      }),
    );
  const floor = { type: "collider", shape: { type: "plane", position: { y: -3 } } };
  const thrown = burstOf(150, {
    space,
    shape: { type: "sphere", radius: 6, innerRadius: 5.5, position: { y: 3.5 } },
    speed: [-12, 0],
    spread: 20,
    behaviors: [{ type: "gravity" }, floor, ...own],
  });
  const { world, emitter } = await play(thrown, { seed });
  const shared = all
    .filter(({ isOwn }) => !isOwn)
    .map((solid) => [
      solid,
      world.addBehavior(collider(solid, { position: solid.position, rotation: solid.rotation })),
    ]);
  for (let frame = 1; frame <= 2 * hz; frame++) {
    const time = frame / hz;
    for (const [{ position, velocity, rotation, spin }, behavior] of shared)
      behavior.set({
        shape: { position: advanced(position, velocity, time), rotation: advanced(rotation, spin, time) },
      });
    world.update(1 / hz);
    if (frame % (hz / 6) === 0) check(emitter.read(), time);
  }
  world.dispose();
}

function expectOutside(all, particles, time) {
  expect(particles.count).toBe(150);
  const gaps = positions(particles).flatMap((point) => [
    point[1] + 3,
    ...all.map((solid) => distanceTo(solid, time, point)),
  ]);
  expect(Math.min(...gaps)).toBeGreaterThan(-1e-3);
}

const RUNS = { seed: 15, numRuns: Number(process.env.RUNS ?? 30), endOnFailure: true };

test("none ends inside a still solid, or gains energy from one", () =>
  fc.assert(
    fc.asyncProperty(scene(false), async (given) => {
      let before;
      await run(given, (particles, time) => {
        expectOutside(given.solids, particles, time);
        const energies = velocities(particles).map(
          (velocity, index) => Math.hypot(...velocity) ** 2 / 2 + 9.8 * particles.y[index],
        );
        if (before)
          expect(Math.max(...energies.map((energy, index) => energy - before[index]))).toBeLessThan(0.01);
        before = energies;
      });
    }),
    RUNS,
  ));

test("none ends inside a solid that moves and turns", () =>
  fc.assert(
    fc.asyncProperty(scene(true), (given) =>
      run(given, (particles, time) => expectOutside(given.solids, particles, time)),
    ),
    RUNS,
  ));

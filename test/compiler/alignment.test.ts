// A sub-emitter's `align`, and a layer's `inheritRotation`.
import fc from "fast-check";
import { Quaternion, Vector3 } from "three";
import { describe, test } from "vitest";
import { drawn } from "../assembly/draw/seeing.js";
import { burstOf, expectNear, newborn, play, positions, velocities } from "../playing.js";

const family = (parent, subEmitter, child, dimensions = 3) => ({
  dimensions,
  layers: [
    { life: "forever", ...child },
    burstOf(1, { ...parent, subEmitters: [{ layer: 0, ...subEmitter }] }),
  ],
});

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  test.each([
    [3, "world"],
    [3, "local"],
    [2, "world"],
    [2, "local"],
  ])(
    "a drop that hits a wall facing -x splashes along -x, in %iD and %s space",
    async (dimensions, space) => {
      const shape = { type: "plane", position: { x: 1 }, normal: { x: -1 } };
      const drop = { velocity: { x: 4, y: 2 }, behaviors: [{ type: "collider", shape, response: "kill" }] };
      const splash = { space, shape: { type: "point", position: { y: 0.5 } }, direction: { y: 1 }, speed: 2 };
      const { emitter, run } = await play(
        family(drop, { on: "collision", align: "normal" }, splash, dimensions),
      );
      run(1, hz);
      expectNear([positions(emitter.read()), velocities(emitter.read())], [-1, 0.5, 0, -2, 0, 0], 1e-3);
    },
  );

  test("particles in world space keep the emitter's rotation at their birth", async () => {
    const { world, emitter } = await play({
      emit: { rate: 10 },
      life: 9,
      rotation: 5,
      inheritRotation: true,
    });
    world.update(1e-6);
    for (let frame = 1; frame <= hz; frame++) {
      emitter.setRotation({ z: (100 * frame) / hz });
      world.update(1 / hz);
    }
    expectNear(emitter.read().rotation, [10, 20, 30, 40, 50, 60, 70, 80, 90, 100], 0.01);
  });
});

test.each(["normal", "velocity"])("without a %s the children are not turned", async (align) => {
  const effect = family({ life: 0.1 }, { on: "death", align }, { velocity: { x: 1, y: 2, z: 3 } });
  const { emitter, run } = await play(effect, { rotation: { z: 90 } });
  run(0.2);
  expectNear(velocities(emitter.read()), [-2, 1, 3], 1e-5);
});

test.each([2, 3])("straight down is a half turn about z, in %iD", async (dimensions) => {
  const keys = { on: "birth", align: "velocity" };
  const { emitter, run } = await play(
    family({ velocity: { y: -3 } }, keys, { velocity: { x: 1, y: 2 } }, dimensions),
  );
  run(0.1);
  expectNear(velocities(emitter.read()), [-1, -2, 0], 1e-6);
});

test("children turn by the shortest arc to any velocity, under any pose and in either space", async () => {
  const vector = (most) =>
    fc.record(Object.fromEntries([..."xyz"].map((axis) => [axis, fc.integer({ min: -most, max: most })])));
  const velocity = vector(9).filter(({ x, z }) => x !== 0 || z !== 0);
  const options = fc.record({ rotation: vector(180), scale: fc.constantFrom(1, 2, { x: -1 }) });
  const property = fc.asyncProperty(
    velocity,
    options,
    fc.constantFrom("world", "local"),
    async (v, pose, space) => {
      const own = { x: 1, y: 2, z: 3 };
      const arc = new Quaternion().setFromUnitVectors(
        new Vector3(0, 1, 0),
        new Vector3().copy(v).normalize(),
      );
      const { x, y, z } = new Vector3().copy(own).applyQuaternion(arc);
      const effect = family({ velocity: v }, { on: "birth", align: "velocity" }, { space, velocity: own });
      const { emitter, run } = await play(effect, pose);
      run(0.1);
      expectNear(
        velocities(emitter.read()),
        velocities(await newborn(1, { velocity: { x, y, z } }, pose)),
        1e-3,
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

describe.each(["world", "local"])("inheritRotation in %s space", (space) => {
  test.each([
    [{ rotation: { z: 30 } }, 40],
    [{ rotation: { z: -120 } }, -110],
    [{ rotation: { y: 50, z: 30 } }, 40],
    [{ rotation: { z: 30 }, scale: { x: -1 } }, 20],
    [{ rotation: { z: 30 }, scale: { y: -1 } }, 200],
    [{}, 10],
  ])("under %j reads and draws a rotation of 10 as %i", async (options, angle) => {
    const { world, emitter, run } = await play(
      burstOf(1, { space, rotation: 10, inheritRotation: true }),
      options,
    );
    run(0.1);
    expectNear([emitter.read().rotation, drawn(world.batches()[0], "rotation")], [angle, angle], 1e-3);
  });

  test("follows a later turn in local space alone", async () => {
    const { emitter, run } = await play(burstOf(1, { space, inheritRotation: true }), {
      rotation: { z: 30 },
    });
    run(0.1);
    emitter.setRotation({ z: 0 });
    run(2);
    expectNear(emitter.read().rotation, [space === "local" ? 0 : 30], 1e-3);
  });
});

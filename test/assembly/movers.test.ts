import { describe, expect, test } from "vitest";
import { burstOf, expectNear, highest, lowest, play, positions, velocities } from "../playing.js";

const HZ = [30, 60, 144];
const cloud = (keys = {}) =>
  burstOf(1000, { shape: { type: "box", size: { x: 4, y: 1, z: 1 }, position: { x: 3 } }, ...keys });
const wall = (x, thickness = 0.2, keys = {}) => ({
  type: "collider",
  shape: { type: "box", size: { x: thickness, y: 9, z: 9 }, position: { x } },
  bounce: 1,
  ...keys,
});

/** Calls `change` with the time at the end of each frame, before that frame. */
function drive(world, seconds, hz, change) {
  for (let frame = 1; frame <= Math.round(seconds * hz); frame++) {
    change(frame / hz);
    world.update(1 / hz);
  }
}

function expectBatted(emitter, x) {
  const p = emitter.read();
  expect(p.count).toBe(1000);
  expect(lowest(p.x)).toBeGreaterThan(x);
  expectNear(velocities(p), Array(1000).fill([20, 0, 0]), 0.01);
}

describe.each([10, ...HZ])("at %i Hz", (hz) => {
  describe.each([0.2, 0])(
    "a wall %f thick at 10 units/s leaves none behind, and gives them 20",
    (thickness) => {
      test.each([{}, { fixedStep: 1 / 100 }])("moved by set, in a world with %j", async (options) => {
        const { world, emitter } = await play(cloud(), {}, options);
        const behavior = world.addBehavior(wall(0, thickness));
        world.update(0.1);
        drive(world, 1, hz, (time) => behavior.set({ shape: { position: { x: 10 * time } } }));
        expectBatted(emitter, 10);
      });

      test.each(["world", "local"])(
        "moved by an expression of the world's, for a layer in %s space",
        async (space) => {
          const { world, emitter, run } = await play(cloud({ space }));
          world.addBehavior(wall("10 * time", thickness));
          run(1, hz);
          expectBatted(emitter, 10);
        },
      );

      test("moved by an expression of the layer's", async () => {
        const { emitter, run } = await play(cloud({ behaviors: [wall("10 * time", thickness)] }));
        run(1, hz);
        expectBatted(emitter, 10);
      });

      test("moved by a param", async () => {
        const { world, emitter } = await play(
          cloud({ params: { at: 0 }, behaviors: [wall("at", thickness)] }),
        );
        world.update(0.1);
        drive(world, 1, hz, (time) => emitter.setParams({ at: 10 * time }));
        expectBatted(emitter, 10);
      });

      test("moved by its emitter, beside a collider that stays", async () => {
        const floor = { type: "collider", space: "world", shape: { type: "plane", position: { y: -0.6 } } };
        const { world, emitter } = await play(cloud({ behaviors: [wall(0, thickness), floor] }));
        world.update(0.1);
        drive(world, 1, hz, (time) => emitter.moveTo({ x: 10 * time }));
        expectBatted(emitter, 10);
      });
    },
  );

  test("a plane does the same", async () => {
    const { world, emitter, run } = await play(cloud());
    const shape = { type: "plane", normal: { x: 1 }, position: { x: "10 * time" } };
    world.addBehavior({ type: "collider", shape, bounce: 1 });
    run(1, hz);
    expectBatted(emitter, 10);
  });

  test("a mesh does the same", async () => {
    const { world, emitter, run } = await play(cloud());
    const shape = { type: "mesh", positions: [0, -9, -9, 0, -9, 9, 0, 9, 0], position: { x: "10 * time" } };
    world.addBehavior({ type: "collider", shape, bounce: 1 });
    run(1, hz);
    expectBatted(emitter, 10);
  });

  test("an emitter whose time runs four times as fast sees the wall at a quarter of its speed", async () => {
    const { world, emitter, run } = await play(cloud(), { timeScale: 4 });
    world.addBehavior(wall("10 * time", 0));
    run(1, hz);
    expectNear(velocities(emitter.read()), Array(1000).fill([5, 0, 0]), 0.01);
  });

  test("a wall that teleports hits nothing on its way", async () => {
    const { world, emitter, run } = await play(cloud());
    const behavior = world.addBehavior(wall(0));
    run(0.1, hz);
    behavior.set({ shape: { position: { x: 10 } } }, { teleport: true });
    run(0.2, hz);
    expect(highest(emitter.read().vx)).toBe(0);
  });

  test.each(["set", "emitter"])(
    "a thin paddle that turns by its %s throws each at twice its own speed there",
    async (by) => {
      const spin = Math.PI;
      const paddle = { type: "collider", shape: { type: "box", size: { x: 12, y: 0, z: 9 } }, bounce: 1 };
      const shape = { type: "box", size: { x: 1, y: 1, z: 1 }, position: { x: 3, y: 3 } };
      const { world, emitter } = await play(burstOf(300, { shape, behaviors: by === "set" ? [] : [paddle] }));
      const behavior = by === "set" && world.addBehavior(paddle);
      world.update(0.1);
      const before = positions(emitter.read());
      drive(world, 0.4, hz, (time) =>
        behavior
          ? behavior.set({ shape: { rotation: { z: 180 * time } } })
          : emitter.setRotation({ z: 180 * time }),
      );
      // The blade reaches the point (x, y) when it points at it, and moves along (-y, x) there.
      expectNear(
        velocities(emitter.read()),
        before.map(([x, y]) => [-2 * spin * y, 2 * spin * x, 0]),
        hz < 30 ? 0.3 : 0.05,
      );
    },
  );

  test.each(["world", "layer"])(
    "a sphere of the %s's that grows from nothing throws all outward",
    async (owner) => {
      const ball = { type: "collider", shape: { type: "sphere", radius: "10 * time" }, bounce: 1 };
      const { world, emitter, run } = await play(cloud({ behaviors: owner === "layer" ? [ball] : [] }));
      if (owner === "world") world.addBehavior(ball);
      world.update(1e-4);
      const before = positions(emitter.read());
      run(1, hz);
      const outward = before.map((place) => place.map((part) => (20 * part) / Math.hypot(...place)));
      expectNear(velocities(emitter.read()), outward, 0.01);
    },
  );

  test("a hollow sphere that shrinks keeps all in", async () => {
    const { world, emitter, run } = await play(cloud());
    world.addBehavior({
      type: "collider",
      shape: { type: "sphere", radius: "6 - 5 * time" },
      inside: true,
      bounce: 0,
    });
    run(1, hz);
    const p = emitter.read();
    expect(highest(positions(p).map((place) => Math.hypot(...place)))).toBeLessThan(1.0001);
    expect(lowest(velocities(p).map((velocity) => Math.hypot(...velocity)))).toBeGreaterThan(4.99);
  });

  test("a moving collector takes all that it passes", async () => {
    const { world, emitter } = await play(cloud());
    const collector = world.addBehavior({ type: "collector", shape: wall(0, 0).shape });
    world.update(0.1);
    drive(world, 1, hz, (time) => collector.set({ shape: { position: { x: 10 * time } } }));
    expect(emitter.collected).toBe(1000);
  });

  test("a thin platform lifts what rests on it, and friction takes it along", async () => {
    const dropped = burstOf(50, {
      shape: { type: "box", size: { x: 1, y: 0, z: 1 } },
      behaviors: [{ type: "gravity" }],
    });
    const { world, emitter, run } = await play(dropped, { position: { y: 0.1 } });
    const shape = { type: "box", size: { x: 9, y: 0, z: 9 }, position: { x: "time", y: "2 * time" } };
    world.addBehavior({ type: "collider", shape, bounce: 0, friction: 1 });
    run(2, hz);
    expectNear(emitter.read().y, Array(50).fill(4), 1e-3);
    expectNear(velocities(emitter.read()), Array(50).fill([1, 2, 0]), 1e-3);
  });

  test("what lies on a turntable goes round with it", async () => {
    const { world, emitter, run } = await play(
      burstOf(1, { velocity: { z: -2 }, behaviors: [{ type: "gravity" }] }),
      { position: { x: 2 } },
    );
    const shape = {
      type: "box",
      size: { x: 9, y: 1, z: 9 },
      position: { y: -0.5 },
      rotation: { y: "time * 180 / pi" },
    };
    world.addBehavior({ type: "collider", shape, bounce: 0, friction: 1 });
    run(2, hz);
    expectNear(positions(emitter.read()), [2 * Math.cos(2), 0, -2 * Math.sin(2)], 0.02);
  });

  test("a press squeezes out what lies under it, and none goes through a thin floor", async () => {
    const shape = { type: "box", size: { x: 1, y: 0, z: 1 }, position: { y: 0.01 } };
    const { world, emitter, run } = await play(burstOf(100, { shape, behaviors: [{ type: "gravity" }] }));
    world.addBehavior({
      type: "collider",
      shape: { type: "box", size: { x: 99, y: 0, z: 99 } },
      bounce: 0,
      friction: 1,
    });
    const press = { type: "box", size: { x: 2, y: 2, z: 2 }, position: { y: "max(2 - 3 * time, 0.5)" } };
    world.addBehavior({ type: "collider", shape: press, bounce: 0 });
    run(1, hz);
    const places = positions(emitter.read());
    expect(lowest(places.map(([, y]) => y))).toBeGreaterThan(0);
    expect(
      lowest(places.map(([x, y, z]) => Math.max(Math.abs(x), Math.abs(y - 0.5), Math.abs(z)))),
    ).toBeGreaterThan(0.999);
  });

  describe("particles that are stuck", () => {
    const ceiling = {
      type: "collider",
      response: "stick",
      shape: { type: "box", size: { x: 4, y: 1, z: 4 }, position: { y: 1.5 } },
    };
    const thrown = (more = []) =>
      burstOf(40, {
        shape: { type: "box", size: { x: 1, y: 0, z: 1 } },
        speed: 0,
        velocity: { y: 9 },
        behaviors: [{ type: "gravity" }, ...more],
      });

    async function stuck() {
      const scene = await play(thrown());
      const behavior = scene.world.addBehavior(ceiling);
      scene.run(0.5, hz);
      const before = positions(scene.emitter.read());
      expectNear(
        before.map(([, y]) => y),
        Array(40).fill(1),
        1e-5,
      );
      return { ...scene, behavior, before };
    }

    test("ride along as it moves and turns, and stop with it", async () => {
      const { world, emitter, behavior, before, run } = await stuck();
      drive(world, 1, hz, (time) =>
        behavior.set({ shape: { position: { x: 3 * time, y: 1.5 }, rotation: { z: 90 * time } } }),
      );
      run(0.5, hz);
      expectNear(
        positions(emitter.read()),
        before.map(([x, , z]) => [3.5, 1.5 + x, z]),
        1e-3,
      );
      expectNear(velocities(emitter.read()), Array(40).fill([0, 0, 0]), 0);
    });

    test.each(["removed", "teleported"])(
      "fall at once when it is %s, though another sticky one stays",
      async (how) => {
        const { world, emitter, behavior, run } = await stuck();
        world.addBehavior({ ...ceiling, shape: { type: "sphere", position: { x: 50 } } });
        if (how === "removed") behavior.remove();
        else behavior.set({ shape: { position: { y: 30 } } }, { teleport: true });
        run(1, hz);
        expectNear(emitter.read().y, Array(40).fill(1 - 4.9), 1e-3);
      },
    );

    test("are taken by a collector that comes by", async () => {
      const { world, emitter } = await stuck();
      const collector = world.addBehavior({ type: "collector", shape: wall(-5, 0).shape });
      world.update(0.1);
      drive(world, 1, hz, (time) => collector.set({ shape: { position: { x: 10 * time - 5 } } }));
      expect(emitter.collected).toBe(40);
    });

    test("are carried into a collector that stands still", async () => {
      const { world, emitter, behavior } = await stuck();
      world.addBehavior({ type: "collector", shape: wall(5, 0).shape });
      drive(world, 1, hz, (time) => behavior.set({ shape: { position: { x: 10 * time, y: 1.5 } } }));
      expect(emitter.collected).toBe(40);
    });

    test("ride with their own emitter's collider, and fall when that teleports", async () => {
      const { world, emitter, run } = await play(thrown([ceiling]));
      run(0.5, hz);
      const before = positions(emitter.read());
      drive(world, 1, hz, (time) => emitter.moveTo({ x: 3 * time }));
      run(0.2, hz);
      expectNear(
        positions(emitter.read()),
        before.map(([x, y, z]) => [x + 3, y, z]),
        1e-4,
      );
      emitter.teleport({ x: 50 });
      run(1, hz);
      expectNear(emitter.read().y, Array(40).fill(1 - 4.9), 1e-3);
    });

    test("stay through a shift of the origin", async () => {
      const { world, emitter, before, run } = await stuck();
      world.shift({ y: 1000.3 });
      run(0.2, hz);
      world.shift({ y: -1000.3 });
      run(0.2, hz);
      expectNear(positions(emitter.read()), before, 1e-3);
    });
  });
});

test("what is set before a collider's first update is where it starts from", async () => {
  const { world, emitter, run } = await play(cloud());
  run(0.1);
  world.addBehavior(wall(0)).set({ shape: { position: { x: 10 } } });
  run(0.1);
  expect(highest(emitter.read().vx)).toBe(0);
});

test("a shift of the origin does not disturb a wall that is on its way", async () => {
  const { world, emitter } = await play(cloud());
  const behavior = world.addBehavior(wall(0, 0));
  world.update(0.1);
  drive(world, 1, 60, (time) => {
    behavior.set({ shape: { position: { x: 10 * time, y: 0 } } });
    world.shift({ y: 0.001 });
  });
  expectBatted(emitter, 10);
});

test("set refuses an option that it does not know", async () => {
  const { world } = await play(cloud());
  const behavior = world.addBehavior(wall(0));
  expect(() => behavior.set({}, { teleprot: true })).toThrow(/teleprot.*teleport/);
  expect(() => behavior.set({}, { teleport: 1 })).toThrow(/teleport/);
});

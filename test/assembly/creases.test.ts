import { describe, expect, test } from "vitest";
import { burstOf, expectNear, highest, lowest, play, positions, velocities } from "../playing.js";

const rain = (behaviors, keys = {}) =>
  burstOf(200, {
    shape: { type: "box", size: { x: 1, y: 0.5, z: 1 }, position: { y: 5 } },
    behaviors: [{ type: "gravity" }, ...behaviors],
    ...keys,
  });
const collider = (shape, keys = {}) => ({ type: "collider", shape, ...keys });

/** Two sheets that rise from the z axis at this angle, and either end there or cross. */
function trough(degrees, crosses) {
  const angle = (degrees * Math.PI) / 180;
  const out = crosses ? 0 : 20;
  return [1, -1].map((side) => ({
    type: "box",
    size: { x: 40, y: 0, z: 40 },
    position: { x: side * out * Math.cos(angle), y: out * Math.sin(angle) },
    rotation: { z: side * degrees },
  }));
}

function meshTrough(degrees) {
  const [x, y] = [40 * Math.cos((degrees * Math.PI) / 180), 40 * Math.sin((degrees * Math.PI) / 180)];
  return [{ type: "mesh", positions: [0, 0, -20, 0, 0, 20, x, y, 0, -x, y, 0], indices: [0, 1, 2, 0, 1, 3] }];
}

/** The least height above a V of this slope, in any frame. */
function leastHeight({ world, emitter }, slope, seconds, hz) {
  let least = Infinity;
  for (let frame = 0; frame < seconds * hz; frame++) {
    world.update(1 / hz);
    least = Math.min(least, lowest(positions(emitter.read()).map(([x, y]) => y - slope * Math.abs(x))));
  }
  return least;
}

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  describe.each([5, 20, 60, 80])("a V at ±%i°", (degrees) => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    const shapes = {
      "boxes that meet": trough(degrees, false),
      "boxes that cross": trough(degrees, true),
      triangles: meshTrough(degrees),
    };

    test.each(Object.keys(shapes))("of thin %s holds all", async (name) => {
      for (const material of [{}, { bounce: 0 }, { bounce: 0.2, friction: 0.05 }]) {
        const scene = await play(rain(shapes[name].map((shape) => collider(shape, material))));
        expect(leastHeight(scene, slope, 4, hz)).toBeGreaterThan(-1e-5);
        if (degrees >= 60 && material.bounce === 0) {
          expect(highest(scene.emitter.read().y)).toBeLessThan(0.01);
          expectNear(velocities(scene.emitter.read()), Array(200).fill([0, 0, 0]), 0.05);
        }
      }
    });
  });

  test.each([0.1, 1, 4, 8])(
    "none sinks into a gully of a heightfield with a slope of %f, and all come to rest",
    async (slope) => {
      const gully = { type: "heightfield", heights: [[4 * slope, 0, 4 * slope]], size: { x: 8 } };
      const scene = await play(
        rain([collider(gully, { bounce: 0.3, friction: 0.05 }), { type: "drag", rate: 1.5 }]),
      );
      expect(leastHeight(scene, slope, 8, hz)).toBeGreaterThan(-1e-5);
      expect(highest(scene.emitter.read().y)).toBeLessThan(0.02);
    },
  );

  test("the corner of three thin walls holds all", async () => {
    const walls = ["x", "y", "z"].map((axis) =>
      collider({ type: "box", size: { x: 99, y: 99, z: 99, [axis]: 0 } }, { bounce: 0.3 }),
    );
    const { emitter, run } = await play(
      burstOf(200, {
        shape: { type: "sphere", position: { x: 2, y: 2, z: 2 } },
        speed: 3,
        behaviors: [{ type: "gravity", x: -9, y: -7, z: -5 }, ...walls],
      }),
    );
    run(6, hz);
    expect(lowest(positions(emitter.read()).flat())).toBeGreaterThan(0);
    expectNear(positions(emitter.read()), Array(200).fill([0, 0, 0]), 1e-4);
  });

  describe("particleRadius", () => {
    const floors = {
      plane: { type: "plane" },
      box: { type: "box", size: { x: 9, y: 2, z: 9 }, position: { y: -1 } },
      heightfield: { type: "heightfield", heights: [[0, 0]] },
      mesh: {
        type: "mesh",
        positions: [-9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, 9],
        indices: [0, 1, 2, 0, 2, 3],
      },
    };
    const balls = (behaviors, keys) => rain(behaviors, { size: { pick: [0.2, 1] }, ...keys });

    test.each(Object.keys(floors))("rests balls 0.2 and 1 wide at 0.1 and 0.5 on a %s", async (name) => {
      const floor = collider(floors[name], { particleRadius: "size / 2", bounce: 0.2 });
      for (const [owner, space, scale] of [
        ["layer", "world", 1],
        ["world", "world", 1],
        ["layer", "world", 2],
        ["world", "world", 2],
        ["world", "local", 2],
      ]) {
        const { world, emitter, run } = await play(balls(owner === "layer" ? [floor] : [], { space }), {
          scale,
        });
        if (owner === "world") world.addBehavior(floor);
        run(3, hz);
        const { y, size } = emitter.read();
        expect(new Set(size).size).toBe(2);
        expectNear(
          y,
          Array.from(size, (width) => width / 2),
          2e-4,
        );
      }
    });

    test.each(Object.keys(floors))(
      "that is a number keeps all that far from a %s of the world",
      async (name) => {
        const { world, emitter, run } = await play(rain([]));
        world.addBehavior(collider(floors[name], { particleRadius: 0.3, bounce: 0.2 }));
        run(3, hz);
        expectNear(emitter.read().y, Array(200).fill(0.3), 2e-4);
      },
    );

    test("wedges a ball in a V where it touches both sides", async () => {
      const gully = { type: "heightfield", heights: [[8, 0, 8]], size: { x: 8 } };
      const degrees = (Math.atan(2) * 180) / Math.PI;
      for (const shapes of [[gully], trough(degrees, false), meshTrough(degrees)]) {
        const { emitter, run } = await play(
          rain(shapes.map((shape) => collider(shape, { particleRadius: 0.25, bounce: 0 }))),
        );
        run(3, hz);
        expectNear(emitter.read().y, Array(200).fill(0.25 * Math.sqrt(5)), 2e-3);
      }
    });

    test("keeps balls whole inside a container", async () => {
      const bowl = collider(
        { type: "sphere", radius: 2, position: { y: 5 } },
        { inside: true, particleRadius: 0.5 },
      );
      const { emitter, run } = await play(rain([bowl]));
      run(2, hz);
      expect(highest(positions(emitter.read()).map(([x, y, z]) => Math.hypot(x, y - 5, z)))).toBeCloseTo(
        1.5,
        4,
      );
    });
  });

  test.each(["world", "local"])("the events of a fatal hit have its normal, in %s space", async (space) => {
    const { world, emitter, run } = await play(burstOf(5, { space, speed: 0, velocity: { y: -5 } }), {
      rotation: { z: 90 },
      scale: 2,
    });
    world.addBehavior(collider({ type: "box", position: { x: 3 } }, { response: "kill" }));
    const normals = [];
    for (const name of ["collision", "death"])
      emitter.on(name, ({ nx, ny, nz }) => normals.push([nx, ny, nz]));
    run(1, hz);
    expectNear(normals, Array(10).fill([-1, 0, 0]), 1e-5);
  });

  test("a bounce has the floor's normal, and a death of age has none", async () => {
    const { emitter, run } = await play(rain([collider({ type: "plane" })], { life: 1.2 }));
    const normals = { collision: [], death: [] };
    for (const name in normals) emitter.on(name, ({ nx, ny, nz }) => normals[name].push([nx, ny, nz]));
    run(1.5, hz);
    expect(normals).toEqual({ collision: Array(200).fill([0, 1, 0]), death: Array(200).fill([0, 0, 0]) });
  });
});

// A mesh's scale, turn and alignment, against three's matrices.
import { createWorld } from "sparkdrift";
import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { describe, expect, onTestFinished, test } from "vitest";

const DEGREE = Math.PI / 180;
const UP = new Vector3(0, 1, 0);
const euler = (x, y, z) => new Matrix4().makeRotationFromEuler(new Euler(x * DEGREE, y * DEGREE, z * DEGREE));
const scaling = (x, y, z) => new Matrix4().makeScale(x, y, z);
const product = (...matrices) => matrices.reduce((all, next) => all.multiply(next), new Matrix4());
const arc = (to) =>
  new Matrix4().makeRotationFromQuaternion(new Quaternion().setFromUnitVectors(UP, to.normalize()));

async function play(render, layer = {}, options = {}, effect = undefined) {
  const world = await createWorld({ seed: 3 });
  onTestFinished(() => world.dispose());
  const mesh = { emit: { bursts: [{ count: 1 }] }, life: 1, render: { mode: "mesh", ...render }, ...layer };
  const emitter = world.play(effect?.(mesh) ?? mesh, options);
  const run = (steps) => Array.from({ length: steps }, () => world.update(0.05));
  run(10);
  return { world, emitter, run };
}

/** The model matrix of a particle, as `DrawBatch` describes it. */
function modelOf(world, index = 0) {
  const { attributes, style } = world.batches().find((batch) => batch.style.mesh);
  const at = (name) => (typeof attributes[name] === "number" ? attributes[name] : attributes[name][index]);
  const axis = new Vector3(at("ux"), at("uy"), at("uz"));
  const size = Math.abs(at("size"));
  const sides = style.axis === "scaledTurn" ? [axis.length(), at("frame")] : [size, size];
  const rotation = new Matrix4().makeRotationAxis(
    axis.length() ? axis.normalize() : new Vector3(0, 0, 1),
    at("rotation") * DEGREE,
  );
  return rotation.multiply(scaling(at("size"), ...sides));
}

function expectModel(world, expected) {
  expect(modelOf(world).elements).toEqual(expected.elements.map((part) => expect.closeTo(part, 3)));
}

describe.each(["world", "local"])("in %s space", (space) => {
  describe.each([
    [1, 1, 1],
    [-2, 2, 2],
    [1, -1, 1],
    [1, -1, -1],
    [-1, -1, -1],
  ])("an emitter turned and scaled by %i %i %i", (x, y, z) => {
    const pose = { rotation: { x: 20, y: 50, z: -70 }, scale: { x, y, z } };
    const outer = product(euler(20, 50, -70), scaling(x, y, z));
    const render = { turn: { x: 30, y: -40, z: 110 }, scale: { x: 2, z: 0.5 } };
    const own = product(euler(30, -40, 110), scaling(2, 1, 0.5));

    test("places a mesh that is scaled, turned and then spun about its axis", async () => {
      const { world } = await play({ ...render, axis: { z: 1 } }, { space, spin: 50 }, pose);
      expectModel(world, product(outer, euler(0, 0, 25), own));
    });

    test("spins an open surface about its own y", async () => {
      const { world } = await play({ turn: render.turn, mesh: "arc" }, { space, rotation: 25 }, pose);
      expectModel(world, product(outer, euler(30, -40, 110), euler(0, 25, 0)));
    });

    test("points +y along the velocity, and rolls about that", async () => {
      const layer = { space, rotation: 25, velocity: { x: 1, y: -2, z: 3 } };
      const { world } = await play({ ...render, align: "velocity" }, layer, pose);
      expectModel(world, product(outer, arc(new Vector3(1, -2, 3)), euler(0, 25, 0), own));
    });
  });

  test("a later turn of the emitter takes along only a local mesh", async () => {
    const { world, emitter, run } = await play(
      { mesh: "ring" },
      { space, life: 99 },
      { rotation: { x: 40 } },
    );
    emitter.setRotation({ x: 0, y: 0, z: 0 });
    run(80);
    expectModel(world, euler(space === "local" ? 0 : 40, 0, 0));
  });
});

test("an arrow follows its parabola, and keeps its direction once it is stuck", async () => {
  const floor = { type: "collider", shape: { type: "plane" }, response: "stick" };
  const layer = { life: 9, velocity: { x: 3, y: 4 }, behaviors: [{ type: "gravity", y: -10 }, floor] };
  const { world, run } = await play({ align: "velocity" }, layer, { position: { y: 0.01 } });
  expectModel(world, arc(new Vector3(3, -1, 0)));
  run(20);
  expect(
    UP.clone()
      .applyMatrix4(modelOf(world))
      .angleTo(new Vector3(3, -4, 0)),
  ).toBeLessThan(3 * DEGREE);
});

test("components take curves, expressions and params, and a size's curve multiplies them", async () => {
  const scale = { x: { start: 1, end: 3 }, y: { start: 4, overLife: [1, 0.5] }, z: "age * 10" };
  const params = { tilt: { x: 0, y: 0, z: 30 } };
  const { world } = await play(
    { scale, turn: "tilt", axis: { y: 1 } },
    { params, size: { overLife: [1, 0] } },
  );
  expectModel(world, product(euler(0, 0, 30), scaling(1, 1.5, 2.5)));
});

test("a range is drawn once for each particle", async () => {
  const { world, run } = await play({ scale: { z: [2, 3] } }, { emit: { bursts: [{ count: 200 }] } });
  const depths = () => [...world.batches()[0].attributes.frame.subarray(0, 200)];
  const before = depths();
  run(2);
  expect(depths()).toEqual(before);
  expect([Math.min(...before), Math.max(...before)]).toEqual([expect.closeTo(2, 1), expect.closeTo(3, 1)]);
});

test("a sub-emitter's align turns its children's meshes", async () => {
  const parent = {
    emit: { bursts: [{ count: 1 }] },
    life: 0.2,
    velocity: { x: 1, z: 1 },
    subEmitters: [{ on: "death", layer: 1, align: "velocity" }],
  };
  const { world } = await play({ mesh: "ring" }, { emit: {} }, {}, (mesh) => ({ layers: [parent, mesh] }));
  expectModel(world, arc(new Vector3(1, 0, 1)));
});

test.each(["x", "y", "z"])("bounds and culling hold a mesh that is long in %s", async (axis) => {
  const turn = { x: {}, y: { z: 90 }, z: { y: 90 } }[axis];
  const { world, emitter } = await play({ scale: { [axis]: 20 }, turn }, {}, { position: { x: 10.5 } });
  const identity = new Matrix4().elements;
  const isSeen = () => world.batches({ view: identity, projection: identity })[0].visible;
  expect(emitter.bounds().min.x).toBeLessThanOrEqual(0.5);
  expect(isSeen()).toBe(true);
  world.shift({ x: 30 });
  expect(isSeen()).toBe(false);
});

test("a curve over a life that never ends is refused", async () => {
  await expect(play({ scale: { y: { end: 2 } } }, { life: "forever" })).rejects.toThrow("render.scale.y.end");
});

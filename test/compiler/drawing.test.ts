import { expect, test } from "vitest";
import { drawn } from "../assembly/draw/seeing.js";
import { burstOf, expectNear, play } from "../playing.js";

async function batchAfter(seconds, keys, options = {}) {
  const { world, run } = await play(burstOf(1, keys), options);
  run(seconds);
  return world.batches()[0];
}

const axisOf = (batch) => ["ux", "uy", "uz"].map((name) => drawn(batch, name)[0]);

test.each(["world", "local"])("an axis turns with the emitter in %s space", async (space) => {
  const turned = { rotation: { z: 90 }, scale: 2 };
  const stretched = await batchAfter(
    0.1,
    { space, velocity: { x: 3 }, render: { mode: "stretched" } },
    turned,
  );
  expectNear(axisOf(stretched), [0, 6, 0], 1e-5);
  const flat = await batchAfter(0.1, { space, render: { mode: "flat", axis: { y: 1 } } }, turned);
  expectNear(axisOf(flat), [-1, 0, 0], 1e-6);
  expect([stretched.style.axis, flat.style.axis]).toEqual(["velocity", "normal"]);
});

test("each mesh keeps an axis of its own", async () => {
  const { world, run } = await play(burstOf(50, { spin: 90, render: { mode: "mesh" } }));
  run(0.1);
  const first = drawn(world.batches()[0], "ux");
  run(0.1);
  expect(new Set(first).size).toBe(50);
  expect(drawn(world.batches()[0], "ux")).toEqual(first);
});

test("a mesh in local space leans with its emitter", async () => {
  const keys = { space: "local", rotation: 90, render: { mode: "mesh", axis: { x: 1 } } };
  const batch = await batchAfter(0.1, keys, { rotation: { z: 90 } });
  // A quarter turn about x and then one about z is a third of a turn about (1, 1, 1).
  expectNear([axisOf(batch), drawn(batch, "rotation")], [0.5, 0.5, 0.5, 120], 1e-3);
});

test("blended frames have the share of the next as their fraction, and once through they end on the last", async () => {
  const frameAt = async (seconds, sprite) =>
    drawn(
      await batchAfter(seconds, { life: 1, sprite: { columns: 4, blendFrames: true, ...sprite } }),
      "frame",
    )[0];
  expectNear(await frameAt(0.55, { fps: 10, startFrame: 2 }), 3.5, 1e-4);
  expectNear([await frameAt(0.3, {}), await frameAt(0.9, {})], [1.2, 3], 1e-4);
});

test.each(["cube", "sphere", "rock", "shard"])(
  "the %s is closed, faces outward and fits a unit cube",
  async (mesh) => {
    const { vertices } = (await batchAfter(0.1, { render: { mode: "mesh", mesh } })).style.mesh;
    const area = [0, 0, 0];
    for (let at = 0; at < vertices.length; at += 24) {
      const [a, b, c] = [0, 8, 16].map((corner) => [...vertices.subarray(at + corner, at + corner + 3)]);
      const cross = [0, 1, 2].map((axis) => {
        const [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
        return (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
      });
      cross.forEach((part, axis) => (area[axis] += part));
      expect(cross.reduce((sum, part, axis) => sum + part * a[axis], 0)).toBeGreaterThan(0);
      expect(cross.reduce((sum, part, axis) => sum + part * vertices[at + 4 + axis], 0)).toBeGreaterThan(0);
      expect(Math.max(...a.map(Math.abs))).toBeLessThanOrEqual(0.5);
    }
    expectNear(area, [0, 0, 0], 1e-5);
  },
);

test("a world is idle while nothing plays or all is paused, and says when a call may change the picture", async () => {
  const { world, emitter, run } = await play(burstOf(1, { life: 0.1 }));
  let wakes = 0;
  world.onWake = () => wakes++;
  expect(world.isIdle).toBe(false);
  emitter.pause();
  expect([world.isIdle, wakes]).toEqual([true, 1]);
  emitter.resume();
  run(0.2);
  expect([world.isIdle, wakes]).toEqual([true, 2]);
  emitter.burst(1);
  emitter.kill();
  // Its "complete" is still to be delivered.
  expect([world.isIdle, wakes]).toEqual([false, 4]);
});

import { expect, test } from "vitest";
import { CHUNK } from "../../src/kernel/generated/abi.js";
import { burstOf, expectNear, fingerprint, play, positions, velocities } from "../playing.js";

const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
const along = (a, direction, distance) => a.map((part, axis) => part + direction[axis] * distance);
const cloud = { type: "box", position: { y: 2 } };
const thrown = { x: [-2, 2], y: [-12, 2], z: [-2, 2] };

test.each([1, 3, 4, 5, CHUNK + 1])(
  "%i particles each bounce off a rough slope by Coulomb's law",
  async (count) => {
    const [normal, gravity, bounce, friction] = [[0.6, 0.8, 0], [0, -10, 0], 0.9, 0.1];
    const slope = { type: "collider", shape: { type: "plane", normal: { x: 3, y: 4 } }, bounce, friction };
    const { emitter, run } = await play({
      life: 9,
      shape: cloud,
      velocity: thrown,
      behaviors: [{ type: "gravity", y: -10 }, slope],
    });
    emitter.burst(count);
    const start = emitter.read();
    run(0.6, 30);
    const launches = velocities(start);
    const expected = positions(start).map((place, index) => {
      const fly = (from, velocity, time) => [
        along(along(from, velocity, time), gravity, time ** 2 / 2),
        along(velocity, gravity, time),
      ];
      const [gap, rise, fall] = [place, launches[index], gravity].map((vector) => dot(vector, normal));
      const impact = Math.sqrt(rise ** 2 - 2 * fall * gap);
      const time = (rise + impact) / -fall;
      if (time > 0.6) return fly(place, launches[index], 0.6);
      const [contact, incoming] = fly(place, launches[index], time);
      const across = along(incoming, normal, impact);
      const kept = Math.max(1 - (friction * (1 + bounce) * impact) / Math.hypot(...across), 0);
      return fly(contact, along(along([0, 0, 0], across, kept), normal, bounce * impact), 0.6 - time);
    });
    const end = emitter.read();
    expectNear(
      [positions(end), velocities(end)],
      [0, 1].map((part) => expected.map((state) => state[part])),
      1e-3,
    );
  },
);

test.each([0.3, 4])("under a drag of %d, a bounce folds the path of a straight throw", async (rate) => {
  const behaviors = [
    { type: "drag", rate },
    { type: "collider", shape: { type: "plane" }, bounce: 0.5 },
  ];
  const { emitter, run } = await play({ life: 9, shape: cloud, velocity: thrown, behaviors });
  emitter.burst(200);
  const { y, vy } = emitter.read();
  run(0.5, 30);
  const unhindered = Array.from(y, (from, index) => from + (vy[index] * -Math.expm1(-rate * 0.5)) / rate);
  expect(unhindered.filter((height) => height < 0).length).toBeGreaterThan(20);
  expectNear(
    emitter.read().y,
    unhindered.map((height) => Math.max(height, -0.5 * height)),
    1e-4,
  );
});

test("particles in a room go the same way, to the byte, whether or not their hits are heard", async () => {
  const room = { type: "box", position: { y: 2 }, size: { x: 2, y: 4, z: 2 } };
  const behaviors = [
    { type: "gravity" },
    { type: "drag", rate: [0, 2] },
    { type: "collider", shape: room, inside: true, bounce: [0, 1], friction: { pick: [0, 0.3] } },
  ];
  const [heard, unheard] = await Promise.all(
    [0, 1].map(() => play(burstOf(501, { shape: cloud, velocity: thrown, behaviors }))),
  );
  let hits = 0;
  heard.emitter.on("collision", () => hits++);
  for (const { run } of [heard, unheard]) run(2);
  expect(hits).toBeGreaterThan(1000);
  expect(fingerprint(unheard.emitter.read())).toBe(fingerprint(heard.emitter.read()));
});

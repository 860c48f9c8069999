import { createWorld } from "sparkdrift";
import { expect, test, vi } from "vitest";
import { MOST_REPLAY_WORK } from "../../src/format/limits.js";
import { COLLIDERS_PER_WORK, NEIGHBOUR_WORK } from "../../src/kernel/generated/abi.js";
import { burstOf, fingerprint, play } from "../playing.js";

// A limit that a test reaches in a moment. The real one is tested in soundness.test.ts and with the command.
vi.mock("../../src/format/limits.js", async (original) => ({ ...(await original()), MOST_REPLAY_WORK: 6e6 }));

const TOO_MUCH = "this would take more than 6e+6 particle steps";
const floor = { type: "collider", shape: { type: "plane", position: { y: -99 } } };
const floors = Array(2 * COLLIDERS_PER_WORK).fill(floor);
const scattered = { type: "box", size: { x: 90, y: 90, z: 90 } };

/** The seconds for which 1,000 particles may be replayed, if each step of one counts as this many. */
const secondsFor = (work) => MOST_REPLAY_WORK / (1000 * 60 * work);

const COSTS = [
  ["nothing", [], 1],
  ["colliders", floors, 3],
  ["a flock", [{ type: "flock" }], 1 + NEIGHBOUR_WORK],
  ["a fluid, in two parts", [{ type: "fluid" }], 2 * (1 + NEIGHBOUR_WORK)],
];

test.each(COSTS)("a prewarm or a seek among %s is refused before it starts", async (_, behaviors, work) => {
  const effect = burstOf(1000, { shape: scattered, behaviors });
  const { world, emitter, run } = await play(effect);
  run(0.1);
  const before = fingerprint(emitter.read());
  const refusal = expect.objectContaining({
    name: "EffectError",
    path: "prewarm",
    message: expect.stringContaining(TOO_MUCH),
  });
  const seconds = secondsFor(work) * 1.05;
  expect(() => world.load({ ...effect, prewarm: seconds })).toThrow(refusal);
  expect(() => world.play({ ...effect, prewarm: seconds })).toThrow(refusal);
  expect(() => emitter.seek(seconds)).toThrow(`seek: ${TOO_MUCH}`);
  expect([world.stats.born, fingerprint(emitter.read())]).toEqual([1000, before]);
  expect(world.play({ ...effect, prewarm: secondsFor(work) * 0.7 }).count).toBe(1000);
});

test.each(COSTS)(
  "where an expression hides the count, a prewarm among %s stops at the limit",
  async (_, behaviors, work) => {
    const world = await createWorld({ seed: 1 });
    const effect = burstOf("1000", { shape: scattered, behaviors, prewarm: secondsFor(work) * 1.05 });
    expect(() => world.play(effect)).toThrow(
      new RangeError(`prewarm: ${TOO_MUCH}. Ask for less time, or fewer particles.`),
    );
    expect([world.stats.born, world.count]).toEqual([1000, 0]);
  },
);

test.each([...COSTS.slice(1), ["attractors", floors.map(() => ({ type: "attractor" })), 3]])(
  "the world's %s count too, but not against a layer that ignores them",
  async (_, behaviors, work) => {
    const world = await createWorld({ seed: 1 });
    for (const behavior of behaviors) world.addBehavior(behavior);
    const effect = burstOf(1000, { shape: scattered, prewarm: secondsFor(work) * 1.05 });
    expect(() => world.play(effect)).toThrow(TOO_MUCH);
    expect(world.play({ ...effect, worldBehaviors: false }).count).toBe(1000);
    expect(world.play(effect, { worldBehaviors: false }).count).toBe(1000);
  },
);

test("dense neighbours and contacts count for more", async () => {
  const world = await createWorld({ seed: 1 });
  const flock = { type: "flock", radius: 999, separation: 0, cohesion: 0 };
  const dense = burstOf(1000, {
    shape: scattered,
    behaviors: [flock],
    prewarm: secondsFor(1 + NEIGHBOUR_WORK) * 0.8,
  });
  const bowl = { type: "collider", shape: { type: "sphere" }, inside: true, bounce: 1 };
  const rattling = burstOf(1000, { speed: 200, behaviors: [bowl], prewarm: secondsFor(1) / 2 });
  for (const effect of [dense, rattling]) expect(() => world.play(effect)).toThrow(`prewarm: ${TOO_MUCH}`);
});

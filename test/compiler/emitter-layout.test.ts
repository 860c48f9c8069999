import { describe, expect, test } from "vitest";
import { emitterBytes, paramsOffset, travellingParams } from "../../src/compiler/emitter-layout.js";
import { readEffect } from "../../src/format/read.js";
import { Buffer, Chain, System, Timer, World as Fields } from "../../src/kernel/generated/abi.js";
import { Kernel } from "../../src/kernel/kernel.js";
import { World } from "../../src/world/world.js";
import { expectNear } from "../playing.js";

const params = { tint: "red", paddle: 1, goal: { x: 0, y: 0, z: 0 } };
const effectWith = (behavior) => ({ params, emit: { rate: 1 }, behaviors: [behavior] });
const paddle = effectWith({ type: "collider", shape: { type: "box", position: { x: "paddle" } } });

test.each([
  [true, paddle.behaviors[0]],
  [true, { type: "collider", shape: { type: "sphere", radius: "1 + abs(goal.y)" } }],
  [true, { type: "collector", shape: { type: "sphere", position: "goal" } }],
  [false, { type: "collider", bounce: "paddle", shape: { type: "box", position: { x: "time" } } }],
  [false, { type: "attractor", position: "goal" }],
])("whether params travel is %s for %j", (travels, behavior) => {
  const effect = readEffect(effectWith(behavior));
  const first = paramsOffset(effect);
  expect(travellingParams(effect)).toEqual(travels ? { start: first + 32, end: first + 64 } : undefined);
  expect(emitterBytes(effect)).toBe(first + (travels ? 96 : 32));
});

/** An emitter, and its `paddle` as it was set, at the start of the last step, and at its end. */
async function playPaddle(options = {}, fixedStep = 0) {
  const kernel = await Kernel.create(1);
  const world = new World(kernel, { seed: 1, maxDelta: 0.1, fixedStep, maxParticles: 99, behaviors: [] });
  const emitter = world.play(paddle, options);
  const { memory } = kernel;
  const system = memory.int(memory.int(kernel.world + Fields.systems) + Chain.first);
  const row = memory.int(memory.int(memory.int(system + System.timers) + Buffer.data) + Timer.emitter);
  const effect = readEffect(paddle);
  const offsets = [paramsOffset(effect), ...Object.values(travellingParams(effect))];
  return { world, emitter, copies: () => offsets.map((offset) => memory.floats(row + offset, 8)[4]) };
}

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  test("a param travels during the next update, and then rests", async () => {
    const { world, emitter, copies } = await playPaddle();
    world.update(1 / hz);
    for (const to of [2, 3]) {
      emitter.setParams({ paddle: to });
      expect([copies()[0], copies()[2]]).toEqual([to, to - 1]);
      world.update(1 / hz);
      expect(copies()).toEqual([to, to - 1, to]);
    }
    world.update(1 / hz);
    expect(copies()).toEqual([3, 3, 3]);
  });

  test("under a fixed step, a steady param has its value at the time of each step", async () => {
    const { world, emitter, copies } = await playPaddle({ params: { paddle: 0 } }, 0.02);
    world.update(0.02);
    for (let frame = 1; frame <= hz; frame++) {
      emitter.setParams({ paddle: frame / hz });
      world.update(1 / hz);
    }
    expectNear(copies(), [1, 0.98, 1], 1e-5);
  });
});

test.each([
  [1, 3],
  [2, 6],
])("at timeScale %d, an update of 0.1 s takes a param there in %i equal steps", async (timeScale, steps) => {
  const { world, emitter, copies } = await playPaddle({ timeScale });
  world.update(0.1);
  emitter.setParams({ paddle: 7 });
  world.update(0.1);
  expectNear(copies(), [7, 7 - 6 / steps, 7], 1e-5);
});

test.each(
  Object.entries({
    "before the first update": (_, __, set) => set(),
    "before a teleport": (world, emitter, set) => (world.update(0.1), set(), emitter.teleport({})),
    "during a pause": (world, emitter, set) => (world.update(0.1), emitter.pause(), set(), emitter.resume()),
    "before update(0)": (world, _, set) => (world.update(0.1), set(), world.update(0)),
    "after a shift": (world, _, set) => (world.update(0.1), world.shift({ x: 8 }), set()),
  }),
)("a param that is set %s does not travel", async (_, calls) => {
  const { world, emitter, copies } = await playPaddle();
  calls(world, emitter, () => emitter.setParams({ paddle: 9 }));
  world.update(0.01);
  expect(copies()).toEqual([9, 9, 9]);
});

// The game's scenes must do the work that their tables say.
import { createWorld } from "sparkdrift";
import { expect, test, vi } from "vitest";
import { createSimulation } from "../../bench/cases.js";
import { Arena } from "../../bench/game/arena.js";
import { run } from "../../bench/measure.js";
import { expectNear } from "../playing.js";

test("the arena has 300 emitters of ten effects and 100 boxes, plays 50 more a second, and hears them", async () => {
  const world = await createWorld({ seed: 1 });
  const [play, addBehavior] = [vi.spyOn(world, "play"), vi.spyOn(world, "addBehavior")];
  const arena = new Arena(world);
  const effects = new Set(play.mock.calls.map(([effect]) => effect.name));
  expect([play.mock.calls.length, effects.size, addBehavior.mock.calls.length]).toEqual([300, 10, 100]);
  const before = structuredClone(arena.boxes);
  for (let frame = 0; frame < 64; frame++) {
    arena.advance(1 / 32);
    world.update(1 / 32);
  }
  expect(play.mock.calls.length).toBe(400);
  expect(arena.boxes.filter(({ position }, index) => position.x !== before[index].position.x).length).toBe(5);
  expect(Object.keys(arena.heard).filter((name) => arena.heard[name] === 0)).toEqual([]);
});

test.each([{ emitters: 100, isBusy: true }, { usedOnce: "scale" }, { colliders: 100 }])(
  "the fountain with %j keeps the particles that it is timed for",
  async (changes) => {
    const simulation = await createSimulation({
      engine: "kernel",
      scene: "fountain",
      particles: 10_000,
      ...changes,
    });
    run(simulation, 300);
    expectNear(simulation.count, 10_000, 200);
  },
);

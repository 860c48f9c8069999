import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { campfire, fireworks } from "sparkdrift/effects";
import { expect, test, vi } from "vitest";
import { Kernel } from "../../src/kernel/kernel.js";
import { WorldFamily } from "../../src/world/world.js";
import { loadMended, randomEffects } from "../format/random-effects.js";
import { advance } from "../playing.js";

const FLOOR = { type: "collider", shape: { type: "box", position: { y: -1 }, size: { x: 9, y: 1, z: 9 } } };

/** Plays, moves and draws an effect, with or without a collider. Each call of the result is a frame. */
function script(world, text, hasFloor) {
  if (hasFloor) world.addBehavior(FLOOR);
  const emitter = world.play(loadMended(world, JSON.parse(text)));
  let x = 0;
  return () => {
    emitter.moveTo({ x: (x += 0.1) });
    world.update(1 / 20);
    return JSON.stringify([
      world.batches().map(({ count, attributes: { x: xs } }) => Array.from(xs.slice?.(0, count) ?? [xs])),
      world.count,
    ]);
  };
}

test("more siblings than a page has memories share one", async () => {
  const created = vi.spyOn(Kernel, "create");
  const family = new WorldFamily();
  const worlds = await Promise.all(Array.from({ length: 150 }, () => family.createWorld()));
  const kernels = await Promise.all(created.mock.results.map(({ value }) => value));
  created.mockRestore();
  expect(new Set(kernels.map(({ memory }) => memory.wasm)).size).toBe(1);
  worlds.forEach((world, index) => world.play({ life: 1, emit: { bursts: [{ count: index + 1 }] } }));
  for (const world of worlds) world.update(0.1);
  expect(worlds.map(({ count }) => count)).toEqual(worlds.map((_, index) => index + 1));
});

test("a sibling has the particles of a world on its own, while others come, run and go", async () => {
  const family = new WorldFamily();
  const options = { seed: 3, maxParticles: 2000 };
  const property = fc.asyncProperty(
    randomEffects,
    randomEffects,
    fc.boolean(),
    async (own, other, hasFloor) => {
      const [alone, sibling] = [await createWorld(options), await family.createWorld(options)];
      const [expected, found] = [script(alone, own, hasFloor), script(sibling, own, hasFloor)];
      for (const text of [other, own]) {
        const neighbour = await family.createWorld(options);
        const disturb = script(neighbour, text, !hasFloor);
        for (let frame = 0; frame < 5; frame++) {
          disturb();
          expect(found()).toBe(expected());
        }
        neighbour.dispose();
      }
      sibling.dispose();
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 20 });
});

test("a sibling that is disposed of in mid-play gives back all its memory", async () => {
  const family = new WorldFamily();
  const { stats } = await family.createWorld();
  const sizes = [stats.memoryBytes];
  for (let round = 0; round < 60; round++) {
    const world = await family.createWorld({ seed: 1 });
    world.addBehavior(FLOOR);
    world.play(campfire).on("death", () => {});
    world.play(fireworks);
    advance(world, 0.5, 10);
    world.batches();
    sizes.push(world.stats.memoryBytes);
    world.dispose();
  }
  expect(sizes[1]).toBeGreaterThan(sizes[0]);
  expect(sizes.at(-1)).toBe(sizes[3]);
});

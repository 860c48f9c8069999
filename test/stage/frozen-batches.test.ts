import { createWorld } from "sparkdrift";
import { expect, onTestFinished, test } from "vitest";
import { FrozenBatches } from "../../src/stage/frozen-batches.js";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

test("an empty trail is frozen along with the rest when the memory grows during the skip", async () => {
  const world = await createWorld();
  onTestFinished(() => world.dispose());
  world.play({ delay: 100, emit: { rate: 1 }, trail: { duration: 1 } });
  world.play({ emit: { bursts: [{ time: 0.5, count: 500_000 }] }, life: 10 });
  const frozen = new FrozenBatches(world, () => IDENTITY, false);
  const { memoryBytes } = world.stats;
  frozen.update(0, (seconds) => (world.update(seconds), true));
  expect(world.stats.memoryBytes).toBeGreaterThan(memoryBytes);
  expect(frozen.batches().map(({ count }) => count)).toEqual([0, 0, 500_000]);
});

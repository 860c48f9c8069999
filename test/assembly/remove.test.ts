import fc from "fast-check";
import { expect, test } from "vitest";
import { CHUNK } from "../../src/kernel/generated/abi.js";
import { burstOf, expectNear, play } from "../playing.js";

test("exactly the expired go, and every column of the others stays with its particle", async () => {
  const input = fc.tuple(
    fc.integer({ min: 1, max: 3000 }),
    fc.constantFrom("alpha", "additive"),
    fc.constantFrom(0.11, 0.3, 9),
  );
  const property = fc.asyncProperty(input, async ([count, blend, longest]) => {
    const keys = { life: [0.1, longest], speed: [1, 2], size: [1, 2], render: { blend } };
    const { world, emitter } = await play(burstOf(count, keys));
    world.update(0.05);
    const born = emitter.read();
    for (let age = 0.1; age < 0.4; age += 0.05) {
      world.update(0.05);
      const p = emitter.read();
      const ids = born.id.filter((id) => born.life[id] > age + 2e-5);
      expect(p.id).toEqual(ids);
      for (const name of ["vx", "life", "size"])
        expect(p[name]).toEqual(Float32Array.from(ids, (id) => born[name][id]));
      expectNear(
        p.z,
        p.vz.map((v) => v * age),
        1e-5,
      );
    }
  });
  await fc.assert(property, {
    seed: 5,
    numRuns: 40,
    examples: [
      [[64, "alpha", 0.11]],
      [[65, "additive", 0.11]],
      [[3 * CHUNK + 5, "alpha", 0.3]],
      [[4 * CHUNK + 5, "additive", 0.3]],
      [[3 * CHUNK, "additive", 0.11]],
    ],
  });
});

test("an alpha-blended layer is drawn in birth order", async () => {
  const { world, run } = await play({ emit: { rate: 2000 }, life: [0.1, 1], alpha: { overLife: [1, 0] } });
  run(1.5);
  const [{ count, attributes }] = world.batches();
  const ages = attributes.age.slice(0, count);
  expect(count).toBeGreaterThan(900);
  expect(ages).toEqual(ages.toSorted().reverse());
});

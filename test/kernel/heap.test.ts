import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Kernel } from "../../src/kernel/kernel.js";
import { burstOf, expectNear, play } from "../playing.js";

test("blocks are aligned, zeroed and apart, keep their contents as they grow, and merge when freed", async () => {
  const calls = fc.array(fc.tuple(fc.nat(7), fc.nat(30000)), { maxLength: 60, size: "max" });
  const property = fc.asyncProperty(calls, async (list) => {
    const { exports, memory } = await Kernel.create();
    const first = exports.allocate(1);
    exports.free(first);
    const [sizes, addresses] = [Array(8).fill(0), Array(8).fill(0)];
    const block = (slot) => memory.u8.subarray(addresses[slot], addresses[slot] + sizes[slot]);
    for (const [slot, bytes] of list) {
      if (bytes % 3 === 0) {
        exports.free(addresses[slot]);
        addresses[slot] = sizes[slot] = 0;
        continue;
      }
      const old = sizes[slot];
      addresses[slot] = exports.enlarge(addresses[slot], BigInt((sizes[slot] += bytes)));
      expect(addresses[slot] % 64).toBe(0);
      expect(block(slot).subarray(old).some(Boolean)).toBe(false);
      block(slot).fill(slot + 1, old);
      expect(sizes.every((_, other) => block(other).every((byte) => byte === other + 1))).toBe(true);
    }
    addresses.forEach((address) => exports.free(address));
    expect(exports.allocate(memory.bytes - first - 64)).toBe(first);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test("when memory runs out, births are dropped and the living are unharmed", async () => {
  const { world, emitter, run } = await play(burstOf(100, { velocity: { x: 1 } }));
  run(1);
  const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
    throw new RangeError("no memory");
  });
  expect(() => emitter.burst(5000)).toThrow("out of memory");
  grow.mockRestore();
  run(1);
  expect(world.stats.dropped).toBeGreaterThan(4000);
  expect(world.count + world.stats.dropped).toBe(5100);
  expectNear(emitter.read().x.slice(0, 100), Array(100).fill(2), 1e-5);
});

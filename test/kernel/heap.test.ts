import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Heap } from "../../src/kernel/heap.js";
import { Memory } from "../../src/kernel/memory.js";
import { burstOf, expectNear, play } from "../playing.js";

test("blocks are aligned, zeroed and apart, keep their contents as they grow, and merge when freed", () => {
  const calls = fc.array(fc.tuple(fc.nat(7), fc.nat(30000)), { maxLength: 60 });
  const property = fc.property(calls, (list) => {
    const memory = new Memory();
    const heap = new Heap(memory, 1024);
    const sizes = Array(8).fill(0);
    const block = (slot) => memory.u8.subarray(memory.int(slot * 4), memory.int(slot * 4) + sizes[slot]);
    for (const [slot, bytes] of list) {
      if (bytes % 3 === 0) {
        heap.free(memory.int(slot * 4));
        memory.setInt(slot * 4, (sizes[slot] = 0));
        continue;
      }
      const old = sizes[slot];
      heap.enlarge(slot * 4, (sizes[slot] += bytes));
      expect(memory.int(slot * 4) % 16).toBe(0);
      expect(block(slot).subarray(old).some(Boolean)).toBe(false);
      block(slot).fill(slot + 1, old);
      expect(sizes.every((_, other) => block(other).every((byte) => byte === other + 1))).toBe(true);
    }
    sizes.forEach((_, slot) => heap.free(memory.int(slot * 4)));
    expect(heap.allocate(memory.bytes - 1024)).toBe(1024);
  });
  fc.assert(property, { seed: 2, numRuns: 40 });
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

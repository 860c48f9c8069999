import { createWorld } from "sparkdrift";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { fingerprint, play } from "../playing.js";
import { scenes } from "../sampler.js";

afterEach(() => vi.unstubAllGlobals());

const PAGES_IN_A_MIB = 16;

/** Makes the device refuse some memories, and gives the list of those that it grants. */
function refuseMemories(isRefused) {
  const granted = [];
  class Memory extends WebAssembly.Memory {
    constructor(descriptor) {
      if (isRefused(descriptor)) throw new RangeError("WebAssembly.Memory(): could not allocate memory");
      super(descriptor);
      granted.push(descriptor);
    }
  }
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { Memory: { value: Memory } }));
  return granted;
}

async function fountainOn(threads) {
  const { world, emitter, run } = await play(scenes.fountain, {}, { threads });
  onTestFinished(() => world.dispose());
  run(1, 30);
  return [world.stats.threads, fingerprint(emitter.read())];
}

test.each([
  [1500, 2, 1024],
  [256, 2, 256],
  [255, 1, undefined],
])(
  "where %i MiB can be shared, two threads become %i, and give the same bytes",
  async (mebibytes, threads, taken) => {
    const [, alone] = await fountainOn(1);
    const granted = refuseMemories(({ shared, maximum }) => shared && maximum > mebibytes * PAGES_IN_A_MIB);
    expect(await fountainOn(2)).toEqual([threads, alone]);
    expect(granted.map(({ maximum }) => maximum && maximum / PAGES_IN_A_MIB)).toEqual([taken]);
  },
);

test("a world that fills its smaller memory says so once, and carries on", async () => {
  refuseMemories(({ maximum }) => maximum > 256 * PAGES_IN_A_MIB);
  const { world, emitter, run } = await play({ life: 9 }, {}, { threads: 2, maxParticles: Infinity });
  onTestFinished(() => world.dispose());
  emitter.burst(10);
  expect(() => emitter.burst(1e8)).toThrow(/out of memory/);
  run(0.1);
  expect(world.stats.memoryBytes).toBeLessThanOrEqual(2 ** 28);
  expect(world.stats).toMatchObject({ born: world.count, dropped: 1e8 + 10 - world.count, threads: 2 });
});

test.each([1, 2])("one world too many, on %i threads, is an error that names the cause", async (threads) => {
  const granted = refuseMemories(() => granted.length === 2);
  const worlds = [await createWorld(), await createWorld()];
  const error = await createWorld({ threads }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RangeError);
  expect(error.message).toMatch(/memory for another world.*about 120 in a page\. Dispose of the worlds/);
  expect(error.cause.message).toContain("could not allocate memory");
  granted.pop();
  worlds.push(await createWorld());
  expect(worlds.map(({ count }) => count)).toEqual([0, 0, 0]);
});

// Effects are known by their contents, and emitters by what they were played from.
import { createWorld } from "sparkdrift";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { burstOf } from "../playing.js";

/** The same contents, with the keys of every object in reverse. */
function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed);
  if (typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([name, inner]) => [name, reversed(inner)]),
  );
}

const spark = () =>
  burstOf(3, {
    params: { big: 5, tint: "red", lift: { y: 2 } },
    size: "big",
    color: "tint",
    velocity: "lift",
  });

test.each([false, true])("play plays what the object says now (loaded first: %s)", async (isLoaded) => {
  const world = await createWorld({ seed: 1 });
  const effect = burstOf(10);
  const loaded = isLoaded ? world.load(effect) : burstOf(10);
  const emitters = [world.play(effect)];
  effect.emit.bursts[0].count = 99;
  emitters.push(world.play(effect), world.play(loaded));
  effect.emit.bursts.push({ count: 1 });
  emitters.push(world.play(effect));
  effect.emit.bursts = [{ count: 10 }];
  emitters.push(world.play(effect));
  world.update(0.1);
  expect(emitters.map(({ count }) => count)).toEqual([10, 99, 10, 100, 10]);
  expect(world.batches().map(({ count }) => count)).toEqual([30, 99, 100]);
});

test("play sees an edit to any one pixel, to a vector of another library, and one that breaks the effect", async () => {
  const world = await createWorld({ seed: 1 });
  const data = new Uint8ClampedArray(4 * 100).fill(255);
  const image = burstOf(2000, { shape: { type: "image", width: 100, height: 1, data, useColor: true } });
  const thrown = burstOf(1, { velocity: new Vector3(1, 0, 0) });
  const before = [world.play(image), world.play(thrown)];
  data[4 * 37 + 1] = 0;
  thrown.velocity.x = 2;
  const after = [world.play(image), world.play(thrown)];
  world.update(0.1);
  const magenta = ({ x, g }) => [...new Set(x.filter((_, index) => g[index] === 0).map(Math.floor))];
  expect([magenta(before[0].read()), magenta(after[0].read())]).toEqual([[], [37 - 50]]);
  expect([before[1].read().vx[0], after[1].read().vx[0]]).toEqual([1, 2]);
  image.lfie = 1;
  expect(() => world.play(image)).toThrow('Did you mean "life"?');
});

test("equal effects share one batch, however they are written", async () => {
  const world = await createWorld({ seed: 1 });
  const spellings = [
    spark(),
    spark(),
    JSON.stringify(spark()),
    JSON.stringify(spark(), null, 2),
    reversed(spark()),
    world.load(spark()),
    { ...spark(), meta: { author: "anyone" }, speed: 0, spin: undefined },
    { ...spark(), velocity: { x: "lift.x", y: "lift.y", z: "lift.z" } },
  ];
  const emitters = spellings.map((effect, index) => world.play(effect, { params: { big: index } }));
  world.update(0.1);
  expect(world.batches().map(({ count }) => count)).toEqual([3 * spellings.length]);
  expect(emitters.map((emitter) => emitter.read().size[0])).toEqual(spellings.map((_, index) => index));
});

test("effects that share a batch keep their own meta", async () => {
  const world = await createWorld();
  expect([1, 2].map((meta) => world.load({ meta }).meta)).toEqual([1, 2]);
});

test("a revived emitter keeps its params, where an equal effect with them in another order has taken over", async () => {
  const world = await createWorld({ seed: 1 });
  const emitter = world.play(spark(), { params: { big: 7, tint: "blue" } });
  emitter.kill();
  // This frees the idle effect, but was not what the emitter was played from.
  world.unload(spark());
  world.play(reversed(spark()));
  emitter.start();
  emitter.setParams({ lift: { x: 4 } });
  world.update(0.1);
  const { size, r, b, vx, vy } = emitter.read();
  expect([size[0], r[0], b[0], vx[0], vy[0], world.batches().length]).toEqual([7, 0, 1, 4, 0, 1]);
});

test.each([
  ["an object", spark()],
  ["text", JSON.stringify(spark())],
])("unloading %s ends the emitters of what load made of it, and no others", async (_, effect) => {
  const world = await createWorld({ seed: 1 });
  const ended = [world.play(world.load(effect)), world.play(effect)];
  const other = world.play(spark());
  let completed = 0;
  for (const emitter of ended) emitter.on("complete", () => completed++);
  world.update(0.1);
  world.unload(effect);
  world.update(0.1);
  expect([...ended, other].map(({ finished }) => finished)).toEqual([true, true, false]);
  expect([completed, world.count]).toEqual([2, 3]);
  for (const emitter of ended) expect(() => emitter.start()).toThrow(/unloaded/);
  const again = world.play(effect);
  world.update(0.1);
  expect(again.count).toBe(3);
});

test("unloading one loaded effect leaves the emitters of its object, and of other loads", async () => {
  const world = await createWorld({ seed: 1 });
  const effect = spark();
  const [first, second] = [world.load(effect), world.load(effect)];
  const emitters = [first, second, effect].map((each) => world.play(each));
  world.unload(first);
  world.update(0.1);
  expect(emitters.map(({ count }) => count)).toEqual([0, 3, 3]);
});

test("a loaded effect still plays after hundreds of others have come and gone", async () => {
  const world = await createWorld({ seed: 1 });
  const loaded = world.load(spark());
  for (let size = 0; size < 200; size++) world.play({ size }).kill();
  const emitter = world.play(loaded);
  world.update(0.1);
  expect([...emitter.read().size]).toEqual([5, 5, 5]);
});

test("unloading a text ends its finished emitters for good too, but not those played afterwards", async () => {
  const world = await createWorld();
  const text = JSON.stringify(spark());
  const before = world.play(text);
  before.kill();
  world.unload(text);
  const after = world.play(text);
  after.kill();
  expect(() => before.start()).toThrow(/unloaded/);
  after.start();
  expect(after.finished).toBe(false);
});

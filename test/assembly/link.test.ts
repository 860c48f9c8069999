// The linker folds constants, works out what an emitter's particles share once, and reuses registers.
import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { expect, test } from "vitest";
import { CHUNK } from "../../src/kernel/generated/abi.js";
import { burstOf, play } from "../playing.js";

const NAMES = ["p", "q", "u"];
const OPERATIONS = [
  [(a, b) => `(${a} + ${b})`, (a, b) => a + b],
  [(a, b) => `(${a} - ${b})`, (a, b) => a - b],
  [(a, b) => `(${a} * ${b})`, (a, b) => a * b],
  [(a, b) => `min(${a}, ${b})`, Math.min],
  [(a, b) => `max(${a}, ${b})`, Math.max],
];
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...NAMES, "k", 0, 1, 0.3, -2),
    fc.tuple(fc.constantFrom(...OPERATIONS), tie("tree"), tie("tree")),
  ),
}));
const textOf = (node) => (Array.isArray(node) ? node[0][0](textOf(node[1]), textOf(node[2])) : `(${node})`);
const valueOf = (node, row) =>
  Math.fround(
    Array.isArray(node) ? node[0][1](valueOf(node[1], row), valueOf(node[2], row)) : (row[node] ?? node),
  ) + 0;

test("random programs that overwrite their own inputs give exactly what f32 arithmetic does, for each emitter", async () => {
  const world = await createWorld({ seed: 1 });
  const counts = fc.array(fc.constantFrom(1, 3, 4, 5, 17, CHUNK - 1, CHUNK + 1), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.property(fc.tuple(tree, tree, tree), counts, (trees, sizes) => {
    const effect = {
      params: { k: 0 },
      life: "forever",
      attributes: { p: [-1, 1], q: [-1, 1], u: [0, 9], next0: 0, next1: 0, next2: 0 },
      onUpdate: [
        ...trees.map((node, index) => `next${index} = ${textOf(node)}`),
        ...NAMES.map((name, index) => `${name} = next${index}`),
      ],
    };
    const emitters = sizes.map((_, k) => world.play(effect, { params: { k: k + 0.5 } }));
    emitters.forEach((emitter, index) => emitter.burst(sizes[index]));
    const before = emitters.map((emitter) => emitter.read());
    world.update(0.01);
    emitters.forEach((emitter, index) => {
      const [{ p, q, u }, after] = [before[index], emitter.read()];
      const rows = Array.from(p, (_, i) => ({ p: p[i], q: q[i], u: u[i], k: index + 0.5 }));
      const wrong = NAMES.filter((name, at) =>
        rows.some((row, i) => after[name][i] !== valueOf(trees[at], row)),
      );
      expect([after.count, wrong]).toEqual([sizes[index], []]);
    });
    world.unload(effect);
  });
  fc.assert(property, { seed: 11, numRuns: 200, examples: [[["q", "u", "p"], [5]]] });
});

test("a long chain reuses its scratch columns", async () => {
  const bytesFor = async (links) => {
    const onUpdate = Array.from({ length: links }, (_, index) => `x = max(x, y + ${index})`);
    const { world, run } = await play(burstOf(10, { shape: { type: "sphere" }, onUpdate }));
    run(0.1);
    return world.stats.memoryBytes;
  };
  expect((await bytesFor(60)) - (await bytesFor(1))).toBeLessThan(10 * CHUNK * 4);
});

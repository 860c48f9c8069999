import fc from "fast-check";
import { expect, test } from "vitest";
import { add, least, most, mul, sub } from "../../src/compiler/arithmetic.js";
import { assemble } from "../../src/compiler/assemble.js";
import { apply, column } from "../../src/compiler/terms.js";
import { BYTES, CHUNK, Pool, STRIDE } from "../../src/kernel/generated/abi.js";
import { Arena } from "../../src/kernel/heap.js";
import { Kernel } from "../../src/kernel/kernel.js";
import { link } from "../../src/kernel/link.js";
import { expectNear } from "../playing.js";

const kernel = await Kernel.create();

/** Runs a program over the given columns, and gives them back. */
function execute(stores, columns) {
  const { memory } = kernel;
  const arena = new Arena(kernel.heap);
  const count = Object.values(columns)[0].length;
  const addresses = Object.values(columns).map((values) =>
    arena.store(Float32Array.of(...values, ...Array(STRIDE).fill(0))),
  );
  const pool = arena.allocate(BYTES.Pool);
  memory.setInt(pool + Pool.columns, arena.store(Int32Array.from(addresses)));
  memory.setInt(pool + Pool.count, count);
  kernel.exports.present(
    pool,
    kernel.heap.allocate(BYTES.Picture),
    link(assemble(stores), kernel, arena, 0, Object.keys(columns)),
  );
  const result = Object.keys(columns).map((name, slot) => [name, [...memory.floats(addresses[slot], count)]]);
  arena.free();
  return Object.fromEntries(result);
}

const arithmetic = { add, sub, mul, least, most };
const LAWS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  least: Math.min,
  most: Math.max,
};
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("a", "b", "c", 0, 1, 0.3, -2),
    fc.tuple(fc.constantFrom(...Object.keys(LAWS)), tie("tree"), tie("tree")),
  ),
}));
const termOf = (node) =>
  Array.isArray(node)
    ? arithmetic[node[0]](termOf(node[1]), termOf(node[2]))
    : typeof node === "string"
      ? column(node)
      : node;
const valueOf = (node, row) =>
  Math.fround(
    Array.isArray(node) ? LAWS[node[0]](valueOf(node[1], row), valueOf(node[2], row)) : (row[node] ?? node),
  ) + 0;

test("random programs that overwrite their own inputs give exactly what f32 arithmetic does", () => {
  const property = fc.property(
    fc.record({ a: tree, b: tree, c: tree }),
    fc.constantFrom(1, 3, 4, 5, CHUNK - 1, CHUNK, CHUNK + 1),
    (trees, count) => {
      const rows = Array.from({ length: count }, (_, i) => ({
        a: Math.sin(i),
        b: Math.cos(3 * i),
        c: i / 100,
      }));
      const each = (of) => Object.fromEntries(["a", "b", "c"].map((name) => [name, of(name)]));
      const result = execute(
        each((name) => termOf(trees[name])),
        each((name) => rows.map((row) => row[name])),
      );
      expect(each((name) => result[name].map((value) => value + 0))).toEqual(
        each((name) => rows.map((row) => valueOf(trees[name], row))),
      );
    },
  );
  fc.assert(property, { seed: 11, numRuns: 300, examples: [[{ a: "b", b: "c", c: "a" }, 5]] });
});

test("a long chain reuses its scratch columns", () => {
  let term = column("a");
  for (let step = 0; step < 100; step++) term = most(term, step + 2);
  expect(
    assemble({ a: term }).registers.filter((register) => "scratch" in register).length,
  ).toBeLessThanOrEqual(2);
});

test.each([
  ["sine", (a) => apply("sineCosine", { turns: a }).sine, (x) => Math.sin(2 * Math.PI * x), [-3, 3], false],
  [
    "cosine",
    (a) => apply("sineCosine", { turns: a }).cosine,
    (x) => Math.cos(2 * Math.PI * x),
    [-3, 3],
    false,
  ],
  ["exponential", (x) => apply("exponential", { x }).result, Math.exp, [-4, 4], true],
  ["cube root", (x) => apply("cubeRoot", { x }).result, Math.cbrt, [0.001, 50], true],
])("the kernel's %s is right to six digits", (_, build, law, [from, to], isRelative) => {
  const inputs = Array.from({ length: 1001 }, (_, index) => Math.fround(from + ((to - from) * index) / 1000));
  const { a } = execute({ a: build(column("a")) }, { a: inputs });
  expectNear(
    a.map((value, i) => (value - law(inputs[i])) / (isRelative ? law(inputs[i]) : 1)),
    Array(1001).fill(0),
    1e-6,
  );
});

import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { describe, expect, test } from "vitest";
import { FUNCTIONS } from "../../src/format/expression/vocabulary.js";
import {
  burstOf,
  deviation,
  expectNear,
  expectUniform,
  fingerprint,
  highest,
  lowest,
  mean,
  newborn,
  play,
  positions,
  RATES,
} from "../playing.js";

const world = await createWorld({ seed: 1 });

/** An expression's value over 61 particles with random attributes p and q, and a param k of 1.5. */
function sample(source, range = [-3, 3]) {
  const effect = { params: { k: 1.5 }, attributes: { p: range, q: range, result: source } };
  const emitter = world.play(effect);
  emitter.burst(61);
  const particles = emitter.read();
  world.unload(effect);
  return particles;
}

const f = Math.fround;
const truth = (value) => Math.abs(value) > 0;
/** Each: its text, and JavaScript's answer with every operation rounded to f32. */
const OPERATIONS = [
  ...[
    ["+", (a, b) => a + b],
    ["-", (a, b) => a - b],
    ["*", (a, b) => a * b],
    ["/", (a, b) => a / b],
    ["<", (a, b) => a < b],
    ["<=", (a, b) => a <= b],
    [">", (a, b) => a > b],
    [">=", (a, b) => a >= b],
    ["==", (a, b) => a === b],
    ["!=", (a, b) => a !== b],
    ["&&", (a, b) => truth(a) && truth(b)],
    ["||", (a, b) => truth(a) || truth(b)],
  ].map(([sign, law]) => [(a, b) => `(${a} ${sign} ${b})`, law]),
  [(a) => `-${a}`, (a) => -a],
  [(a) => `!${a}`, (a) => !truth(a)],
  [(a, b, c) => `(${a} ? ${b} : ${c})`, (a, b, c) => (truth(a) ? b : c)],
  ...["abs", "floor", "ceil", "trunc", "sign"].map((name) => [(a) => `${name}(${a})`, (a) => Math[name](a)]),
  ...["min", "max"].map((name) => [(a, b) => `${name}(${a}, ${b})`, (a, b) => Math[name](a, b)]),
  [(a) => `sqrt(abs(${a}))`, (a) => Math.sqrt(Math.abs(a))],
];
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof({ maxDepth: 5 }, fc.constantFrom("p", "q", "k", 0, 1, 2, 0.1), {
    weight: 4,
    arbitrary: fc.tuple(fc.constantFrom(...OPERATIONS), tie("tree"), tie("tree"), tie("tree")),
  }),
}));
const textOf = (node) => (Array.isArray(node) ? node[0][0](...node.slice(1).map(textOf)) : String(node));

/** NaN as soon as any part is not finite: the compiler may simplify 0 · x. */
function valueOf(node, names) {
  if (!Array.isArray(node)) return f(names[node] ?? node);
  const [[text, law], ...args] = node;
  const values = args.slice(0, text.length).map((arg) => valueOf(arg, names));
  return values.every(Number.isFinite) ? f(Number(law(...values))) : NaN;
}

test("random expressions give exactly what JavaScript does in f32, and never NaN", () => {
  let compared = 0;
  const property = fc.property(tree, (node) => {
    const { p, q, result } = sample(textOf(node));
    expect(result.every(Number.isFinite)).toBe(true);
    result.forEach((value, i) => {
      const expected = valueOf(node, { p: p[i], q: q[i], k: 1.5 });
      if (!Number.isFinite(expected)) return;
      compared++;
      if (value !== expected) expect.fail(`${textOf(node)} is ${value}, not ${expected}`);
    });
  });
  fc.assert(property, { seed: 12, numRuns: 400 });
  expect(compared).toBeGreaterThan(15_000);
});

test.each([
  ["1 + 2 * 3 - 4 / 8", 6.5],
  ["8 - 4 - 2", 2],
  ["8 / 4 / 2", 1],
  ["-2 * -3", 6],
  ["1 < 2 == 1", 1],
  ["1 || 0 && 0", 1],
  ["0 ? 1 : 0 ? 2 : 3", 3],
  ["-7 % 3", -1],
  ["mod(-7, 3)", 2],
  ["!0 + 1", 2],
  [".5e1 + 2.", 7],
  [" cos( pi )\n", -1],
  ["1 / 0", 0],
  ["0 / (p - p)", 0],
  ["min(1 / (p - p), 5)", 5],
  ["sqrt(-1)", 0],
  ["log(0)", 0],
  ["pow(0, 0 * p)", 1],
  ["pow(-2, k)", 0],
])("%j is %f", (source, value) => expectNear(sample(source).result, Array(61).fill(value), 1e-6));

const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const LAWS = [
  ...["sin", "cos", "atan", "tanh", "exp", "abs", "sign", "floor", "ceil", "round", "trunc"].map((name) => [
    `${name}(p)`,
    Math[name],
    [-9, 9],
  ]),
  ...["tan", "asin", "acos"].map((name) => [`${name}(p)`, Math[name], [-1, 1]]),
  ...["log", "log2", "sqrt"].flatMap((name) =>
    [
      [1e-6, 2],
      [2, 1e9],
    ].map((range) => [`${name}(p)`, Math[name], range]),
  ),
  ["inversesqrt(p)", (p) => p ** -0.5, [0.1, 9]],
  ["exp2(p)", (p) => 2 ** p],
  ["pow(p, q)", Math.pow, [0.1, 3]],
  ["pow(p, 3) + pow(q, -2) + pow(p, floor(q))", (p, q) => p ** 3 + q ** -2 + p ** Math.floor(q)],
  ["atan(p, q)", Math.atan2],
  ["radians(p) + degrees(q)", (p, q) => (p * Math.PI) / 180 + (q * 180) / Math.PI],
  ["fract(p) + mod(p, q) + p % q", (p, q) => p - Math.floor(p) + (p - q * Math.floor(p / q)) + (p % q)],
  [
    "min(p, q) + 2 * max(p, q) + clamp(p, -1, k)",
    (p, q) => Math.min(p, q) + 2 * Math.max(p, q) + clamp(p, -1, 1.5),
  ],
  ["mix(p, q, 0.25) + step(p, q)", (p, q) => 0.75 * p + 0.25 * q + Number(q >= p)],
  ["smoothstep(-1, 2, p)", (p) => 3 * clamp((p + 1) / 3, 0, 1) ** 2 - 2 * clamp((p + 1) / 3, 0, 1) ** 3],
  ["length(p, q, k)", (p, q) => Math.hypot(p, q, 1.5)],
];

test.each(LAWS)("%s agrees with JavaScript", (source, law, range) => {
  const { p, q, result } = sample(source, range);
  const errors = result.map((value, i) => (value - law(p[i], q[i])) / Math.max(Math.abs(law(p[i], q[i])), 1));
  expectNear(errors, Array(61).fill(0), 5e-6);
});

test("every function but random and noise has a law above", () => {
  const untested = Object.keys(FUNCTIONS).filter(
    (name) => !LAWS.some(([source]) => new RegExp(`\\b${name}\\(`).test(source)),
  );
  expect(untested).toEqual(["random", "noise"]);
});

test("noise is smooth, centred and within ±1", async () => {
  const attributes = { p: [-50, 50], q: [-50, 50], here: "noise(p, q, id)", near: "noise(p + 0.001, q, id)" };
  const { here, near } = await newborn(5000, { attributes });
  expectNear(mean(here), 0, 0.02);
  expect(deviation(here)).toBeGreaterThan(0.2);
  expect([lowest(here) >= -1, highest(here) <= 1]).toEqual([true, true]);
  expectNear(near, here, 0.006);
});

test("each random() is its own draw: once at birth, and afresh in each step", async () => {
  const { emitter, run } = await play(
    burstOf(2000, { attributes: { gap: "random() - random()", now: 0 }, onUpdate: ["now = random()"] }),
  );
  run(0.1);
  const first = emitter.read();
  run(1 / 60);
  const second = emitter.read();
  expectUniform(second.now);
  expect(second.gap).toEqual(first.gap);
  expectNear(
    [deviation(first.gap), deviation(second.now.map((value, i) => value - first.now[i]))],
    [6 ** -0.5, 6 ** -0.5],
    0.02,
  );
});

describe.each([7, ...RATES])("at %i Hz", (hz) => {
  const swing = "(3 + (reach - 3) * t) * sin(turns * t)";
  const flake = {
    dimensions: 2,
    emit: { rate: 3 },
    life: 10,
    velocity: { y: -30 },
    acceleration: { y: -4 },
    attributes: { reach: [3, 25], turns: "8 * pi * random()" },
  };

  test.each([{ offset: { x: swing } }, { onUpdate: [`x = birthX + ${swing}`] }])(
    "a snowflake swings by its formula with %j",
    async (keys) => {
      const { emitter, run } = await play(
        { ...flake, ...keys },
        { position: { x: 400, y: 480 } },
        { maxDelta: 1 },
      );
      run(11, hz);
      const { x, y, reach, turns, id } = emitter.read();
      const ages = Array.from(id, (k) => 11 - (k + 0.5) / 3);
      expect(ages.length).toBe(30);
      expectNear(
        x,
        ages.map((age, i) => 400 + (3 + ((reach[i] - 3) * age) / 10) * Math.sin((turns[i] * age) / 10)),
        0.003,
      );
      expectNear(
        y,
        ages.map((age) => 480 - 30 * age - 2 * age * age),
        0.02,
      );
    },
  );

  test("a force that is an expression is second order: a spring keeps its period", async () => {
    const spring = {
      shape: { position: { x: 1 } },
      behaviors: [{ type: "gravity", x: "-x", y: "cos(time)" }],
    };
    const { emitter, run } = await play(burstOf(1, spring), {}, { maxDelta: 1 });
    run(5, hz);
    expectNear(positions(emitter.read()), [Math.cos(5), 1 - Math.cos(5), 0], 1e-3);
  });

  test("a rate that is an expression gives its integral", async () => {
    const { world: own, run } = await play({ emit: { rate: "100 * time - 100" } }, {}, { maxDelta: 1 });
    run(3, hz);
    expect(own.stats.born).toBe(200);
  });
});

test("birds flap by the emitter's clock through skipped frames, and hold a frame to soar", async () => {
  const bird = burstOf(2, {
    params: { soar: 0 },
    sprite: { columns: 4 },
    onUpdate: ["frame = soar ? 2 : id + time * 10"],
  });
  const { world: own, emitter } = await play(bird, {}, { maxDelta: 1 });
  const after = (dt) => (own.update(dt), [...emitter.read().frame]);
  expect([0.04, 0.04, 0.04, 0.25, 0.05, 0.31].map(after)).toEqual([
    [0, 1],
    [0, 1],
    [1, 2],
    [3, 0],
    [0, 1],
    [3, 0],
  ]);
  emitter.setParams({ soar: 1 });
  expect(after(0.2)).toEqual([2, 2]);
  expect([...own.batches()[0].attributes.frame.subarray(0, 2)]).toEqual([2, 2]);
  emitter.setParams({ soar: 0 });
  expect(after(0.2)).toEqual([3, 0]);
});

test("assignments run in order, drive the look before its curves, and are kept in range for drawing", async () => {
  const onUpdate = [
    "size = 4 * age",
    "size += 1",
    "g = size / 10",
    "r = 7",
    "b = -1",
    "a = 0.5",
    "rotation = 90 * age",
    "energy -= dt",
  ];
  const { emitter, run } = await play(
    burstOf(1, { life: 2, spin: 33, size: { overLife: [1, 0] }, onUpdate }),
  );
  run(1);
  const { size, r, g, b, a, rotation, energy } = emitter.read();
  expectNear([size, r, g, b, a, rotation, energy], [2.5, 1, 0.5, 0, 0.5, 90, 0], 1e-4);
});

test("start values may read each other, and onSpawn comes after them all", async () => {
  const keys = {
    shape: { type: "box" },
    size: "life * 2",
    life: "half + 3",
    attributes: { half: "x / 2" },
    velocity: { x: "size", y: 3 },
    onSpawn: ["vy = 0", "vx /= speed", "half = birthX"],
  };
  const p = await newborn(9, keys, { position: { x: 2 } });
  expectNear(
    [p.size, p.vx, p.vy, p.half],
    [p.x.map((x) => x + 6), Array(9).fill(1), Array(9).fill(0), Array(9).fill(2)],
    1e-5,
  );
});

test("killWhen kills, with a death event, and a pause suspends it and onUpdate", async () => {
  const { emitter, run } = await play(
    burstOf(4, {
      attributes: { steps: 0 },
      onUpdate: ["steps += 1"],
      killWhen: "steps > 60 && id != 2 || dt == 0",
    }),
  );
  let deaths = 0;
  emitter.on("death", () => deaths++);
  run(1);
  emitter.pause();
  run(1);
  expect([...emitter.read().steps]).toEqual([60, 60, 60, 60]);
  emitter.resume();
  run(1 / 60);
  expect([deaths, ...emitter.read().id]).toEqual([3, 2]);
});

test("params are each emitter's own, change live, keep within their range, and outlast a finish", async () => {
  const effect = {
    params: { power: { value: 1, min: 0, max: 5 }, tint: "#ff000080" },
    emit: { rate: "10 * power", bursts: [{ count: "power + 0.5" }] },
    life: 9,
    color: "tint",
    size: "tint.r + power",
    behaviors: [{ type: "gravity", y: "power" }],
  };
  const { world: own, emitter, run } = await play(effect);
  const other = own.play(effect, { params: { power: 99, tint: "#0033ff" } });
  run(1);
  emitter.setParams({ power: 3 });
  run(1);
  expect([emitter.count, other.count]).toEqual([1 + 10 + 30, 5 + 100]);
  const first = (p) => [p.vy[0], p.size[0], p.r[0], p.g[0], p.a[0]];
  expectNear([first(emitter.read()), first(other.read())], [4, 2, 1, 0, 128 / 255, 10, 5, 0, 0.2, 1], 1e-4);
  expect(() => emitter.setParams({ power: 0, pwoer: 1 })).toThrow(/Did you mean "power"/);
  expect(() => emitter.setParams({ tint: true })).toThrow(/params\.tint: expected a colour/);
  expect(() => emitter.setParams({ power: NaN })).toThrow(/params\.power/);
  emitter.kill();
  emitter.seek(1);
  expect(emitter.count).toBe(33);
});

test("a colour expression is worked out for each channel", async () => {
  const { r, g, b, a } = await newborn(1, {
    params: { tint: "#0000ff80" },
    color: "mix(#ff0000, tint, 0.25) * 2",
  });
  expectNear([r, g, b, a], [1, 0, 0.5, 1], 1e-6);
});

test("a user's names shadow built-in ones, and `constructor` is a name like any other", async () => {
  const p = await newborn(1, {
    params: { pi: 3, constructor: 2 },
    attributes: { speed: 7, toString: "pi * constructor" },
    speed: 1,
    size: "speed",
  });
  expect([p.size[0], p.toString[0]]).toEqual([7, 6]);
});

test("results are kept within their key's bounds, and sub-emitters and world behaviours take expressions too", async () => {
  const parent = burstOf(1, {
    life: "-5",
    velocity: { x: 1 },
    subEmitters: [{ on: "death", layer: 1, count: "n", inheritVelocity: "n" }],
  });
  const {
    world: own,
    emitter,
    run,
  } = await play({
    params: { n: 3 },
    layers: [parent, { life: 9, alpha: "7", behaviors: [{ type: "drag", rate: "-1" }] }],
  });
  const lift = own.addBehavior({ type: "gravity", y: "id", z: 1 });
  run(1);
  lift.set({ z: 0 });
  run(1);
  const p = emitter.read(1);
  expectNear([p.vx, p.vy, p.vz, p.a], [3, 3, 3, 0, 2, 4, 1, 1, 1, 1, 1, 1], 1e-4);
});

test("an effect with expressions seeks to the same bytes, beside another emitter", async () => {
  const effect = {
    emit: { rate: "200 + 100 * sin(time)" },
    speed: "noise(time)",
    onUpdate: ["vx += (random() - 0.5) * dt", "size = time"],
  };
  const [played, sought] = [await play(effect), await play(effect)];
  played.run(2);
  sought.world.play(effect);
  sought.run(0.3);
  sought.emitter.seek(2);
  expect(fingerprint(sought.emitter.read())).toBe(fingerprint(played.emitter.read()));
});

test("the deepest program that the limits allow compiles and runs", async () => {
  const chain = (inner) => `${"abs(".repeat(62)}${inner} + 1${")".repeat(62)}`;
  const attributes = Object.fromEntries(
    Array.from({ length: 32 }, (_, i) => [`n${i}`, chain(i < 31 ? `n${i + 1}` : "id")]),
  );
  const p = await newborn(1, { attributes, onSpawn: Array(64).fill(`n0 = ${chain("n0")}`) });
  expect(p.n0[0]).toBe(32 + 64);
});

test("an offset by time stands still while its emitter is paused, after a seek too", async () => {
  const { emitter, run } = await play(burstOf(1, { offset: { x: "time" } }));
  const after = (call) => (call(), run(1), emitter.read().x[0]);
  const calls = [() => {}, () => emitter.pause(), () => emitter.seek(3), () => emitter.resume()];
  expectNear(calls.map(after), [1, 1, 3, 4], 1e-5);
});

test.each(["world", "local"])(
  "an expression's size is in the effect's own units, in %s space",
  async (space) => {
    const effect = burstOf(1, {
      space,
      size: 3,
      velocity: { y: "-size" },
      onUpdate: ["size = min(size, 2)"],
    });
    const { emitter, run } = await play(effect, { scale: 2 });
    run(1);
    expectNear([emitter.read().vy, emitter.read().size], [-6, 4], 1e-5);
  },
);

test("an end may read its start", async () => {
  const { emitter, run } = await play(burstOf(1, { life: 2, size: { start: 2, end: "size * 3" } }));
  run(1);
  expectNear(emitter.read().size, 4, 1e-5);
});

test("whole powers of whole numbers are whole", async () => {
  const { tens, twos } = await newborn(5, { attributes: { tens: "pow(10, id)", twos: "exp2(id + 11)" } });
  expect([...tens, ...twos]).toEqual([1, 10, 100, 1000, 10000, 2048, 4096, 8192, 16384, 32768]);
});

test("a colour that is chosen or mixed keeps its alpha", async () => {
  const { a } = await newborn(2, { color: "id ? #ff000033 : mix(#0000, #fff, 0.5)" });
  expectNear(a, [0.5, 0.2], 1e-6);
});

test.each([
  "acos(out)",
  "acos(-out)",
  "asin(out)",
  "atan(sqrt(-out), 1)",
  "atan(1, sqrt(-out))",
  "mod(out, 0)",
  "out % 0",
])("%s has no value, so a sum with it counts as 0", async (formula) => {
  const { result } = await newborn(1, { params: { out: 1.5 }, attributes: { result: `1 + ${formula}` } });
  expect(result[0]).toBe(0);
});

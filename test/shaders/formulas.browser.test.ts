// Random formulas, run for each pixel, against JavaScript and against the kernel.
import fc from "fast-check";
import { expect, test } from "vitest";
import { FUNCTIONS } from "../../src/format/expression/vocabulary.js";
import { dot, openRegl, BACK_ENDS, worldOf } from "../drawing/hosts.js";

const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const isTrue = (x) => Math.abs(x) > 0;

const LAWS = {
  ...Object.fromEntries(
    Object.keys(FUNCTIONS)
      .filter((name) => name in Math && name !== "random")
      .map((name) => [name, Math[name]]),
  ),
  atan: (y, x = 1) => Math.atan2(y + 0, x + 0),
  sign: (x) => Math.sign(x) || 0,
  length: Math.hypot,
  radians: (x) => (x * Math.PI) / 180,
  degrees: (x) => (x * 180) / Math.PI,
  exp2: (x) => 2 ** x,
  inversesqrt: (x) => 1 / Math.sqrt(x),
  fract: (x) => x - Math.floor(x),
  mod: (x, y) => x - y * Math.floor(x / y),
  clamp,
  mix: (from, to, share) => from + (to - from) * share,
  step: (edge, x) => Number(edge <= x),
  smoothstep(from, to, x) {
    const t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
  },
};
const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<": (a, b) => Number(a < b),
  "<=": (a, b) => Number(a <= b),
  ">": (a, b) => Number(a > b),
  ">=": (a, b) => Number(a >= b),
  "==": (a, b) => Number(a === b),
  "!=": (a, b) => Number(a !== b),
  "&&": (a, b) => Number(isTrue(a) && isTrue(b)),
  "||": (a, b) => Number(isTrue(a) || isTrue(b)),
};

/** A formula is its text and its value for some names. `jitter` changes each result, to find where rounding or the sign of a zero matters. */
const formulaOf = (text, law, args = []) => ({
  text,
  at: (names, jitter) =>
    jitter(law(...args.map((arg) => arg.at(names, jitter)), ...(args.length ? [] : [names]))),
});
const named = (name) => formulaOf(name, (names) => names[name]);
const leaf = fc.oneof(
  fc.constantFrom("u", "v", "u", "v", "heat", "power", "age").map(named),
  fc.constantFrom(-2, -0.7, 0.3, 1, 2, 3.5).map((value) => formulaOf(`(${value})`, () => value)),
);

/** Each has this function or operator at its top. */
function callsOf(name, inner) {
  const [minLength, maxLength] = FUNCTIONS[name] ?? { "?": [3, 3], "!": [1, 1], neg: [1, 1] }[name] ?? [2, 2];
  return fc.array(inner, { minLength, maxLength }).map((args) => {
    const [a, b, c] = args.map(({ text }) => text);
    if (name === "?") return formulaOf(`(${a} ? ${b} : ${c})`, (x, yes, no) => (isTrue(x) ? yes : no), args);
    if (name === "!") return formulaOf(`(!${a})`, (x) => Number(!isTrue(x)), args);
    if (name === "neg") return formulaOf(`(-${a})`, (x) => -x, args);
    if (name in OPERATORS) return formulaOf(`(${a} ${name} ${b})`, OPERATORS[name], args);
    return formulaOf(`${name}(${args.map(({ text }) => text).join(", ")})`, LAWS[name], args);
  });
}

const NAMES = [...Object.keys(LAWS), ...Object.keys(OPERATORS), "?", "!", "neg"];
const anyOf = (inner) =>
  fc.oneof(
    inner,
    fc.constantFrom(...NAMES).chain((name) => callsOf(name, inner)),
  );
/** So that the top runs in the shader, with arguments of both signs. */
const varying = fc
  .tuple(anyOf(anyOf(leaf)), fc.constantFrom("u", "v"))
  .map(([inner, name]) =>
    formulaOf(`(${inner.text} * (3 * ${name} - 1))`, (x, y) => x * (3 * y - 1), [inner, named(name)]),
  );

const OWN = { heat: 0.625, power: -1.5, age: 0.03125 };
const PIXELS = Array.from({ length: 121 }, (_, at) => [3 * (at % 11) - 15, 3 * Math.floor(at / 11) - 16]);
const unit = (pixel) => (pixel + 16.5) / 32;

async function shotOf(open, onPixel) {
  const world = await worldOf(
    dot({ size: 32, params: { power: OWN.power }, attributes: { heat: OWN.heat }, onPixel }),
  );
  world.update(OWN.age - 0.01);
  return (await open(world)).draw();
}

test("every function but random and noise has a law here", () => {
  expect(Object.keys(FUNCTIONS).filter((name) => !(name in LAWS))).toEqual(["random", "noise"]);
});

test.each(BACK_ENDS)("random formulas give in %s what they give in JavaScript", async (host, open) => {
  let [compared, count] = [0, 0];
  // Each shader has four formulas in each channel, one for each quarter of the particle.
  for (let first = 0; first < NAMES.length; first += 12) {
    const formulas = Array.from({ length: 12 }, (_, at) => {
      const seed = 1000 * host.length + 7 * host.charCodeAt(0) + first + at;
      return fc.sample(callsOf(NAMES[(first + at) % NAMES.length], varying), { seed, numRuns: 1 })[0];
    });
    const onPixel = [..."rgb"].flatMap((channel, at) => {
      const [a, b, c, d] = formulas.slice(4 * at).map(({ text }) => text);
      const quarter = "mod(floor(u * 32) + 2 * floor(v * 32), 4)";
      return [
        `${channel} = ${quarter} < 1 ? ${a} : ${quarter} < 2 ? ${b} : ${quarter} < 3 ? ${c} : ${d}`,
        `${channel} = 0.5 + ${channel} / 6`,
      ];
    });
    const shot = await shotOf(open, onPixel);
    for (const [x, y] of PIXELS) {
      for (let channel = 0; channel < 3; channel++) {
        const formula = formulas[4 * channel + ((x + 16 + 2 * (y + 16)) % 4)];
        const byte = (jitter) => {
          const value = formula.at({ ...OWN, u: unit(x), v: unit(y) }, jitter);
          return 255 * clamp(0.5 + (Math.abs(value) <= 1e12 ? value : 0) / 6, 0, 1);
        };
        const expected = byte((value) => value);
        let turn = 0;
        const nudged = [1, 2, 3, 4, 5, 6].map(() =>
          byte((value) => value * (1 + 1e-4 * Math.sin(++turn * turn)) + 0),
        );
        count++;
        if (nudged.some((each) => Math.abs(each - expected) > 1)) continue;
        compared++;
        expect(
          Math.abs(shot.at(x, y)[channel] - expected),
          `${formula.text} at ${unit(x)}, ${unit(y)}`,
        ).toBeLessThan(2);
      }
    }
  }
  expect(compared / count).toBeGreaterThan(0.8);
});

/** The kernel's value of a formula at the centre of each pixel of the diagonal. */
async function inKernel(formula) {
  const world = await worldOf();
  const attributes = { u: "(id + 0.5) / 32", v: "(id + 0.5) / 32", result: 0 };
  const layer = { emit: { bursts: [{ count: 32 }] }, params: { power: OWN.power }, attributes };
  const emitter = world.play({ ...layer, onSpawn: [`result = ${formula}`] });
  world.update(0.01);
  return [...emitter.read().result];
}

test.each([
  ["noise(u * 60 - 30)", "noise(u * 7, -v * 23)", "noise(u * 3, v * 5, 31 - u * 62)"],
  ["0.5 + 1 / (u - u)", "min(1 / (u - u), 0.7)", "0.5 + sqrt(u - 0.5)"],
  ["u < 0.5 ? 0.3 : log(u - 0.5) / 5", "u < sqrt(power)", "u != sqrt(power) ? pow(u - 1, -2 * power) : 1"],
  [
    "atan(u - u, u - u) + asin(2 * u) / 2",
    "smoothstep(0.5, 0.5, u) + pow(u - u, u - u) / -2",
    "0.3 + mod(u, v - v)",
  ],
  [
    "exp(u * 300) / 1e30 * 0 + tanh(u * 900 - 400)",
    "clamp(u, 0.8, 0.2) + smoothstep(1, 0, u) / 2",
    "0.2 + u + 1 / (power + 1.5)",
  ],
])("%s, %s and %s have the kernel's values", async (...formulas) => {
  const onPixel = formulas.flatMap((formula, at) => [
    `${"rgb"[at]} = ${formula}`,
    `${"rgb"[at]} = 0.5 + ${"rgb"[at]} / 2`,
  ]);
  const shot = await shotOf(openRegl, onPixel);
  for (const [channel, formula] of formulas.entries()) {
    (await inKernel(formula)).forEach((value, at) => {
      const expected = 255 * clamp(0.5 + value / 2, 0, 1);
      expect(Math.abs(shot.at(at - 16, at - 16)[channel] - expected), `${formula} at ${at}`).toBeLessThan(
        1.5,
      );
    });
  }
});

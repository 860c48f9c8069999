// The functions of expressions, from the kernel's primitives. They follow GLSL.
import type { FUNCTIONS } from "../format/expression/vocabulary.js";
import {
  add,
  atMost,
  below,
  choose,
  clamp,
  div,
  equal,
  least,
  lerp,
  magnitude,
  most,
  mul,
  negate,
  root,
  roundDown,
  sub,
  truncate,
  where,
} from "./ir/arithmetic.js";
import { apply, type Term } from "./ir/graph.js";

const TURN = 2 * Math.PI;
/** Up to this, a whole power is a few exact products. */
const HIGHEST_PRODUCT = 8;

const sine = (turns: Term): Term => apply("sine", { turns }).result;
const sin = (x: Term): Term => sine(mul(x, 1 / TURN));
const cos = (x: Term): Term => sine(add(mul(x, 1 / TURN), 0.25));
const exp = (x: Term): Term => apply("exponential", { x }).result;
const log = (x: Term): Term => apply("logarithm", { x }).result;
const atan = (y: Term, x: Term = 1): Term => apply("arcTangent", { y, x }).result;
const mod = (x: Term, y: Term): Term => (y === 0 ? NaN : sub(x, mul(y, roundDown(div(x, y)))));
const sign = (x: Term): Term => sub(where(below(0, x), 1), where(below(x, 0), 1));
const otherLeg = (x: Term): Term => root(mul(sub(1, x), add(1, x)));

/** A whole power of a whole number is whole, so that floor(pow(10, n)) is not one short. */
function wholeIfExact(power: Term, x: Term, y: Term): Term {
  const isExact = where(equal(roundDown(x), x), equal(roundDown(magnitude(y)), y));
  return choose(isExact, roundDown(add(power, 0.5)), power);
}

function pow(x: Term, y: Term): Term {
  if (typeof y === "number" && Number.isInteger(y) && Math.abs(y) <= HIGHEST_PRODUCT) {
    const product = Array.from({ length: Math.abs(y) }, () => x).reduce(mul, 1);
    return y < 0 ? div(1, product) : product;
  }
  const size = choose(
    equal(x, 0),
    choose(below(y, 0), Infinity, where(equal(y, 0), 1)),
    wholeIfExact(exp(mul(y, log(magnitude(x)))), x, y),
  );
  // As in JavaScript, a negative number has only whole powers.
  const parity = mod(y, 2);
  return mul(size, choose(below(x, 0), choose(equal(parity, 1), -1, choose(equal(parity, 0), 1, NaN)), 1));
}

export const LOWERINGS: Record<Exclude<keyof typeof FUNCTIONS, "random">, (...args: Term[]) => Term> = {
  noise: (x, y = 0, z = 0) => apply("noise", { x, y, z }).result,
  length: (...parts) => root(parts.map((part) => mul(part, part)).reduce(add)),
  radians: (x) => mul(x, TURN / 360),
  degrees: (x) => mul(x, 360 / TURN),
  sin,
  cos,
  tan: (x) => div(sin(x), cos(x)),
  asin: (x) => atan(x, otherLeg(x)),
  acos: (x) => atan(otherLeg(x), x),
  atan,
  tanh: (x) => sub(1, div(2, add(exp(mul(x, 2)), 1))),
  exp,
  log,
  exp2: (x) => wholeIfExact(exp(mul(x, Math.LN2)), 2, x),
  log2: (x) => mul(log(x), Math.LOG2E),
  sqrt: root,
  inversesqrt: (x) => div(1, root(x)),
  pow,
  abs: magnitude,
  sign,
  floor: roundDown,
  ceil: (x) => negate(roundDown(negate(x))),
  round: (x) => roundDown(add(x, 0.5)),
  trunc: truncate,
  fract: (x) => sub(x, roundDown(x)),
  mod,
  min: least,
  max: most,
  clamp,
  mix: lerp,
  step: (edge, x) => where(atMost(edge, x), 1),
  smoothstep(from, to, x) {
    const t = clamp(div(sub(x, from), sub(to, from)), 0, 1);
    return mul(mul(t, t), add(mul(t, -2), 3));
  },
};

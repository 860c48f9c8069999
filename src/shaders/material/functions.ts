// The operators and functions of expressions in GLSL, with the values that compiler/functions.ts gives them. Every
// value stays finite and every built-in function within its domain, so nothing is undefined.
import { LARGEST_NUMBER } from "../../format/limits.js";
import { PIXEL_INFINITY, PIXEL_NAN } from "../../format/material/program.js";

const INFINITY = PIXEL_INFINITY.toExponential(1);
const TINY = (1 / PIXEL_INFINITY).toExponential(1);

export const FUNCTIONS_GLSL = `
float bounded(float x) {
  return clamp(x, -${INFINITY}, ${INFINITY});
}

float finiteOrZero(float x) {
  return abs(x) <= ${LARGEST_NUMBER.toExponential(1)} ? x : 0.0;
}

float quotient(float a, float b) {
  return bounded(a / (abs(b) < ${TINY} ? ${TINY} : b));
}

float truncated(float x) {
  return sign(x) * floor(abs(x));
}

float safeExp(float x) {
  return bounded(exp(clamp(x, -87.0, 42.0)));
}

float safeLog(float x) {
  float result = log(max(x, 1e-37));
  return x <= 0.0 ? -${INFINITY} : x >= ${INFINITY} ? x : result;
}

// As in JavaScript, a negative number has whole powers. A whole power of a whole number is whole.
float safePow(float x, float y) {
  float size = y == 0.0 ? 1.0 : safeExp(y * safeLog(abs(x)));
  if (floor(x) == x && floor(abs(y)) == y) size = floor(size + 0.5);
  return x < 0.0 && fract(0.5 * y) == 0.5 ? -size : size;
}

// A GPU's sine is poor far from 0.
float sineOfTurns(float turns) {
  return sin(6.28318531 * clamp(turns - floor(turns + 0.5), -0.5, 0.5));
}

float angleOf(float y, float x) {
  float angle = atan(quotient(min(abs(x), abs(y)), max(abs(x), abs(y))));
  if (abs(x) < abs(y)) angle = 1.57079633 - angle;
  if (x < 0.0) angle = 3.14159265 - angle;
  return y < 0.0 ? -angle : angle;
}

float otherLeg(float x) {
  return sqrt(max((1.0 - x) * (1.0 + x), 0.0));
}`;

type Glsl = (...args: string[]) => string;

const sin: Glsl = (x) => `sineOfTurns(${x} * 0.159154943)`;
const cos: Glsl = (x) => `sineOfTurns(${x} * 0.159154943 + 0.25)`;
const sqrt: Glsl = (x) => `(${x} < 0.01 * ${INFINITY} ? sqrt(max(${x}, 0.0)) : ${x})`;

/** Each takes the names of its arguments. */
export const VALUES: Readonly<Record<string, Glsl>> = {
  "+": (a, b) => `bounded(${a} + ${b})`,
  "-": (a, b) => `bounded(${a} - ${b})`,
  "*": (a, b) => `bounded(${a} * ${b})`,
  "/": (a, b) => `quotient(${a}, ${b})`,
  "%": (a, b) => `bounded(${a} - ${b} * truncated(quotient(${a}, ${b})))`,
  "-()": (x) => `-${x}`,
  decode: (x) => `bounded(${x})`,
  noise: (x, y = "0.0", z = "0.0") => `latticeNoise(vec3(${x}, ${y}, ${z}))`,
  length: (...parts) => `bounded(sqrt(${parts.map((part) => `${part} * ${part}`).join(" + ")}))`,
  radians: (x) => `radians(${x})`,
  degrees: (x) => `bounded(degrees(${x}))`,
  sin,
  cos,
  tan: (x) => `quotient(${sin(x)}, ${cos(x)})`,
  asin: (x) => `angleOf(${x}, otherLeg(${x}))`,
  acos: (x) => `angleOf(otherLeg(${x}), ${x})`,
  atan: (y, x = "1.0") => `angleOf(${y}, ${x})`,
  tanh: (x) => `1.0 - 2.0 / (safeExp(2.0 * ${x}) + 1.0)`,
  exp: (x) => `safeExp(${x})`,
  log: (x) => `safeLog(${x})`,
  exp2: (x) => `safePow(2.0, ${x})`,
  log2: (x) => `bounded(safeLog(${x}) * 1.44269504)`,
  sqrt,
  inversesqrt: (x) => `quotient(1.0, ${sqrt(x)})`,
  pow: (x, y) => `safePow(${x}, ${y})`,
  abs: (x) => `abs(${x})`,
  floor: (x) => `floor(${x})`,
  ceil: (x) => `ceil(${x})`,
  round: (x) => `floor(${x} + 0.5)`,
  trunc: (x) => `truncated(${x})`,
  fract: (x) => `fract(${x})`,
  mod: (a, b) => `bounded(${a} - ${b} * floor(quotient(${a}, ${b})))`,
  min: (a, b) => `min(${a}, ${b})`,
  max: (a, b) => `max(${a}, ${b})`,
  clamp: (x, low, high) => `min(max(${x}, ${low}), ${high})`,
  mix: (from, to, share) => `bounded(${from} + (${to} - ${from}) * ${share})`,
  smoothstep: (from, to, x) => `smoothstep(0.0, 1.0, quotient(${x} - ${from}, ${to} - ${from}))`,
};

const notNegative: Glsl = (x) => `${x} >= 0.0`;
const withinOne: Glsl = (x) => `abs(${x}) <= 1.0`;
/** An infinity is a large number here, and may have been scaled down. */
const isFinite: Glsl = (x) => `abs(${x}) <= ${LARGEST_NUMBER.toExponential(1)}`;
const hasRemainder: Glsl = (a, b) => `${isFinite(a)} && ${b} != 0.0`;

/** The conditions under which the kernel's result is a number, for the operations that may give NaN. */
export const DOMAINS: Readonly<Record<string, Glsl | undefined>> = {
  "/": (a, b) => `(${a} != 0.0 || ${b} != 0.0)`,
  "%": hasRemainder,
  mod: hasRemainder,
  fract: isFinite,
  sin: isFinite,
  cos: isFinite,
  tan: isFinite,
  decode: (x) => `${x} < ${(PIXEL_NAN / 2).toExponential(1)}`,
  sqrt: notNegative,
  inversesqrt: notNegative,
  log: notNegative,
  log2: notNegative,
  asin: withinOne,
  acos: withinOne,
  pow: (x, y) => `(${x} >= 0.0 || floor(${y}) == ${y})`,
  smoothstep: (from, to, x) => `(${x} != ${from} || ${to} != ${from})`,
};

/** These give 0 for an argument that is NaN, as a comparison does. */
export const TESTS: Readonly<Record<string, Glsl | undefined>> = {
  "<": (a, b) => `float(${a} < ${b})`,
  "<=": (a, b) => `float(${a} <= ${b})`,
  ">": (a, b) => `float(${a} > ${b})`,
  ">=": (a, b) => `float(${a} >= ${b})`,
  "==": (a, b) => `float(${a} == ${b})`,
  step: (edge, x) => `step(${edge}, ${x})`,
  sign: (x) => `sign(${x})`,
  finite: (x) => `finiteOrZero(${x})`,
};

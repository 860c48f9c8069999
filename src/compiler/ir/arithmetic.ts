// Arithmetic on terms. Constants fold as the kernel would compute them, and 0 and 1 drop out. Only correctly rounded
// operations fold, so that every engine gives the same bytes. The linker does the same for what it finds constant.
import { ALWAYS, apply, applyBinary, varies, type OpName, type Term } from "./graph.js";

const f32 = Math.fround;

function binary(op: OpName, a: Term, b: Term, fold: (a: number, b: number) => number | boolean): Term {
  if (typeof a !== "number" || typeof b !== "number") return applyBinary(op, a, b);
  const result = fold(f32(a), f32(b));
  return typeof result === "number" ? f32(result) : result ? ALWAYS : 0;
}

/** The kernel's fast loops want what varies first. These two treat NaN by its place, so the linker cannot swap them. */
function extreme(op: OpName, a: Term, b: Term, fold: (a: number, b: number) => number): Term {
  return varies(b) && !varies(a) ? binary(op, b, a, fold) : binary(op, a, b, fold);
}

export function add(a: Term, b: Term): Term {
  if (a === 0 || b === 0) return a === 0 ? b : a;
  return typeof a === "number" && typeof b === "number" ? f32(f32(a) + f32(b)) : applyBinary("add", a, b);
}

export function sub(a: Term, b: Term): Term {
  return b === 0 ? a : binary("sub", a, b, (x, y) => x - y);
}

export function mul(a: Term, b: Term): Term {
  if (a === 0 || b === 0) return 0;
  if (a === 1 || b === 1) return a === 1 ? b : a;
  return typeof a === "number" && typeof b === "number" ? f32(f32(a) * f32(b)) : applyBinary("mul", a, b);
}

export function negate(a: Term): Term {
  return mul(a, -1);
}

/** a / b, and 0 where b is 0. */
export function ratio(a: Term, b: Term): Term {
  return a === 0 || b === 1 ? a : binary("ratio", a, b, (x, y) => (y === 0 ? 0 : x / y));
}

export function div(a: Term, b: Term): Term {
  return b === 1 ? a : binary("div", a, b, (x, y) => x / y);
}

export function least(a: Term, b: Term): Term {
  if (a === Infinity || b === Infinity) return a === Infinity ? b : a;
  return extreme("least", a, b, Math.min);
}

export function most(a: Term, b: Term): Term {
  return extreme("most", a, b, Math.max);
}

export function clamp(a: Term, low: Term, high: Term): Term {
  return least(most(a, low), high);
}

export function lerp(from: Term, to: Term, share: Term): Term {
  return from === to ? from : add(from, mul(sub(to, from), share));
}

function unary(
  op: "root" | "roundDown" | "truncate" | "magnitude" | "finite",
  fold: (a: number) => number,
): (a: Term) => Term {
  return (a) => (typeof a === "number" ? f32(fold(f32(a))) : apply(op, { a }).result);
}

export const root = /* @__PURE__ */ unary("root", Math.sqrt);
export const roundDown = /* @__PURE__ */ unary("roundDown", Math.floor);
export const truncate = /* @__PURE__ */ unary("truncate", Math.trunc);
export const magnitude = /* @__PURE__ */ unary("magnitude", Math.abs);
/** 0 in place of NaN and the infinities. */
export const finite = /* @__PURE__ */ unary("finite", (a) => (Number.isFinite(a) ? a : 0));

export function below(a: Term, b: Term): Term {
  return binary("below", a, b, (x, y) => x < y);
}

export function atMost(a: Term, b: Term): Term {
  return binary("atMost", a, b, (x, y) => x <= y);
}

export function unequal(a: Term, b: Term): Term {
  return binary("unequal", a, b, (x, y) => x !== y);
}

export function equal(a: Term, b: Term): Term {
  return binary("equal", a, b, (x, y) => x === y);
}

/** `value` where the condition holds, and 0 elsewhere. `value` may be a condition itself. */
export function where(condition: Term, value: Term): Term {
  if (condition === 0 || value === 0) return 0;
  return condition === ALWAYS ? value : applyBinary("both", condition, value);
}

export function either(a: Term, b: Term): Term {
  if (a === 0 || b === 0) return a === 0 ? b : a;
  return applyBinary("either", a, b);
}

export function choose(condition: Term, yes: Term, no: Term): Term {
  if (condition === 0 || yes === no) return no;
  return condition === ALWAYS ? yes : apply("choose", { condition, yes, no }).result;
}

export function sineCosine(turns: Term): { sine: Term; cosine: Term } {
  return turns === 0 ? { sine: 0, cosine: 1 } : apply("sineCosine", { turns });
}

// The primitives: programs are built from them, and so are the other ops. A condition is a mask of bits.
import { Either, Immediate, Lanes, Setting } from "../vm/operands";

/** @unrolled */
export function copy(a: Lanes): v128 {
  return a;
}

/**
 * Fills a column with a uniform value.
 * @unrolled
 */
export function spread(a: Setting): v128 {
  return a;
}

/** @unrolled */
export function add(a: Lanes, b: Setting): v128 {
  return f32x4.add(a, b);
}

/** @unrolled */
export function sub(a: Lanes, b: Setting): v128 {
  return f32x4.sub(a, b);
}

/** @unrolled */
export function mul(a: Lanes, b: Setting): v128 {
  return f32x4.mul(a, b);
}

export function div(a: Lanes, b: Setting): v128 {
  return f32x4.div(a, b);
}

/** a / b, and 0 where b is 0. */
export function ratio(a: Lanes, b: Setting): v128 {
  return v128.and(f32x4.div(a, b), f32x4.ne(b, f32x4.splat(0)));
}

/**
 * a · b + c, rounded twice, as every engine can.
 * @unrolled
 */
export function mulAdd(a: Lanes, b: Setting, c: Either): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** @unrolled */
export function least(a: Lanes, b: Setting): v128 {
  return f32x4.pmin(a, b);
}

/** @unrolled */
export function most(a: Lanes, b: Setting): v128 {
  return f32x4.pmax(a, b);
}

export function root(a: Lanes): v128 {
  return f32x4.sqrt(a);
}

/** V8 makes the mask of `f32x4.abs` anew each time, and this one once for a loop. */
export function magnitude(a: Lanes): v128 {
  return v128.and(a, i32x4.splat(0x7fffffff));
}

export function roundDown(a: Lanes): v128 {
  return f32x4.floor(a);
}

/** @unrolled */
export function below(a: Lanes, b: Setting): v128 {
  return f32x4.lt(a, b);
}

export function equal(a: Lanes, b: Setting): v128 {
  return f32x4.eq(a, b);
}

/** Also keeps a number where a condition holds, and gives 0 elsewhere. */
export function both(a: Lanes, b: Setting): v128 {
  return v128.and(a, b);
}

/** @unrolled */
export function either(a: Lanes, b: Setting): v128 {
  return v128.or(a, b);
}

export function choose(condition: Lanes, yes: Lanes, no: Lanes): v128 {
  return v128.bitselect(yes, no, condition);
}

export function truncate(a: Lanes): v128 {
  return f32x4.trunc(a);
}

export function atMost(a: Lanes, b: Setting): v128 {
  return f32x4.le(a, b);
}

export function unequal(a: Lanes, b: Setting): v128 {
  return f32x4.ne(a, b);
}

/** 0 in place of NaN and the infinities. */
export function finite(a: Lanes): v128 {
  return v128.and(a, f32x4.lt(f32x4.abs(a), f32x4.splat(Infinity)));
}

/** An unsigned integer as a number. */
export function fromInteger(a: Lanes): v128 {
  return f32x4.convert_i32x4_u(a);
}

/** The unsigned integer in some of the bits, as a number. */
export function bitField(a: Lanes, shift: Immediate, mask: Immediate): v128 {
  return f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(a, shift), i32x4.splat(mask)));
}

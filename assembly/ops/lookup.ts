// Ops that read memory at an address that may differ between particles.
import { Immediate, Lanes, Output, Setting } from "../vm/operands";
import { splat, write } from "../simd";
import { add, choose, least, mul, sub } from "./arithmetic";

/** The four bytes at each address + offset. */
export function gather(address: Lanes, offset: Immediate): v128 {
  let lanes = v128.load32_zero(i32x4.extract_lane(address, 0) + offset);
  lanes = v128.load32_lane(i32x4.extract_lane(address, 1) + offset, lanes, 1);
  lanes = v128.load32_lane(i32x4.extract_lane(address, 2) + offset, lanes, 2);
  return v128.load32_lane(i32x4.extract_lane(address, 3) + offset, lanes, 3);
}

/** The four numbers at each address + offset: four loads and a transposition, rather than sixteen loads. */
export function gatherVector(
  x: Output,
  y: Output,
  z: Output,
  w: Output,
  address: Lanes,
  offset: Immediate,
): void {
  const a = v128.load(i32x4.extract_lane(address, 0) + offset);
  const b = v128.load(i32x4.extract_lane(address, 1) + offset);
  const c = v128.load(i32x4.extract_lane(address, 2) + offset);
  const d = v128.load(i32x4.extract_lane(address, 3) + offset);
  const lowerAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowerCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const upperAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const upperCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  write(x, v128.shuffle<f64>(lowerAB, lowerCD, 0, 2));
  write(y, v128.shuffle<f64>(lowerAB, lowerCD, 1, 3));
  write(z, v128.shuffle<f64>(upperAB, upperCD, 0, 2));
  write(w, v128.shuffle<f64>(upperAB, upperCD, 1, 3));
}

/**
 * The address of the first of `count` rows whose leading number is above `share`, or of the last row.
 * With running totals of weights there, a uniform `share` picks rows by weight.
 */
export function findRow(share: Lanes, table: Setting, count: Immediate, rowBytes: Immediate): v128 {
  let row = table;
  for (let left = count; left > 1; left -= left >> 1) {
    const skip = (left >> 1) * rowBytes;
    row = i32x4.add(row, v128.and(i32x4.splat(skip), f32x4.le(gather(row, skip - rowBytes), share)));
  }
  return row;
}

/** A piecewise linear curve. Each of its `count` pieces is a start, an end, a first value and a slope. */
export function curve(t: Lanes, table: Setting, count: Immediate): v128 {
  let piece: usize = i32x4.extract_lane(table, 0);
  let value = v128.load32_splat(piece, 8);
  for (let index = 0; index < count; index++, piece += 16) {
    const start = v128.load32_splat(piece);
    const rise = mul(sub(least(t, v128.load32_splat(piece, 4)), start), v128.load32_splat(piece, 12));
    value = choose(f32x4.ge(t, start), add(v128.load32_splat(piece, 8), rise), value);
  }
  return value;
}

function cyclesOf(first: usize, second: usize, rate: v128, wraps: i32): v128 {
  const cycles = f64x2.mul(
    v128.load64_lane(second, v128.load64_zero(first), 1),
    f64x2.promote_low_f32x4(rate),
  );
  return f32x4.demote_f64x2_zero(wraps ? f64x2.sub(cycles, f64x2.floor(cycles)) : cycles);
}

/** The f64 clock at each address + offset, times `rate`. If it wraps, the fraction, which keeps its digits for days. */
export function clockPhase(address: Lanes, rate: Lanes, offset: Immediate, wraps: Immediate): v128 {
  const clocks = i32x4.add(address, i32x4.splat(offset));
  const upperRates = v128.shuffle<f32>(rate, splat(0), 2, 3, 4, 4);
  const lower = cyclesOf(i32x4.extract_lane(clocks, 0), i32x4.extract_lane(clocks, 1), rate, wraps);
  const upper = cyclesOf(i32x4.extract_lane(clocks, 2), i32x4.extract_lane(clocks, 3), upperRates, wraps);
  return v128.shuffle<f32>(lower, upper, 0, 1, 4, 5);
}

function differenceAt(address: usize, first: i32, second: i32): f32 {
  return <f32>(load<f64>(address + first) - load<f64>(address + second));
}

/** The f64 clock at each address + offset, less the f64 at address + `step`: what the clock showed a step ago. */
export function clockBefore(address: Lanes, offset: Immediate, step: Immediate): v128 {
  return f32x4(
    differenceAt(i32x4.extract_lane(address, 0), offset, step),
    differenceAt(i32x4.extract_lane(address, 1), offset, step),
    differenceAt(i32x4.extract_lane(address, 2), offset, step),
    differenceAt(i32x4.extract_lane(address, 3), offset, step),
  );
}

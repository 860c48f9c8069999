import { Lanes, Setting } from "../vm/operands";
import { splat } from "../simd";
import { mul } from "./arithmetic";

/** A hash of two integers: the finaliser of MurmurHash3, on their sum. */
export function hash(key: Lanes, salt: Setting): v128 {
  let bits = i32x4.add(key, salt);
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x85ebca6b));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

/** Uniform in [0, 1). */
export function random(key: Lanes, salt: Setting): v128 {
  return mul(f32x4.convert_i32x4_s(i32x4.shr_u(hash(key, salt), 8)), splat(1.0 / 16777216));
}

export function hashOne(key: u32, salt: u32): u32 {
  return i32x4.extract_lane(hash(i32x4.splat(key), i32x4.splat(salt)), 0);
}

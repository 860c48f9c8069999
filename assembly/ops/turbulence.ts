// Six travelling waves, each of which pushes at right angles to its wave vector. Their sum is smooth and
// divergence-free, and needs no table to gather from. Their lengths are unrelated, so no pattern repeats.
import { Either, Lanes, Output, Setting } from "../vm/operands";
import { splat, write } from "../simd";
import { add, mul, sub } from "./arithmetic";

/** Gives the sum of six waves a root mean square of 1. */
const AMPLITUDE: f32 = 11.832;

/** A cubic stands in for the sine. `cycles` is whole, so the wave is continuous where `phase` wraps. */
function wave(u: v128, v: v128, perU: f32, perV: f32, phase: v128, cycles: f32): v128 {
  const turns = add(add(mul(u, splat(perU)), mul(v, splat(perV))), mul(phase, splat(cycles)));
  const near = sub(turns, f32x4.nearest(turns));
  return mul(near, sub(splat(0.25), mul(near, near)));
}

/** Each row is a wave vector, its cycles, and the direction of its push. */
// prettier-ignore
const PLANE_WAVES = memory.data<f32>([
  0.697, 0.135, 37, -0.1902, 0.9818,
  -0.158, 0.815, -43, -0.9817, -0.1903,
  1.23, 1.069, -89, -0.6560, 0.7548,
  -0.912, 1.049, 73, -0.7547, -0.6561,
  0.316, 0.917, 53, -0.9454, 0.3258,
  -1.125, 0.387, -61, -0.3253, -0.9456,
]);

/** For two dimensions. */
export function flatTurbulence(
  ax: Output,
  ay: Output,
  x: Lanes,
  y: Lanes,
  centerX: Setting,
  centerY: Setting,
  strength: Setting,
  frequency: Setting,
  phase: Setting,
): void {
  const u = mul(sub(x, centerX), frequency);
  const v = mul(sub(y, centerY), frequency);
  let sumX = splat(0);
  let sumY = splat(0);
  for (let at = PLANE_WAVES; at < PLANE_WAVES + 6 * 20; at += 20) {
    const push = wave(u, v, load<f32>(at), load<f32>(at, 4), phase, load<f32>(at, 8));
    sumX = add(sumX, mul(push, v128.load32_splat(at, 12)));
    sumY = add(sumY, mul(push, v128.load32_splat(at, 16)));
  }
  const gain = mul(strength, splat(AMPLITUDE));
  write(ax, mul(sumX, gain));
  write(ay, mul(sumY, gain));
}

/** The two waves that push along an axis travel in the plane of the other two. */
export function turbulence(
  ax: Output,
  ay: Output,
  az: Output,
  ontoX: Either,
  ontoY: Either,
  ontoZ: Either,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  centerX: Setting,
  centerY: Setting,
  centerZ: Setting,
  strength: Setting,
  frequency: Setting,
  phase: Setting,
): void {
  const u = mul(sub(x, centerX), frequency);
  const v = mul(sub(y, centerY), frequency);
  const w = mul(sub(z, centerZ), frequency);
  const gain = mul(strength, splat(AMPLITUDE));
  const pushX = add(wave(v, w, 0.649, 0.289, phase, 37), wave(v, w, -0.716, 1.191, phase, -73));
  const pushY = add(wave(w, u, 0.377, 0.74, phase, -43), wave(w, u, -1.009, 0.631, phase, 61));
  const pushZ = add(wave(u, v, 0.775, 0.584, phase, 53), wave(u, v, -0.689, 1.477, phase, -89));
  write(ax, add(ontoX, mul(pushX, gain)));
  write(ay, add(ontoY, mul(pushY, gain)));
  write(az, add(ontoZ, mul(pushZ, gain)));
}

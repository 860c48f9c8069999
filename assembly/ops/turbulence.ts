import { Immediate, Lanes, Output, Setting } from "../operands";
import { dot3, splat, write } from "../simd";
import { add, magnitude, mul, sub } from "./arithmetic";

// Each wave is a wave vector, its whole cycles in one period of `phase`, its first phase, and an amplitude
// at right angles to the wave vector, which makes it divergence-free. The vectors point along the axes of
// a tilted icosahedron, or evenly around the plane, with unrelated lengths so that no pattern repeats.
// The amplitudes give the sum a root mean square of 1.
// prettier-ignore
const SPACE_WAVES = memory.data<f32>([
  0.0581, 0.2675, 0.6551, 37, 0.1, 6.9912, 4.9204, -2.6292,
  0.0001, 0.8275, 0.0644, -43, 0.718, 3.5307, -0.6386, 8.1931,
  0.8463, 0.4175, 0.2246, 53, 0.336, -4.3195, 7.4419, 2.4414,
  -0.9612, 0.812, -1.0362, -89, 0.954, 6.9912, 4.9204, -2.6292,
  1.1422, -0.5818, -0.5376, 73, 0.572, 3.5307, -0.6386, 8.1931,
  -0.5443, -0.6015, 0.8706, -61, 0.19, -4.3195, 7.4419, 2.4414,
]);
// prettier-ignore
const PLANE_WAVES = memory.data<f32>([
  0.697, 0.1355, 0, 37, 0.1, -1.7066, 8.7799, 0,
  -0.1584, 0.8148, 0, -43, 0.718, -8.7799, -1.7066, 0,
  1.2302, 1.0694, 0, -89, 0.336, -5.868, 6.7503, 0,
  -0.9119, 1.049, 0, 73, 0.954, -6.7503, -5.868, 0,
  0.3158, 0.9172, 0, 53, 0.572, -8.457, 2.912, 0,
  -1.1252, 0.3874, 0, -61, 0.19, -2.912, -8.457, 0,
]);
const WAVE_BYTES = 32;

function field(wave: usize, index: i32): v128 {
  return v128.load32_splat(wave + (index << 2));
}

/** Two parabolas stand in for a sine, with peaks of 1/16. */
function height(wave: usize, x: v128, y: v128, z: v128, phase: v128): v128 {
  const shift = add(mul(field(wave, 3), phase), field(wave, 4));
  const turns = add(dot3(x, y, z, field(wave, 0), field(wave, 1), field(wave, 2)), shift);
  const near = sub(turns, f32x4.nearest(turns));
  return mul(near, sub(splat(0.5), magnitude(near)));
}

/** Six travelling waves: smooth, divergence-free, and with no table to gather from. */
export function turbulence(
  ax: Output,
  ay: Output,
  az: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  strength: Setting,
  frequency: Setting,
  phase: Setting,
  dimensions: Immediate,
): void {
  const waves = dimensions == 2 ? PLANE_WAVES : SPACE_WAVES;
  const u = mul(x, frequency);
  const v = mul(y, frequency);
  const w = mul(z, frequency);
  let sumX = splat(0);
  let sumY = splat(0);
  let sumZ = splat(0);
  for (let wave = waves; wave < waves + 6 * WAVE_BYTES; wave += WAVE_BYTES) {
    const rise = height(wave, u, v, w, phase);
    sumX = add(sumX, mul(rise, field(wave, 5)));
    sumY = add(sumY, mul(rise, field(wave, 6)));
    sumZ = add(sumZ, mul(rise, field(wave, 7)));
  }
  write(ax, mul(sumX, strength));
  write(ay, mul(sumY, strength));
  write(az, mul(sumZ, strength));
}

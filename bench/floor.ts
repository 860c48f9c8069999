// The least that a step of the fountain can cost: a SIMD loop that only reads and writes its columns.
import type { Simulation } from "./measure.js";

/** AssemblyScript. A step writes age, place and velocity, and reads those and life. */
export const FLOOR_SOURCE = `
function touch(at: usize, by: v128): void {
  v128.store(at, f32x4.add(v128.load(at), by));
  v128.store(at, f32x4.add(v128.load(at, 16), by), 16);
  v128.store(at, f32x4.add(v128.load(at, 32), by), 32);
  v128.store(at, f32x4.add(v128.load(at, 48), by), 48);
}
export function step(bytes: usize, stride: usize): void {
  for (let at: usize = 0; at < bytes; at += 64) {
    const life = f32x4.add(f32x4.add(v128.load(at), v128.load(at, 16)), f32x4.add(v128.load(at, 32), v128.load(at, 48)));
    for (let column: usize = 1; column < 8; column++) inline.always(touch(column * stride + at, life));
  }
}`;

export async function createFloor(binary: BufferSource, count: number): Promise<Simulation> {
  const stride = count * 4 + 320;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((8 * stride) / 65536) + 1 });
  const { instance } = await WebAssembly.instantiate(binary, { env: { memory } });
  const step = instance.exports.step as (bytes: number, stride: number) => void;
  new Float32Array(memory.buffer).fill(1e-3);
  return { count, update: () => step(count * 4, stride) };
}

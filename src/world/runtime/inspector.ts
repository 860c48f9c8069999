// Copies one emitter's particles out of a pool, a chunk at a time, so that it needs little kernel memory.
import { READ_ATTRIBUTES as ATTRIBUTES } from "../../compiler/draw/view.js";
import { CHUNK, ID_SLOT, READING } from "../../kernel/generated/abi.js";
import type { EffectSystem } from "./system.js";

/**
 * A copy of a layer's particles, in birth order. Positions and velocities are in world coordinates, curves are
 * applied, and colours are sRGB from 0 to 1. `id` counts the emitter's births in that layer, from 0.
 * Custom attributes are there by name.
 */
export type Particles<Attribute extends string = never> = { count: number; id: Uint32Array } & Record<
  (typeof ATTRIBUTES)[number] | Attribute,
  Float32Array
>;

export interface Bounds {
  min: { x: number; y: number; z: number };
  max: { x: number; y: number; z: number };
}

/** An emitter's row in the kernel. */
interface Row {
  system: EffectSystem;
  address: number;
  countIn(layer: number): number;
}

export function emptyParticles(count: number, custom: readonly string[]): Particles<string> {
  const columns = Object.fromEntries(
    [...ATTRIBUTES, ...custom].map((name) => [name, new Float32Array(count)]),
  );
  return { count, id: new Uint32Array(count), ...columns } as Particles<string>;
}

function inBirthOrder(particles: Particles<string>, custom: readonly string[]): Particles<string> {
  const { id, count } = particles;
  // A difference as i32 stays right when the numbers wrap around.
  if (id.every((value, index) => index === 0 || ((value - id[index - 1]) | 0) > 0)) return particles;
  const order = id.map((_, index) => index).sort((a, b) => (id[a] - id[b]) | 0);
  const sorted = emptyParticles(count, custom);
  for (const name of ["id", ...ATTRIBUTES, ...custom]) {
    const [from, to] = [particles[name], sorted[name]];
    for (let index = 0; index < count; index++) to[index] = from[order[index]];
  }
  return sorted;
}

export function readParticles(row: Row, layer: number): Particles<string> {
  const { kernel, effect, pools } = row.system;
  const { memory } = kernel;
  const custom = Object.keys(effect.checked.layers[layer].attributes);
  const particles = emptyParticles(row.countIn(layer), custom);
  for (let first = 0; first < particles.count; first += CHUNK) {
    const count = Math.min(particles.count - first, CHUNK);
    const table =
      kernel.exports.inspect(pools[layer], row.address, first, READING) || kernel.refuse("a copy");
    const ids = memory.int(table + 4 * ID_SLOT) >> 2;
    particles.id.set(memory.i32.subarray(ids, ids + count), first);
    [...ATTRIBUTES, ...custom].forEach((name, index) => {
      particles[name].set(
        memory.floats(memory.int(table + 4 * (effect.layers[layer].view.firstResult + index)), count),
        first,
      );
    });
  }
  return inBirthOrder(particles, custom);
}

export function boundsOf({ system: { kernel }, address }: Row): Bounds | null {
  const at = (kernel.exports.boundsOf(address) || kernel.refuse("the bounds")) >> 2;
  const { f32 } = kernel.memory;
  if (f32[at] > f32[at + 4]) return null;
  return {
    min: { x: f32[at], y: f32[at + 1], z: f32[at + 2] },
    max: { x: f32[at + 4], y: f32[at + 5], z: f32[at + 6] },
  };
}

/** The diagonal of the bounds; 0 without particles, or without the memory to measure them. */
export function diameterOf({ system: { kernel }, address }: Row): number {
  const at = kernel.exports.boundsOf(address) >> 2;
  const { f32 } = kernel.memory;
  if (at === 0 || f32[at] > f32[at + 4]) return 0;
  return Math.hypot(f32[at + 4] - f32[at], f32[at + 5] - f32[at + 1], f32[at + 6] - f32[at + 2]);
}

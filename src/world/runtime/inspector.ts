// Copies one emitter's particles out of a pool, a chunk at a time, so that it needs little kernel memory.
import { attributeName } from "../../compiler/names.js";
import { shownName } from "../../compiler/views.js";
import { CHUNK } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { LayerPool } from "./pool.js";
import type { Row } from "./row.js";

const ATTRIBUTES = [
  "x",
  "y",
  "z",
  "vx",
  "vy",
  "vz",
  "age",
  "life",
  "size",
  "rotation",
  "frame",
  "energy",
  "r",
  "g",
  "b",
  "a",
] as const;

/**
 * A copy of a layer's particles, in birth order. Places and velocities are in world coordinates, curves are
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

export class Inspector {
  readonly #kernel: Kernel;
  /** Columns one chunk long, and the address of a table of them. */
  readonly #columns: number[] = [];
  #table = 0;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  read(row: Row, layer: number): Particles<string> {
    const { memory } = this.#kernel;
    const custom = Object.keys(row.system.effect.checked.layers[layer].attributes);
    const particles = emptyParticles(row.countIn(layer), custom);
    this.#visit(row, row.system.pools[layer], "read", (addressOf, first, count) => {
      const ids = addressOf("id") >> 2;
      particles.id.set(memory.i32.subarray(ids, ids + count), first);
      for (const name of [...ATTRIBUTES, ...custom]) {
        const column = shownName(custom.includes(name) ? attributeName(name) : name);
        particles[name].set(memory.floats(addressOf(column), count), first);
      }
    });
    return inBirthOrder(particles, custom);
  }

  bounds(row: Row): Bounds {
    const { extreme } = this.#kernel.exports;
    const min = { x: Infinity, y: Infinity, z: Infinity };
    const max = { x: -Infinity, y: -Infinity, z: -Infinity };
    for (const pool of row.system.pools) {
      this.#visit(row, pool, "bounds", (addressOf, _, count) => {
        (["x", "y", "z"] as const).forEach((name, axis) => {
          min[name] = Math.min(min[name], extreme(addressOf(shownName(`min${axis}`)), count, 0));
          max[name] = Math.max(max[name], extreme(addressOf(shownName(`max${axis}`)), count, 1));
        });
      });
    }
    return { min, max };
  }

  #visit(
    row: Row,
    pool: LayerPool,
    view: "read" | "bounds",
    onChunk: (addressOf: (name: string) => number, first: number, count: number) => void,
  ): void {
    const total = row.countIn(pool.index);
    if (total === 0) return;
    const { code, outputs } = pool.compiled.view(view);
    const names = [...pool.compiled.layout.columns, ...outputs];
    const program = pool.program(code, names);
    this.#reserve(names.length);
    for (let first = 0, from = 0; first < total; first += CHUNK) {
      const count = Math.min(total - first, CHUNK);
      from = this.#kernel.exports.extract(pool.address, row.address, from, count, program, this.#table);
      onChunk((name) => this.#columns[names.indexOf(name)], first, count);
    }
  }

  #reserve(count: number): void {
    if (count <= this.#columns.length) return;
    const { heap, memory } = this.#kernel;
    const table = heap.allocate(count * 4);
    while (this.#columns.length < count) this.#columns.push(heap.allocate(CHUNK * 4));
    heap.free(this.#table);
    this.#table = table;
    memory.i32.set(this.#columns, table >> 2);
  }
}

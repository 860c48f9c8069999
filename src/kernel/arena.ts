import { Mesh } from "./generated/abi.js";
import type { Kernel } from "./kernel.js";
import type { Memory } from "./memory.js";
import { Triangles } from "./triangles.js";

/** Blocks of the kernel's heap that are freed together. */
export class Arena {
  readonly memory: Memory;
  /** The addresses of the programs among them, whose linked code goes with them. */
  readonly programs: number[] = [];
  bytes = 0;
  readonly #kernel: Kernel;
  readonly #blocks: number[] = [];
  readonly #stored = new Map<ArrayBufferView | Triangles, number>();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.memory = kernel.memory;
  }

  /** Zeroed. */
  allocate(bytes: number): number {
    const address =
      this.#kernel.exports.allocate(Math.min(bytes, 2 ** 31 - 1)) ||
      this.#kernel.refuse(`${bytes} more bytes`);
    this.#blocks.push(address);
    this.bytes += bytes;
    return address;
  }

  /** The address of a copy. An array that is stored twice is copied once. */
  store(data: ArrayBufferView | Triangles): number {
    let address = this.#stored.get(data);
    if (address === undefined) {
      address = data instanceof Triangles ? this.#buildMesh(data) : this.#copy(data);
      this.#stored.set(data, address);
    }
    return address;
  }

  /** Calls `fill`, and frees all that it has taken if it throws. */
  fill<Result>(fill: () => Result): Result {
    try {
      return fill();
    } catch (error) {
      this.free();
      throw error;
    }
  }

  free(): void {
    const { exports } = this.#kernel;
    for (const address of this.programs.splice(0)) exports.freeCodes(address);
    for (const address of this.#blocks.splice(0)) exports.free(address);
    this.#stored.clear();
    this.bytes = 0;
  }

  #copy(data: ArrayBufferView): number {
    const address = this.allocate(data.byteLength);
    this.memory.u8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return address;
  }

  #buildMesh({ positions, indices }: Triangles): number {
    const [kernel, source, count] = [this.#kernel, new Arena(this.#kernel), indices.length / 3];
    const mesh = source.fill(() =>
      kernel.exports.buildMesh(source.store(positions), source.store(indices), count),
    );
    source.free();
    this.#blocks.push(mesh || kernel.refuse(`a mesh of ${count} triangles`));
    this.bytes += this.memory.int(mesh + Mesh.bytes);
    return mesh;
  }
}

const PAGE_BYTES = 65536;
/** Addresses must stay positive as i32. */
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;
/** A world with less would do better on one thread, with a memory that can grow. */
const FEWEST_SHARED_BYTES = 2 ** 28;
/** Growing a memory of this size makes V8 collect all of a page's garbage, so from here on it grows seldom. */
const LARGE_BYTES = 2 ** 24;
const MOST_EXTRA_BYTES = 2 ** 26;

/** The kernel's linear memory. Growing empties every view of it, so only this class keeps any. */
export class Memory {
  readonly wasm: WebAssembly.Memory;
  u8!: Uint8Array;
  i32!: Int32Array;
  f32!: Float32Array;
  f64!: Float64Array;

  /** Each one takes gigabytes of address space, of which a page has only so much. */
  static create(): Memory {
    try {
      return new Memory({ initial: 1 });
    } catch (cause) {
      const advice =
        "Chrome allows about 120 in a page. Dispose of the worlds that are not in use, or play many effects in one world.";
      throw new RangeError(
        `Sparkdrift could not get a WebAssembly memory for another world. ${advice} (${String(cause)})`,
        { cause },
      );
    }
  }

  /** A shared memory reserves its maximum at once, so this is the largest that the device grants, if it grants any. */
  static share(): Memory | undefined {
    for (
      let maximum = MOST_BYTES / PAGE_BYTES;
      maximum * PAGE_BYTES >= FEWEST_SHARED_BYTES;
      maximum = Math.ceil(maximum / 2)
    ) {
      try {
        return new Memory({ initial: 1, maximum, shared: true });
      } catch {
        continue;
      }
    }
    return undefined;
  }

  private constructor(descriptor: WebAssembly.MemoryDescriptor) {
    this.wasm = new WebAssembly.Memory(descriptor);
    this.#renewViews();
  }

  get bytes(): number {
    return this.u8.length;
  }

  /** False if the device has no more. Growing makes every view anew, so it takes some extra where it can. */
  growTo(bytes: number): boolean {
    const extra =
      this.bytes < LARGE_BYTES ? this.bytes / 32 + PAGE_BYTES : Math.min(this.bytes / 2, MOST_EXTRA_BYTES);
    return this.#tryGrowingTo(Math.max(bytes, this.bytes + extra)) || this.#tryGrowingTo(bytes);
  }

  #tryGrowingTo(bytes: number): boolean {
    if (bytes > MOST_BYTES) return false;
    try {
      this.wasm.grow(Math.ceil((bytes - this.bytes) / PAGE_BYTES));
    } catch {
      return false;
    }
    this.#renewViews();
    return true;
  }

  int(address: number): number {
    return this.i32[address >> 2];
  }

  setInt(address: number, value: number): void {
    this.i32[address >> 2] = value;
  }

  setFloat(address: number, value: number): void {
    this.f32[address >> 2] = value;
  }

  double(address: number): number {
    return this.f64[address >> 3];
  }

  setDouble(address: number, value: number): void {
    this.f64[address >> 3] = value;
  }

  flag(address: number): boolean {
    return this.u8[address] !== 0;
  }

  setFlag(address: number, value: boolean): void {
    this.u8[address] = Number(value);
  }

  floats(address: number, count: number): Float32Array {
    return this.f32.subarray(address >> 2, (address >> 2) + count);
  }

  copy(to: number, from: number, bytes: number): void {
    this.u8.copyWithin(to, from, from + bytes);
  }

  #renewViews(): void {
    const { buffer } = this.wasm;
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}

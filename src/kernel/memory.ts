const PAGE_BYTES = 65536;
/** Addresses must stay positive as i32. */
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;

/** The kernel's linear memory. Growing empties every view of it, so only this class keeps any. */
export class Memory {
  readonly wasm: WebAssembly.Memory;
  u8!: Uint8Array;
  u16!: Uint16Array;
  i32!: Int32Array;
  f32!: Float32Array;
  f64!: Float64Array;

  constructor(shared = false) {
    this.wasm = new WebAssembly.Memory(
      shared ? { initial: 1, maximum: MOST_BYTES / PAGE_BYTES, shared } : { initial: 1 },
    );
    this.#renewViews();
  }

  get bytes(): number {
    return this.u8.length;
  }

  /** False if the device has no more. */
  growTo(bytes: number): boolean {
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
    this.u16 = new Uint16Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }
}

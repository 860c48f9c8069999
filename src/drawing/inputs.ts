import { INPUTS, MAX_ATTRIBUTES, type Input } from "../shaders/variant.js";
import type { DrawAttribute, DrawBatch } from "../world/draw/batch.js";

function put(numbers: Float32Array, index: number, value: DrawAttribute): number {
  numbers[index] = typeof value === "number" ? value : 0;
  return typeof value === "number" ? 0 : 1 << index;
}

/**
 * Copies the attributes that are plain numbers, in the order of `INPUTS`, and gives a bit for each that is a column.
 * Each is named, because looking a fraction up by a computed key allocates.
 */
function readInputs(from: DrawBatch["attributes"], numbers: Float32Array): number {
  // prettier-ignore
  return (
    put(numbers, 0, from.x) | put(numbers, 1, from.y) | put(numbers, 2, from.z) |
    put(numbers, 3, from.age) | put(numbers, 4, from.life) | put(numbers, 5, from.size) |
    put(numbers, 6, from.rotation) | put(numbers, 7, from.frame) |
    put(numbers, 8, from.r) | put(numbers, 9, from.g) | put(numbers, 10, from.b) | put(numbers, 11, from.a) |
    put(numbers, 12, from.ux) | put(numbers, 13, from.uy) | put(numbers, 14, from.uz)
  );
}

function bitsOf(inputs: readonly Input[]): number {
  return inputs.reduce((bits, input) => bits | (1 << INPUTS.indexOf(input)), 0);
}

/**
 * A mesh takes two attributes, which leaves one too few if it uses every input. One number then goes without: the
 * frame if possible, or the age if that is a scaled mesh's depth.
 */
function withinAttributeLimit({ style, attributes }: DrawBatch, used: readonly Input[]): readonly Input[] {
  if (!style.mesh || used.length + 2 <= MAX_ATTRIBUTES) return used;
  const fixed = (["frame", "age", "life", ...used] as const).find(
    (input) => typeof attributes[input] === "number",
  );
  if (!fixed)
    throw new RangeError(`draw: a mesh may have ${MAX_ATTRIBUTES - 2} columns, and has ${used.length}.`);
  return used.filter((input) => input !== fixed);
}

/** Tracks which of a batch's attributes are columns and which are numbers. One shader serves for any mix. */
export class BatchInputs {
  /** The inputs that have a vertex attribute. That of a number may be disabled, or read any finite values. */
  readonly attributes: readonly Input[];
  /** Those of `attributes` to upload, as of the last `read`. The list is replaced when the set changes. */
  columns: readonly Input[] = [];
  /** Both are `mat4`s, as of the last `read`. */
  readonly uniforms = { numbers: new Float32Array(16), columnMask: new Float32Array(16) };
  readonly #batch: DrawBatch;
  readonly #attributeBits: number;
  /** The used inputs that have no attribute. */
  readonly #fixedBits: number;
  #columnBits = 0;

  /** `used` are the inputs that can change a pixel. No other is uploaded. */
  constructor(batch: DrawBatch, used: readonly Input[]) {
    this.#batch = batch;
    this.attributes = withinAttributeLimit(batch, used);
    this.#attributeBits = bitsOf(this.attributes);
    this.#fixedBits = bitsOf(used) & ~this.#attributeBits;
  }

  /** False if an input that had to go without an attribute has become a column. */
  fits(): boolean {
    if (this.#fixedBits === 0) return true;
    return (readInputs(this.#batch.attributes, this.uniforms.numbers) & this.#fixedBits) === 0;
  }

  /** Updates `columns` and `uniforms` from the batch. */
  read(): void {
    const { numbers, columnMask } = this.uniforms;
    const bits = readInputs(this.#batch.attributes, numbers) & this.#attributeBits;
    if (bits === this.#columnBits) return;
    this.#columnBits = bits;
    for (let index = 0; index < INPUTS.length; index++) columnMask[index] = (bits >> index) & 1;
    this.columns = INPUTS.filter((_, index) => columnMask[index]);
  }
}

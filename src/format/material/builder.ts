import { MOST_PIXEL_INPUTS, MOST_PIXEL_NUMBERS, MOST_PIXEL_SAMPLES, MOST_PIXEL_STEPS } from "../limits.js";
import {
  PIXEL_INFINITY,
  type Material,
  type PixelInput,
  type PixelProgram,
  type PixelStep,
} from "./program.js";

export const CHANNELS = [0, 1, 2, 3];
/** The tint and the particle's own colour come first. */
const FIXED_INPUTS = 8;
const SAMPLING = ["sample", "lookUp", "noise"];

/** Collects a pixel program within the limits. A value is the place of its step, and equal steps are merged. */
export class MaterialBuilder {
  /** Reports a problem at the part of the file that is being lowered. */
  fail: (problem: string) => never = (problem) => {
    throw new RangeError(problem);
  };
  readonly #steps: PixelStep[] = [];
  readonly #places = new Map<string, number>();
  readonly #numbers: number[] = [];
  readonly #textures: string[] = [];
  readonly #inputs: PixelInput[] = (["tint", "own"] as const).flatMap((is) =>
    CHANNELS.map((channel) => ({ is, channel })),
  );
  readonly #inputKeys: string[] = [];
  #samples = 0;

  apply(op: string, args: readonly number[] = [], index?: number): number {
    const key = `${op} ${args.join()} ${index}`;
    const known = this.#places.get(key);
    if (known !== undefined) return known;
    if (this.#steps.length === MOST_PIXEL_STEPS)
      this.fail(`a material may have ${MOST_PIXEL_STEPS} operations for each pixel.`);
    if (SAMPLING.includes(op) && ++this.#samples > MOST_PIXEL_SAMPLES)
      this.fail(`a material may use sample and noise ${MOST_PIXEL_SAMPLES} times for each pixel.`);
    this.#places.set(key, this.#steps.length);
    return this.#steps.push({ op, args, index }) - 1;
  }

  /** Equal numbers are not merged, so that the code does not depend on them. */
  number(value: number): number {
    if (this.#numbers.length === MOST_PIXEL_NUMBERS)
      this.fail(`a material may have ${MOST_PIXEL_NUMBERS} numbers.`);
    const bounded = Math.min(Math.max(value, -PIXEL_INFINITY), PIXEL_INFINITY);
    return this.apply("number", [], this.#numbers.push(bounded) - 1);
  }

  /** Inputs with the same `key` have the same value. */
  input(key: string, input: PixelInput): number {
    if (!this.#inputKeys.includes(key)) {
      if (this.#inputKeys.length === MOST_PIXEL_INPUTS) {
        this.fail(
          `a material may read ${MOST_PIXEL_INPUTS} values of the particle and its emitter. A colour param is one for each channel.`,
        );
      }
      this.#inputKeys.push(key);
      this.#inputs.push(input);
    }
    return this.apply("input", [], FIXED_INPUTS + this.#inputKeys.indexOf(key));
  }

  ownColor(): number[] {
    return CHANNELS.map((channel) => this.apply("input", [], 4 + channel));
  }

  /** The index of the texture that has this name or URL. */
  texture(source: string): number {
    if (!this.#textures.includes(source)) this.#textures.push(source);
    return this.#textures.indexOf(source);
  }

  finish(color: readonly number[], repeats: PixelProgram["repeats"]): Material {
    const code = { steps: this.#steps, color, stride: 4 * Math.ceil(this.#inputs.length / 4) };
    return {
      program: { code, numbers: this.#numbers, textures: this.#textures, repeats },
      inputs: this.#inputs,
    };
  }
}

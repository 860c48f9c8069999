import { wgslName, wgslType } from "./emit.js";
import { isMatrix, scalarOf, sizeOf, type Variable } from "./tree.js";

/** In floats. A field is `runs` vectors of `size` numbers, which begin `stride` apart. */
interface Field {
  readonly name: string;
  readonly offset: number;
  readonly size: number;
  readonly runs: number;
  readonly stride: number;
}

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

/** Uniforms of floats as one struct, laid out by WGSL's rules. */
export class UniformBlock {
  /** In floats. */
  readonly length: number;
  /** The members of the struct. */
  readonly wgsl: string;
  readonly #fields: Field[] = [];

  constructor(uniforms: readonly Pick<Variable, "name" | "type" | "length">[]) {
    let end = 0;
    const members = uniforms.map(({ name, type, length }) => {
      if (scalarOf(type) !== "float")
        throw new TypeError(`GLSL: the uniform ${name} must be of floats, found ${type}.`);
      const size = sizeOf(type);
      const isPadded = length !== undefined && !isMatrix(type);
      const stride = isPadded || size === 3 ? 4 : size;
      const runs = (length ?? 1) * (isMatrix(type) ? size : 1);
      const offset = roundUp(end, length ? 4 : stride);
      this.#fields.push({ name, offset, size, runs, stride });
      end = offset + (length || isMatrix(type) ? runs * stride : size);
      return `${wgslName(name)}: ${wgslType(isPadded ? "vec4" : type, length)},`;
    });
    this.wgsl = members.join("\n");
    this.length = roundUp(end, 4);
  }

  /** Copies those of the values that the block has. They are packed tightly, as WebGL takes them. */
  write(values: Record<string, Float32Array | undefined>, target: Float32Array, start: number): void {
    const fields = this.#fields;
    for (let index = 0; index < fields.length; index++) {
      const { name, offset, size, runs, stride } = fields[index];
      const value = values[name];
      for (let run = 0; value && run < runs && run * size < value.length; run++) {
        for (let at = 0; at < size; at++) target[start + offset + run * stride + at] = value[run * size + at];
      }
    }
  }
}

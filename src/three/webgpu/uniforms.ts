import { buffer } from "three/tsl";
import type { Node, NodeBuilder } from "three/webgpu";
import { isMatrix, sizeOf, type Type, type Variable } from "../../shaders/wgsl/tree.js";
import type { Dialect } from "./dialects.js";

interface Block {
  readonly floats: Float32Array;
  readonly node: Node;
}

/** `runs` vectors of `size` floats, each in a `vec4` of its own, from the block's `first`. */
interface Field {
  readonly name: string;
  readonly type: Type;
  readonly size: number;
  readonly runs: number;
  readonly first: number;
  readonly block: Block;
}

function blockOf(vectors: number): Block {
  const floats = new Float32Array(4 * vectors);
  return { floats, node: buffer(floats, "vec4", vectors) };
}

function runsOf({ type, length }: Pick<Variable, "type" | "length">): number {
  return length ?? (isMatrix(type) ? sizeOf(type) : 1);
}

/** A program's uniforms in one buffer of `vec4`s. An array has a buffer to itself, so that a shader can index it. */
export class NodeUniforms {
  readonly #fields: Field[];
  readonly #plain: Block;

  constructor(uniforms: readonly Pick<Variable, "name" | "type" | "length">[]) {
    let end = 0;
    this.#plain = blockOf(uniforms.reduce((sum, each) => sum + (each.length ? 0 : runsOf(each)), 0));
    this.#fields = uniforms.map((uniform) => {
      const { name, type, length } = uniform;
      const runs = runsOf(uniform);
      const first = length ? 0 : (end += runs) - runs;
      return { name, type, size: sizeOf(type), runs, first, block: length ? blockOf(length) : this.#plain };
    });
  }

  reference(builder: NodeBuilder, dialect: Dialect, name: string): string {
    const { type, size, runs, first, block } = this.#fields.find((field) => field.name === name) as Field;
    const vectors = String(block.node.build(builder, "property"));
    if (block !== this.#plain) return vectors;
    const parts = Array.from(
      { length: runs },
      (_, run) => `${vectors}[${first + run}].${"xyzw".slice(0, size)}`,
    );
    return isMatrix(type) ? `${dialect.type(type)}(${parts.join(", ")})` : parts[0];
  }

  /** Copies those of the values that the program has. They are packed tightly, as WebGL takes them. */
  write(values: Record<string, Float32Array | undefined>): void {
    const fields = this.#fields;
    for (let index = 0; index < fields.length; index++) {
      const { name, size, runs, first, block } = fields[index];
      const value = values[name];
      for (let run = 0; value && run < runs && run * size < value.length; run++)
        for (let at = 0; at < size; at++) block.floats[4 * (first + run) + at] = value[run * size + at];
    }
  }
}

import { Batch, Drawable, Shown } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { DrawAttribute, DrawBatch, DrawStyle, Writable } from "./batch.js";
import { NO_ATTRIBUTES } from "./strips.js";

/** The batch of a layer's particles, or of its links: views of the columns that a kernel's `Drawable` lists. */
export class ColumnBatch {
  /** The address of the kernel's `Batch`. */
  readonly entry: number;
  readonly #memory: Memory;
  readonly #drawable: number;
  readonly #batch: Writable<DrawBatch>;
  /** Of the drawable and the memory, when the batch's views were made. */
  #version = -1;
  #floats: Float32Array | undefined;

  constructor(
    memory: Memory,
    drawable: number,
    entry: number,
    style: DrawStyle,
    more: Partial<DrawBatch> = {},
  ) {
    this.#memory = memory;
    this.#drawable = drawable;
    this.entry = entry;
    this.#batch = {
      count: 0,
      visible: true,
      mayMirror: false,
      style,
      attributes: NO_ATTRIBUTES,
      vertices: null,
      sizeCurve: null,
      colorCurve: null,
      ...more,
    };
  }

  /** After the kernel's `present`. */
  get batch(): Writable<DrawBatch> {
    const memory = this.#memory;
    const batch = this.#batch;
    const version = memory.int(this.#drawable + Drawable.version);
    batch.count = memory.int(this.entry + Batch.count);
    batch.visible = batch.count > 0;
    batch.mayMirror = memory.flag(this.#drawable + Drawable.mayMirror);
    if (version !== this.#version || this.#floats !== memory.f32) batch.attributes = this.#attributes();
    this.#version = version;
    this.#floats = memory.f32;
    return batch;
  }

  #attributes(): DrawBatch["attributes"] {
    const memory = this.#memory;
    const views = memory.int(this.#drawable + Drawable.views);
    const constants = memory.int(this.#drawable + Drawable.constants);
    const lanes = memory.int(this.#drawable + Drawable.lanes);
    const at = (field: number): DrawAttribute => {
      const column = memory.int(views + field);
      return column ? memory.floats(column, lanes) : memory.f32[(constants + field) >> 2];
    };
    // prettier-ignore
    return {
      x: at(Shown.x), y: at(Shown.y), z: at(Shown.z), age: at(Shown.age), life: at(Shown.life),
      size: at(Shown.size), rotation: at(Shown.rotation), frame: at(Shown.frame),
      r: at(Shown.r), g: at(Shown.g), b: at(Shown.b), a: at(Shown.a),
      ux: at(Shown.ux), uy: at(Shown.uy), uz: at(Shown.uz),
    };
  }
}

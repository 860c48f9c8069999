import type { CompiledLayer } from "../../compiler/layer.js";
import type { CheckedEffect } from "../../format/read.js";
import type { Arena } from "../../kernel/arena.js";
import {
  Batch,
  BATCH_ATTRIBUTES,
  Buffer,
  BY_DEPTH,
  BYTES,
  Drawable,
  NEWEST_FIRST,
  UNSORTED,
} from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { WriteAmount } from "../runtime/amounts.js";
import type { DrawBatch, DrawStyle, Writable } from "./batch.js";
import { ColumnBatch } from "./columns.js";
import { writeBatch } from "./kernel-batch.js";
import { writeLinks } from "./links.js";
import { radiusOf, streakOf } from "./reach.js";
import { StripBatch } from "./strips.js";
import { trailStyleOf } from "./style.js";

/** What is drawn of one pool: its particles or their ribbon, their trails and their links. It writes the kernel's `Drawable`. */
export class LayerBatches {
  readonly address: number;
  /** The addresses of the kernel's `Batch`es, in the order of `list`. */
  readonly entries: number[];
  readonly #memory: Memory;
  readonly #ribbon: StripBatch | undefined;
  readonly #trail: StripBatch | undefined;
  readonly #links: ColumnBatch | undefined;
  readonly #particles: ColumnBatch | undefined;
  /** The kernel's `Buffer` of a material's inputs, or 0. */
  readonly #pixelInputs: number;

  constructor(
    arena: Arena,
    pool: number,
    effect: CheckedEffect,
    index: number,
    compiled: CompiledLayer,
    style: DrawStyle,
    write: WriteAmount,
  ) {
    const { memory } = arena;
    const { render, trail, light, links } = effect.layers[index];
    const { mode, sort } = render;
    const { sizeCurve, colorCurve } = compiled.view;
    const drawable = (this.address = arena.allocate(BYTES.Drawable));
    const pixelStride = style.pixelProgram?.code.stride ?? 0;
    this.#memory = memory;
    this.#pixelInputs = pixelStride && arena.allocate(BYTES.Buffer);
    this.#trail =
      trail &&
      new StripBatch(arena, pool, trailStyleOf(style, trail)).asTrail(arena, trail, effect, compiled);
    this.#ribbon = mode === "ribbon" ? new StripBatch(arena, pool, style).asRibbon(render.smooth) : undefined;
    this.#links = links && writeLinks(arena, pool, drawable, links, style, write);
    this.entries = [this.#links, this.#trail, this.#ribbon].flatMap((each) => each?.entry ?? []);
    memory.setInt(drawable + Drawable.shown, arena.allocate(BYTES.Shown + 4 * pixelStride));
    memory.setInt(drawable + Drawable.pixelStride, pixelStride);
    memory.setInt(drawable + Drawable.pixelInputs, this.#pixelInputs);
    memory.setInt(drawable + Drawable.constants, arena.allocate(BYTES.Shown));
    memory.setInt(drawable + Drawable.views, arena.allocate(4 * BATCH_ATTRIBUTES));
    memory.setInt(drawable + Drawable.packed, arena.allocate(BYTES.Buffer));
    memory.setInt(
      drawable + Drawable.sort,
      !sort ? UNSORTED : sort === "oldestInFront" ? NEWEST_FIRST : BY_DEPTH,
    );
    memory.setInt(drawable + Drawable.lightCount, light?.count ?? 0);
    memory.setInt(drawable + Drawable.ribbon, this.#ribbon?.address ?? 0);
    memory.setInt(drawable + Drawable.trail, this.#trail?.address ?? 0);
    memory.setFloat(drawable + Drawable.radius, mode === "none" ? 0.5 : radiusOf(style));
    if (mode === "none" || mode === "ribbon") return;
    const peak = Math.max(...(sizeCurve ?? [1]));
    let radius = radiusOf(style);
    const entry = writeBatch(arena, pool, style, 0, peak * radius);
    this.entries.push(entry);
    this.#particles = new ColumnBatch(memory, drawable, entry, style, {
      scalesSoftness: style.softness > 0,
      sizeCurve,
      colorCurve,
      radius: () => radius,
      setFrameAspect: (aspect) => {
        // A renderer may have kept the batch of an effect that has been freed.
        if (arena.bytes === 0) return;
        radius = radiusOf(style, aspect);
        memory.setFloat(drawable + Drawable.radius, radius);
        memory.setFloat(entry + Batch.reach, peak * radius);
      },
    });
    memory.setFloat(drawable + Drawable.stretch, streakOf(style));
    memory.setFlag(drawable + Drawable.isScaled, style.axis === "scaledTurn");
    memory.setFlag(drawable + Drawable.hasColumns, true);
  }

  /** After the kernel's `present`. Puts its batches in a list from this index on, the lowest first, and gives the index after them. */
  list(batches: DrawBatch[], index: number): number {
    if (this.#links) batches[index++] = this.#links.batch;
    if (this.#trail) batches[index++] = this.#trail.batch;
    if (this.#ribbon) batches[index++] = this.#withPixelInputs(this.#ribbon.batch);
    if (this.#particles) batches[index++] = this.#withPixelInputs(this.#particles.batch);
    return index;
  }

  #withPixelInputs(batch: Writable<DrawBatch>): DrawBatch {
    if (!this.#pixelInputs) return batch;
    const memory = this.#memory;
    const data = memory.int(this.#pixelInputs + Buffer.data);
    const length = memory.int(this.#pixelInputs + Buffer.capacity) >> 2;
    const view = batch.pixelInputs;
    if (view?.buffer !== memory.f32.buffer || view.byteOffset !== data || view.length !== length)
      batch.pixelInputs = memory.floats(data, length);
    return batch;
  }
}

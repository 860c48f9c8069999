import type { Drawing } from "../../compiler/drawing.js";
import type { Layer } from "../../format/generated/checked.js";
import {
  BY_DEPTH,
  BYTES,
  NEWEST_FIRST,
  Picture,
  Pool,
  Strips,
  UNSORTED,
} from "../../kernel/generated/abi.js";
import type { Arena } from "../../kernel/heap.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { DrawAttribute, DrawBatch, DrawStyle, Writable } from "./batch.js";
import type { Columns } from "../runtime/columns.js";
import { StripBatch } from "./strips.js";
import { styleOf, trailStyleOf } from "./style.js";

/** Only a renderer knows a frame's shape, so culling allows for one this many times as tall as it is wide. */
const TALLEST_FRAME = 8;
/** Of a cube with edges of 1. */
const HALF_DIAGONAL = Math.sqrt(3) / 2;

function sortedName(name: string): string {
  return `sorted ${name}`;
}

/** How far a particle of size 1 can reach from its place. */
function reachOf({ mesh, aspect, pivot }: DrawStyle): number {
  const extent = mesh
    ? 2 * mesh.vertices.reduce((most, part) => Math.max(most, Math.abs(part)), 0)
    : TALLEST_FRAME;
  return extent * Math.max(aspect, 1) * (HALF_DIAGONAL + Math.abs(pivot.x) + Math.abs(pivot.y));
}

/** What is drawn of one pool: its particles or their ribbon, their trails and their lights. */
export class LayerPicture {
  readonly #kernel: Kernel;
  readonly #pool: number;
  readonly #columns: Columns;
  readonly #layer: Layer;
  readonly #sort: number;
  readonly #ribbon: StripBatch | undefined;
  readonly #trail: StripBatch | undefined;
  readonly #batch: Writable<DrawBatch> | undefined;
  #drawing!: Drawing;
  #address = 0;
  #program = 0;
  /** Of the columns and the memory, when the batch's views were made. */
  #version = -1;
  #memory: Float32Array | undefined;

  constructor(
    kernel: Kernel,
    arena: Arena,
    pool: number,
    columns: Columns,
    layer: Layer,
    dimensions: number,
  ) {
    const { mode, sort } = layer.render;
    const style = styleOf(layer, dimensions);
    this.#kernel = kernel;
    this.#pool = pool;
    this.#columns = columns;
    this.#layer = layer;
    this.#sort = !sort ? UNSORTED : sort === "oldestInFront" ? NEWEST_FIRST : BY_DEPTH;
    this.#trail = layer.trail && new StripBatch(kernel, arena, trailStyleOf(style, layer.trail), layer.trail);
    if (mode === "ribbon") this.#ribbon = new StripBatch(kernel, arena, style);
    else if (mode !== "none") this.#batch = { style, vertices: null } as DrawBatch;
  }

  /** Added light looks the same in any order, and swapping the dead out is far cheaper than sliding. */
  get needsOrder(): boolean {
    const isOrdered = (batch?: DrawBatch): boolean => batch !== undefined && batch.style.blend !== "additive";
    return this.#ribbon !== undefined || isOrdered(this.#batch) || isOrdered(this.#trail?.batch);
  }

  /** Those that it needs beside the particles' state. */
  columnsFor(drawing: Drawing): string[] {
    return [...(drawing.present?.outputs ?? []), ...this.#sortedColumns(drawing).map(sortedName)];
  }

  /** Writes the kernel's `Picture` for columns with these names. It is used once the function returned is called. */
  prepare(arena: Arena, drawing: Drawing, names: readonly string[], program: number): () => void {
    const { memory } = arena;
    const { render, sprite, light } = this.#layer;
    const { size, ux, uy, uz } = drawing.attributes;
    const picture = arena.allocate(BYTES.Picture);
    const history = names.filter((name) => name.startsWith("history "));
    for (const [field, name] of Object.entries({
      ...drawing.sources,
      size,
      ux,
      uy,
      uz,
      history: history[0],
    })) {
      memory.setInt(picture + Picture[field as keyof typeof Picture], names.indexOf(name as string));
    }
    const pairs = this.#sortedColumns(drawing).flatMap((name) => [name, sortedName(name)]);
    memory.setInt(
      picture + Picture.sorted,
      arena.store(Int32Array.from(pairs, (name) => names.indexOf(name))),
    );
    memory.setInt(picture + Picture.sortedCount, pairs.length / 2);
    memory.setInt(picture + Picture.sort, this.#sort);
    memory.setInt(picture + Picture.lightCount, light?.count ?? 0);
    memory.setInt(picture + Picture.ribbon, this.#ribbon?.address ?? 0);
    memory.setInt(picture + Picture.trail, this.#trail?.address ?? 0);
    const stretch = render.mode === "stretched" ? render.stretch : 0;
    memory.setFloat(picture + Picture.stretch, stretch * (0.5 + Math.abs(sprite.pivot.y)));
    if (this.#batch) {
      const largest = Math.max(...(drawing.sizeCurve ?? [1])) * (typeof size === "number" ? size : 1);
      memory.setFloat(picture + Picture.reach, Math.max(largest * reachOf(this.#batch.style), 1e-30));
    }
    return () => {
      if (this.#trail) memory.setInt(this.#trail.address + Strips.places, history.length / 3);
      [this.#drawing, this.#address, this.#program] = [drawing, picture, program];
    };
  }

  /** This may grow the memory, so it comes before any `list`. */
  present(): void {
    const count = this.#kernel.memory.int(this.#pool + Pool.count);
    this.#ribbon?.reserve(count);
    this.#trail?.reserve(count);
    if (count > 0) this.#kernel.exports.present(this.#pool, this.#address, this.#program);
  }

  /** Puts its batches in a list from this index on, trails first, and gives the index after them. */
  list(batches: DrawBatch[], index: number): number {
    if (this.#trail) batches[index++] = this.#trail.batch;
    if (this.#ribbon) batches[index++] = this.#ribbon.batch;
    const batch = this.#batch;
    if (!batch) return index;
    const { memory } = this.#kernel;
    if (this.#version !== this.#columns.version || this.#memory !== memory.f32) this.#renewViews(batch);
    batch.count = memory.int(this.#pool + Pool.count);
    batch.visible = memory.flag(this.#address + Picture.isVisible);
    batches[index] = batch;
    return index + 1;
  }

  free(): void {
    this.#ribbon?.free();
    this.#trail?.free();
  }

  #sortedColumns({ attributes }: Drawing): string[] {
    if (this.#sort === UNSORTED) return [];
    return [...new Set(Object.values(attributes).filter((source) => typeof source === "string"))];
  }

  #renewViews(batch: Writable<DrawBatch>): void {
    const { memory } = this.#kernel;
    const { attributes, sizeCurve, colorCurve } = this.#drawing;
    const view = (source: number | string): DrawAttribute => {
      if (typeof source === "number") return source;
      const name = this.#sort === UNSORTED ? source : sortedName(source);
      return memory.floats(this.#columns.addressOf(name), this.#columns.capacity);
    };
    const views = Object.fromEntries(
      Object.entries(attributes).map(([name, source]) => [name, view(source)]),
    );
    Object.assign(batch, { attributes: views, sizeCurve, colorCurve });
    this.#version = this.#columns.version;
    this.#memory = memory.f32;
  }
}

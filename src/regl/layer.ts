import type { Regl } from "regl";
import { packCurve, type PackedCurve } from "../shaders/curve.js";
import type { ShapeName } from "../shaders/shapes.js";
import type { PackedSheet, Pixels } from "../shaders/sheet.js";
import { INPUTS, isVisible, type Input } from "../shaders/variant.js";
import type { DrawBatch } from "../world/batch.js";
import { ColumnBuffer } from "./column-buffer.js";
import type { Command, Commands, DrawProps, Uploaded } from "./commands.js";
import type { SharedTextures } from "./shared-textures.js";
import type { SpriteImage } from "../drawing/textures.js";

/** What the layers of one renderer share. */
export interface Device {
  readonly regl: Regl;
  readonly commands: Commands;
  readonly textures: SharedTextures;
}

type Sprite = SpriteImage | ShapeName;

/** The parts of a batch that its command and textures were made for. */
interface Look extends Pick<DrawBatch, "style" | "sizeCurve" | "colorCurve"> {
  readonly sprite: Sprite;
  readonly command: Command;
}

/** The GL side of one batch. */
export class Layer implements DrawProps {
  readonly batch: DrawBatch;
  readonly buffers: Partial<Record<Input, ColumnBuffer>> = {};
  sizeCurve: Uploaded<PackedCurve> | null = null;
  colorCurve: Uploaded<PackedCurve> | null = null;
  sheet: Uploaded<PackedSheet> | null = null;
  /** The last frame whose list had the batch. */
  frame = 0;
  readonly #device: Device;
  #look: Look | null = null;

  constructor(device: Device, batch: DrawBatch) {
    this.#device = device;
    this.batch = batch;
  }

  draw(sprite: Sprite): void {
    const shape = typeof sprite === "string" ? sprite : null;
    this.#uploadColumns(shape);
    if (!this.#look || !this.#fits(this.#look, sprite)) this.#look = this.#prepare(sprite, shape);
    this.#look.command(this);
  }

  destroy(): void {
    for (const input of INPUTS) this.buffers[input]?.destroy();
    this.#release([this.sizeCurve, this.colorCurve, this.sheet]);
  }

  /** Drops the look if the set of columns has changed. */
  #uploadColumns(shape: ShapeName | null): void {
    const { batch, buffers } = this;
    const hasCurve = Boolean(batch.sizeCurve ?? batch.colorCurve);
    for (let index = 0; index < INPUTS.length; index++) {
      const input = INPUTS[index];
      const value = batch.attributes[input];
      if (typeof value === "number" || !isVisible(input, shape, hasCurve)) {
        if (!buffers[input]) continue;
        buffers[input].destroy();
        buffers[input] = undefined;
        this.#look = null;
        continue;
      }
      if (!(value?.length >= batch.count)) {
        throw new RangeError(
          `draw: a batch of ${batch.count} particles has ${value?.length ?? "no"} values for "${input}".`,
        );
      }
      if (!buffers[input]) this.#look = null;
      const buffer = (buffers[input] ??= new ColumnBuffer(this.#device.regl));
      buffer.divisor = batch.style.mode === "point" ? 0 : 1;
      buffer.upload(value, batch.count);
    }
  }

  #fits(look: Look, sprite: Sprite): boolean {
    const { batch } = this;
    return (
      look.sprite === sprite &&
      look.style === batch.style &&
      look.sizeCurve === batch.sizeCurve &&
      look.colorCurve === batch.colorCurve
    );
  }

  #prepare(sprite: Sprite, shape: ShapeName | null): Look {
    const { style, sizeCurve, colorCurve } = this.batch;
    const { mode, blend, columns, rows } = style;
    const { regl, commands } = this.#device;
    const command = commands.get({
      mode: mode === "point" ? mode : "billboard",
      blend: typeof blend === "string" ? blend : "alpha",
      shape,
      sizeCurve: Boolean(sizeCurve),
      colorCurve: Boolean(colorCurve),
      columns: INPUTS.filter((input) => this.buffers[input]),
    });
    // Released last, so that a sheet which stays is not uploaded again.
    const previous = [this.sizeCurve, this.colorCurve, this.sheet];
    this.sizeCurve = sizeCurve && this.#acquire(packCurve(sizeCurve, 1), "nearest");
    this.colorCurve = colorCurve && this.#acquire(packCurve(colorCurve, 4), "nearest");
    this.sheet =
      typeof sprite === "string"
        ? null
        : this.#acquire(sprite.sheet(columns, rows, regl.limits.maxTextureSize), "linear");
    this.#release(previous);
    return { sprite, command, style, sizeCurve, colorCurve };
  }

  #acquire<Packed extends Pixels>(packed: Packed, filter: "nearest" | "linear"): Uploaded<Packed> {
    return { packed, texture: this.#device.textures.acquire(packed, filter) };
  }

  #release(uploads: (Uploaded<Pixels> | null)[]): void {
    for (const upload of uploads) if (upload) this.#device.textures.release(upload.packed);
  }
}

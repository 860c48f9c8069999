import type { Buffer, Regl, Texture2D } from "regl";
import { Look, type Pass } from "../drawing/look.js";
import type { Sprite } from "../drawing/textures.js";
import { columnOf, ribbonLength, ribbonOf } from "../drawing/uploads.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { ColumnBuffer } from "./column-buffer.js";
import type { Command, Commands, DrawProps } from "./commands.js";
import type { Frame } from "./frame.js";
import type { SharedTextures } from "../drawing/shared-textures.js";

/** What the layers of one renderer share. */
export interface Device {
  readonly regl: Regl;
  readonly commands: Commands;
  readonly textures: SharedTextures<Texture2D>;
}

/** The GL side of a batch, for as long as its look fits. */
export class Layer implements DrawProps {
  readonly batch: DrawBatch;
  readonly look: Look;
  readonly columns: ColumnBuffer[];
  readonly textures: Record<string, Texture2D>;
  /** A mesh's or a ribbon's. */
  readonly vertices: Buffer | null;
  readonly #device: Device;
  readonly #ribbon: ColumnBuffer | null;
  readonly #commands = new Map<Pass, Command>();
  /** The count of frames at the last upload. */
  #uploaded = 0;

  constructor(device: Device, batch: DrawBatch, sprite: Sprite) {
    const { regl, textures } = device;
    const { mode, mesh } = batch.style;
    this.#device = device;
    this.batch = batch;
    this.look = new Look(batch, sprite, regl.limits.maxTextureSize);
    this.columns = this.look.columns.map(() => new ColumnBuffer(regl));
    this.#ribbon = mode === "ribbon" ? new ColumnBuffer(regl) : null;
    this.vertices = this.#ribbon?.buffer ?? (mesh && regl.buffer(mesh.vertices));
    this.textures = textures.acquire(this.look);
  }

  draw(frame: Frame, now: number): void {
    const pass = this.look.pass(frame);
    if (!pass) return;
    if (this.#uploaded !== now) this.#upload();
    this.#uploaded = now;
    let command = this.#commands.get(pass);
    if (!command) this.#commands.set(pass, (command = this.#device.commands.get(pass, this.look)));
    command(this);
  }

  destroy(): void {
    for (const column of this.columns) column.destroy();
    this.vertices?.destroy();
    this.#device.textures.release(this.look);
  }

  #upload(): void {
    const { batch, look, columns } = this;
    look.readNumbers();
    for (let index = 0; index < columns.length; index++) {
      columns[index].upload(columnOf(batch, look.columns[index]), batch.count);
    }
    this.#ribbon?.upload(ribbonOf(batch), ribbonLength(batch));
  }
}

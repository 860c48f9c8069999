import type { Buffer, Regl, Texture2D } from "regl";
import { Appearance, type Pipeline } from "../drawing/appearance.js";
import type { DrawCall } from "../drawing/covers.js";
import { instanceVertices } from "../drawing/instance-vertices.js";
import type { LayerImages } from "../drawing/textures.js";
import { columnOf, pixelInputsOf, pixelStride, ribbonLength, ribbonOf } from "../drawing/uploads.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { ColumnBuffer } from "./column-buffer.js";
import type { Command, Commands, DrawProps } from "./commands.js";
import type { DrawFrame } from "../drawing/frame.js";
import type { SharedTextures } from "../drawing/shared-textures.js";

/** What the layers of one renderer share. */
export interface Device {
  readonly regl: Regl;
  readonly commands: Commands;
  readonly textures: SharedTextures<Texture2D>;
}

/** The GL side of a batch, for as long as its appearance fits. */
export class Layer implements DrawProps {
  readonly batch: DrawBatch;
  readonly appearance: Appearance;
  readonly columns: (ColumnBuffer | null)[];
  readonly textures: Record<string, Texture2D>;
  /** A mesh's or a ribbon's. */
  readonly vertices: Buffer | null;
  readonly pixelInputs: ColumnBuffer | null;
  first = 0;
  count = 0;
  readonly #device: Device;
  readonly #ribbon: ColumnBuffer | null;
  readonly #commands = new Map<Pipeline, Command>();
  /** The count of frames at the last upload. */
  #uploaded = 0;

  constructor(device: Device, batch: DrawBatch, images: LayerImages) {
    const { regl, textures } = device;
    const { mode, mesh } = batch.style;
    this.#device = device;
    this.batch = batch;
    this.appearance = new Appearance(batch, images, regl.limits.maxTextureSize);
    this.columns = this.appearance.inputs.attributes.map(() => null);
    this.#ribbon = mode === "ribbon" ? new ColumnBuffer(regl) : null;
    this.vertices = this.#ribbon?.buffer ?? (mesh && regl.buffer(instanceVertices(batch.style)));
    this.pixelInputs = pixelStride(batch) ? new ColumnBuffer(regl) : null;
    this.textures = textures.acquire(this.appearance);
  }

  draw({ first, count, isCover }: DrawCall, frame: DrawFrame<Texture2D>, now: number): void {
    const own = this.appearance.pipeline(frame);
    const pipeline = isCover ? own?.cover : own;
    if (!pipeline) return;
    if (this.#uploaded !== now) this.#upload();
    this.#uploaded = now;
    let command = this.#commands.get(pipeline);
    if (!command)
      this.#commands.set(pipeline, (command = this.#device.commands.get(pipeline, this.appearance)));
    this.first = first;
    this.count = count;
    command(this);
  }

  destroy(): void {
    for (const column of this.columns) column?.destroy();
    this.vertices?.destroy();
    this.pixelInputs?.destroy();
    this.#device.textures.release(this.appearance);
  }

  #upload(): void {
    const { batch, columns } = this;
    const { inputs } = this.appearance;
    inputs.read();
    for (let index = 0; index < columns.length; index++) {
      const input = inputs.attributes[index];
      if (inputs.columns.includes(input)) {
        (columns[index] ??= new ColumnBuffer(this.#device.regl)).upload(columnOf(batch, input), batch.count);
      } else {
        columns[index]?.destroy();
        columns[index] = null;
      }
    }
    this.pixelInputs?.upload(pixelInputsOf(batch), batch.count * pixelStride(batch));
    this.#ribbon?.upload(ribbonOf(batch), ribbonLength(batch));
  }
}

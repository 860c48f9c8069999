import { Covers } from "../drawing/covers.js";
import type { DrawFrame } from "../drawing/frame.js";
import { Layers } from "../drawing/layers.js";
import { slicesOf } from "../drawing/slices.js";
import type { ImageLibrary } from "../drawing/image-library.js";
import type { BatchSource } from "../world/draw/batch.js";
import { pageDevice, type Device } from "./device.js";
import { Layer } from "./layer.js";

/** Draws batches on the page's device, and copies the image into one 2D canvas. */
export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #layers: Layers<Layer>;
  readonly #covers = new Covers();
  #device = pageDevice();

  constructor(canvas: HTMLCanvasElement, library: ImageLibrary) {
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#layers = new Layers(library, (batch, images) => new Layer(this.#device, batch, images));
  }

  /** Returns false if the GL context is lost, and the browser gives no other yet. */
  draw(source: BatchSource, frame: DrawFrame): boolean {
    const { canvas } = this.#context;
    const layers = this.#layers;
    this.#context.clearRect(0, 0, canvas.width, canvas.height);
    const device = this.#liveDevice();
    if (!device) return false;
    const batches = source.batches(frame);
    const calls = this.#covers.addTo(slicesOf(source, batches));
    frame.lights = source.lights;
    layers.begin(batches);
    if (calls.length === 0) return true;
    device.begin(canvas, frame);
    for (let index = 0; index < calls.length; index++)
      layers.toDraw(calls[index].batch)?.draw(calls[index], frame, layers.frame);
    device.copyTo(this.#context);
    return !device.gl.isContextLost();
  }

  destroy(): void {
    this.#layers.clear();
    this.#device.forget(this.#context.canvas);
  }

  #liveDevice(): Device | null {
    if (!this.#device.gl.isContextLost()) return this.#device;
    this.destroy();
    try {
      return (this.#device = pageDevice());
    } catch {
      return null;
    }
  }
}

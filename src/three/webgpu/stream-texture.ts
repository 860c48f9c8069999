import { DataTexture, FloatType, RedFormat, type Renderer } from "three/webgpu";
import type { BufferQueue } from "../../drawing/stream-buffer.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

/** A row holds 2 to this power of floats. */
export const ROW_BITS = 12;
const ROW = 1 << ROW_BITS;
/** WebGPU promises this many rows. */
export const MAX_BYTES = 8192 * ROW * FLOAT;

/** What is needed of either back end. */
interface Internals {
  device?: GPUDevice;
  gl: WebGL2RenderingContext;
  state: {
    bindTexture(target: number, texture: WebGLTexture): void;
    pixelStorei(name: number, value: number | boolean): void;
  };
  get(texture: DataTexture): { texture: GPUTexture; textureGPU: WebGLTexture };
}

/**
 * A `StreamBuffer` as rows of floats, which both back ends can read in a vertex shader, and from any instance on. three
 * uploads only whole textures from one array, so this writes to the GPU's texture itself.
 */
export class StreamTexture extends DataTexture implements BufferQueue<Renderer> {
  readonly #origin = { x: 0, y: 0 };
  readonly #extent = { width: 0, height: 0 };
  readonly #layout = { offset: 0, bytesPerRow: ROW * FLOAT };
  readonly #destination = { texture: null as unknown as GPUTexture, origin: this.#origin };

  constructor(byteLength: number) {
    super(null, ROW, Math.ceil(byteLength / FLOAT / ROW), RedFormat, FloatType);
    this.source.dataReady = false;
    this.needsUpdate = true;
  }

  fits(byteLength: number): boolean {
    return this.image.height === Math.ceil(byteLength / FLOAT / ROW);
  }

  /** In up to three rectangles: the rest of a row, whole rows, and the start of one. */
  writeBuffer(renderer: Renderer, offset: number, data: Float32Array, start: number, length: number): void {
    const backend = renderer.backend as unknown as Internals;
    const { device, gl, state } = backend;
    const { texture, textureGPU } = backend.get(this);
    if (!device) {
      state.bindTexture(gl.TEXTURE_2D, textureGPU);
      state.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      state.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    }
    for (let done = 0; done < length;) {
      const at = offset / FLOAT + done;
      const x = (this.#origin.x = at % ROW);
      const y = (this.#origin.y = at >> ROW_BITS);
      const width = (this.#extent.width = Math.min(ROW - x, length - done));
      const height = (this.#extent.height = width === ROW ? (length - done) >> ROW_BITS : 1);
      if (device) {
        this.#destination.texture = texture;
        this.#layout.offset = (start + done) * FLOAT;
        device.queue.writeTexture(this.#destination, data, this.#layout, this.#extent);
      } else gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RED, gl.FLOAT, data, start + done);
      done += width * height;
    }
  }
}

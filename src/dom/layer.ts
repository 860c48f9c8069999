import { Appearance } from "../drawing/appearance.js";
import type { DrawCall } from "../drawing/covers.js";
import type { DrawFrame } from "../drawing/frame.js";
import { instanceVertexCount, instanceVertices } from "../drawing/instance-vertices.js";
import type { LayerImages } from "../drawing/textures.js";
import { pixelInputsOf, pixelStride, streamCount, streamLength, streamOf } from "../drawing/uploads.js";
import { MAX_ATTRIBUTES } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { Device } from "./device.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;
const PRIMITIVES = { points: "POINTS", "triangle strip": "TRIANGLE_STRIP", triangles: "TRIANGLES" } as const;

/** The GL side of a batch, for as long as its appearance fits. */
export class Layer {
  readonly appearance: Appearance;
  readonly #device: Device;
  readonly #batch: DrawBatch;
  readonly #textures: Record<string, WebGLTexture>;
  /** A quad's or a mesh's. A ribbon's vertices are its one stream. */
  readonly #vertices: WebGLBuffer;
  readonly #pixelInputs: WebGLBuffer;
  readonly #streams: WebGLBuffer[] = [];
  /** The count of frames at the last upload. */
  #uploaded = 0;

  constructor(device: Device, batch: DrawBatch, images: LayerImages) {
    const { gl } = device;
    this.appearance = new Appearance(batch, images, device.maxTextureSize);
    this.#device = device;
    this.#batch = batch;
    this.#textures = device.textures.acquire(this.appearance);
    this.#pixelInputs = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices = gl.createBuffer()));
    gl.bufferData(gl.ARRAY_BUFFER, instanceVertices(batch.style), gl.STATIC_DRAW);
  }

  draw({ first, count, isCover }: DrawCall, frame: DrawFrame, now: number): void {
    const { appearance } = this;
    const own = appearance.pipeline(frame);
    const pipeline = isCover ? own?.cover : own;
    if (!pipeline) return;
    if (this.#uploaded !== now) this.#upload();
    this.#uploaded = now;

    const { gl, uniforms } = this.#device;
    const program = this.#device.use(pipeline);
    const { layout, vertexLocations, columnLocations, pixelLocations } = program;
    program.bind(uniforms.values, appearance, this.#textures);
    for (let location = 0; location < MAX_ATTRIBUTES; location++) gl.disableVertexAttribArray(location);
    const divisor = Number(layout.instanced);
    const vertices = layout.instanced ? this.#vertices : this.#streams[0];
    for (let index = 0; index < vertexLocations.length; index++) {
      const { size, offset } = layout.attributes[index];
      this.#point(vertexLocations[index], vertices, size, layout.stride, offset, 0);
    }
    // WebGL has no first instance, so the columns are offset. That of an input which is a number stays disabled.
    const skipped = divisor * first;
    const { attributes, columns } = appearance.inputs;
    for (let index = 0; index < columns.length; index++) {
      const location = columnLocations[attributes.indexOf(columns[index])];
      this.#point(location, this.#streams[index], 1, FLOAT, skipped * FLOAT, divisor);
    }
    const stride = pixelStride(this.#batch) * FLOAT;
    for (let index = 0; index < pixelLocations.length; index++) {
      const offset = skipped * stride + 4 * index * FLOAT;
      this.#point(pixelLocations[index], this.#pixelInputs, 4, stride, offset, divisor);
    }
    const primitive = gl[PRIMITIVES[layout.primitive]];
    if (layout.instanced) gl.drawArraysInstanced(primitive, 0, instanceVertexCount(this.#batch), count);
    else gl.drawArrays(primitive, first, count);
  }

  destroy(): void {
    const { gl, textures } = this.#device;
    for (const buffer of [this.#vertices, this.#pixelInputs, ...this.#streams]) gl.deleteBuffer(buffer);
    textures.release(this.appearance);
  }

  #upload(): void {
    const batch = this.#batch;
    const { inputs } = this.appearance;
    inputs.read();
    for (let index = 0; index < streamCount(batch, inputs); index++) {
      const buffer = (this.#streams[index] ??= this.#device.gl.createBuffer());
      this.#fill(buffer, streamOf(batch, inputs, index), streamLength(batch));
    }
    const stride = pixelStride(batch);
    if (stride > 0) this.#fill(this.#pixelInputs, pixelInputsOf(batch), batch.count * stride);
  }

  #fill(buffer: WebGLBuffer, numbers: Float32Array, length: number): void {
    const { gl } = this.#device;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STREAM_DRAW, 0, length);
  }

  #point(
    location: number,
    buffer: WebGLBuffer,
    size: number,
    stride: number,
    offset: number,
    divisor: number,
  ): void {
    if (location < 0) return;
    const { gl } = this.#device;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(location, divisor);
  }
}

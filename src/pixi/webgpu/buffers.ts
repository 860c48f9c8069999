import type { Appearance } from "../../drawing/appearance.js";
import { instanceVertexCount, instanceVertices } from "../../drawing/instance-vertices.js";
import { StreamBuffer } from "../../drawing/stream-buffer.js";
import { BINDINGS } from "../../shaders/wgsl/module.js";
import type { DrawBatch } from "../../world/draw/batch.js";
import { BUFFER_USAGE } from "./flags.js";
import type { Program } from "./pipelines.js";

export interface SampledTexture {
  readonly texture: GPUTexture;
  readonly sampler: GPUSampler;
}

/** Of a uniform buffer's offset, in bytes. No device asks for more. */
const ALIGNMENT = 256;

/** A batch's buffers, and its bind group. */
export class BatchBuffers {
  readonly #device: GPUDevice;
  readonly #batch: DrawBatch;
  readonly #appearance: Appearance;
  readonly #program: Program;
  readonly #textures: GPUBindGroupEntry[];
  readonly #layout: StreamBuffer;
  readonly #vertices: GPUBuffer | null = null;
  readonly #block: Float32Array;
  /** A render's commands run after all its writes, so each group that draws the batch has a slot of `#uniforms`. */
  readonly #slotSize: number;
  readonly #offset = new Uint32Array(1);
  /** Uniform buffers that were outgrown in this render, whose commands still refer to them. */
  readonly #outgrown: GPUBuffer[] = [];
  #uniforms: GPUBuffer;
  #streams: GPUBuffer | null = null;
  #bindGroup: GPUBindGroup | null = null;
  #slots = 0;
  /** For each instance. */
  #vertexCount = 0;

  constructor(
    device: GPUDevice,
    batch: DrawBatch,
    appearance: Appearance,
    program: Program,
    textures: Readonly<Record<string, SampledTexture>>,
  ) {
    this.#device = device;
    this.#batch = batch;
    this.#appearance = appearance;
    this.#program = program;
    this.#textures = program.wgsl.textures.flatMap((name, index) => [
      { binding: BINDINGS.firstTexture + 2 * index, resource: textures[name].texture.createView() },
      { binding: BINDINGS.firstTexture + 2 * index + 1, resource: textures[name].sampler },
    ]);
    this.#layout = new StreamBuffer(batch, appearance.inputs, device.limits.maxStorageBufferBindingSize);
    this.#block = new Float32Array(program.wgsl.uniforms.length);
    this.#slotSize = Math.ceil(this.#block.byteLength / ALIGNMENT) * ALIGNMENT;
    this.#uniforms = this.#create(this.#slotSize, BUFFER_USAGE.UNIFORM);
    if (!program.wgsl.layout.instanced) return;
    const vertices = instanceVertices(batch.style);
    this.#vertices = this.#create(vertices.byteLength, BUFFER_USAGE.VERTEX);
    device.queue.writeBuffer(this.#vertices, 0, vertices);
  }

  /** Once in a render. False if the batch is too large for the device, and it is then not drawn. */
  upload(): boolean {
    const fits = this.#layout.plan();
    while (this.#outgrown.length > 0) this.#outgrown.pop()?.destroy();
    this.#slots = 0;
    if (!fits || this.#streams?.size !== this.#layout.byteLength) {
      this.#streams?.destroy();
      this.#streams = fits ? this.#create(this.#layout.byteLength, BUFFER_USAGE.STORAGE) : null;
      this.#bindGroup = null;
    }
    if (this.#streams) this.#layout.write(this.#device.queue, this.#streams);
    this.#vertexCount = instanceVertexCount(this.#batch);
    return fits;
  }

  /** For the draw calls that follow, along with the layer's own. */
  setUniforms(shared: Record<string, Float32Array>): void {
    const { uniforms } = this.#program.wgsl;
    const offset = (this.#offset[0] = this.#slots++ * this.#slotSize);
    if (offset === this.#uniforms.size) {
      this.#outgrown.push(this.#uniforms);
      this.#uniforms = this.#create(2 * offset, BUFFER_USAGE.UNIFORM);
      this.#bindGroup = null;
    }
    uniforms.write(shared, this.#block, 0);
    uniforms.write(this.#appearance.uniforms, this.#block, 0);
    uniforms.write(this.#layout.uniforms, this.#block, 0);
    this.#device.queue.writeBuffer(this.#uniforms, offset, this.#block);
  }

  /** Draws a range of what was uploaded, with the pipeline that is set. */
  draw(pass: GPURenderPassEncoder, first: number, count: number): void {
    if (!this.#streams) return;
    this.#bindGroup ??= this.#device.createBindGroup({
      layout: this.#program.bindings,
      entries: [
        { binding: BINDINGS.uniforms, resource: { buffer: this.#uniforms, size: this.#block.byteLength } },
        { binding: BINDINGS.streams, resource: { buffer: this.#streams } },
        ...this.#textures,
      ],
    });
    pass.setBindGroup(0, this.#bindGroup, this.#offset, 0, 1);
    if (!this.#vertices) return pass.draw(count, 1, first);
    pass.setVertexBuffer(0, this.#vertices);
    pass.draw(this.#vertexCount, count, 0, first);
  }

  destroy(): void {
    for (const buffer of [this.#vertices, this.#streams, this.#uniforms, ...this.#outgrown])
      buffer?.destroy();
  }

  #create(size: number, usage: number): GPUBuffer {
    return this.#device.createBuffer({ label: "sparkdrift", size, usage: usage | BUFFER_USAGE.COPY_DST });
  }
}

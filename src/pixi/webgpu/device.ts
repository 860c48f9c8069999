import type { WebGPURenderer } from "pixi.js";
import type { Pipeline, Sampler } from "../../drawing/appearance.js";
import type { Notices } from "../../drawing/notices.js";
import type { DrawBatch } from "../../world/draw/batch.js";
import type { ContainerUniforms } from "../container-uniforms.js";
import type { Device, Drawable, PipelineUse } from "../device.js";
import { BatchBuffers, type SampledTexture } from "./buffers.js";
import { TEXTURE_USAGE } from "./flags.js";
import { Programs, type Program } from "./pipelines.js";
import { currentTarget, hasDepth, likelyTargets, type Target } from "./targets.js";

const TOO_LARGE =
  "A layer has more particles than fit in one storage buffer of this WebGPU device, so it is left out. " +
  "Spread them over several layers.";

/** Pixi skips a call that would set what it believes to be set, until this is called. */
interface CachingEncoder {
  _clearCache(): void;
}

/**
 * Records its own commands in Pixi's render pass. Pixi's pipelines lack most blend factors and the less-or-equal depth
 * test, and its buffers cannot be written in parts.
 */
export class WebGpuDevice implements Device<SampledTexture> {
  /** A lost device ignores all calls. */
  readonly isLost = false;
  readonly maxTextureSize: number;
  /** A point is a quad, which may have any size. */
  readonly maxPointSize = 1e9;
  readonly #renderer: WebGPURenderer;
  readonly #device: GPUDevice;
  readonly #uniforms: ContainerUniforms;
  readonly #notices: Notices;
  readonly #programs: Programs;
  /** Counts the calls to `begin`. */
  #group = 0;
  #target!: Target;
  #usesDepth = false;

  constructor(renderer: WebGPURenderer, uniforms: ContainerUniforms, notices: Notices) {
    this.#renderer = renderer;
    this.#device = renderer.gpu.device;
    this.#uniforms = uniforms;
    this.#notices = notices;
    this.#programs = Programs.of(this.#device);
    this.maxTextureSize = this.#device.limits.maxTextureDimension2D;
  }

  get isReplaced(): boolean {
    return this.#renderer.gpu.device !== this.#device;
  }

  get #pass(): GPURenderPassEncoder {
    return this.#renderer.encoder.renderPassEncoder as GPURenderPassEncoder;
  }

  createTexture({ pixels: { width, height, data }, filter }: Sampler): SampledTexture {
    const size = [width, height];
    const usage = TEXTURE_USAGE.TEXTURE_BINDING | TEXTURE_USAGE.COPY_DST;
    const texture = this.#device.createTexture({ label: "sparkdrift", size, format: "rgba8unorm", usage });
    this.#device.queue.writeTexture({ texture }, data, { bytesPerRow: 4 * width }, size);
    return { texture, sampler: this.#device.createSampler({ minFilter: filter, magFilter: filter }) };
  }

  destroyTexture({ texture }: SampledTexture): void {
    texture.destroy();
  }

  createDrawable(batch: DrawBatch, use: PipelineUse, textures: Record<string, SampledTexture>): Drawable {
    const program = this.#programs.get(use.pipeline.variant);
    const buffers = new BatchBuffers(this.#device, batch, use.appearance, program, textures);
    let group = 0;
    return {
      upload: () => {
        if (!buffers.upload()) this.#notices.warn(TOO_LARGE);
      },
      draw: (pipeline, first, count) => {
        if (group !== this.#group) buffers.setUniforms(this.#uniforms.values);
        group = this.#group;
        this.#setPipeline(program, pipeline);
        buffers.draw(this.#pass, first, count);
      },
      destroy: () => buffers.destroy(),
    };
  }

  begin(): void {
    this.#group++;
    this.#target = currentTarget(this.#renderer);
    this.#usesDepth = false;
    // At the near plane everything passes the depth test, so no second pipeline is needed to turn that off.
    this.#setFarDepth(0);
  }

  end(): void {
    this.#setFarDepth(1);
    (this.#renderer.encoder as unknown as CachingEncoder)._clearCache();
  }

  /** Textures are uploaded as they are made. */
  async prepare(uses: readonly PipelineUse[]): Promise<void> {
    const targets = likelyTargets(this.#renderer);
    const compiling = uses.flatMap(({ pipeline }) => {
      const program = this.#programs.get(pipeline.variant);
      const all = new Set([program.pipelines(pipeline, false), program.pipelines(pipeline, true)]);
      if (!pipeline.blending) all.add(this.#programs.depthClear);
      const wanted = pipeline.blending ? targets : targets.filter(hasDepth);
      return [...all].flatMap((pipelines) => wanted.map((target) => pipelines.prepare(target)));
    });
    await Promise.all(compiling);
  }

  /** It holds only what it shares with other views. */
  destroy(): void {}

  #setPipeline(program: Program, pipeline: Pipeline): void {
    if (!pipeline.blending && !this.#usesDepth) this.#startDepth();
    this.#pass.setPipeline(program.pipelines(pipeline, this.#uniforms.isMirrored).get(this.#target));
  }

  #startDepth(): void {
    this.#usesDepth = true;
    if (!this.#target.depthFormat) {
      this.#renderer.renderTarget.ensureDepthStencil();
      this.#target = currentTarget(this.#renderer);
    }
    this.#setFarDepth(1);
    this.#pass.setPipeline(this.#programs.depthClear.get(this.#target));
    this.#pass.draw(3);
  }

  #setFarDepth(depth: number): void {
    const { x, y, width, height } = this.#renderer.renderTarget.viewport;
    if (hasDepth(this.#target)) this.#pass.setViewport(x, y, width, height, 0, depth);
  }
}

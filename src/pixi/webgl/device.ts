import { BufferImageSource, State, type TextureSource, type WebGLRenderer } from "pixi.js";
import type { Pipeline, Sampler } from "../../drawing/appearance.js";
import { GL_FACTORS } from "../../drawing/blending.js";
import { linkAhead } from "../../drawing/linking.js";
import { layoutOf } from "../../shaders/program.js";
import type { DrawBatch } from "../../world/draw/batch.js";
import type { ContainerUniforms } from "../container-uniforms.js";
import { OPAQUE_BLENDING, type Device, type Drawable, type PipelineUse } from "../device.js";
import { BatchGeometry } from "./geometry.js";
import { PipelineProgram } from "./program.js";

/** Draws through Pixi's own shaders, geometries and textures, which it restores after a lost context. */
export class WebGlDevice implements Device<TextureSource> {
  readonly isReplaced = false;
  readonly #renderer: WebGLRenderer;
  readonly #uniforms: ContainerUniforms;
  readonly #programs = new Map<string, PipelineProgram>();
  readonly #state = State.for2d();
  #maxTextureSize: number | null = null;
  #pointSizes: Float32Array | null = null;

  constructor(renderer: WebGLRenderer, uniforms: ContainerUniforms) {
    this.#renderer = renderer;
    this.#uniforms = uniforms;
  }

  get isLost(): boolean {
    return this.#renderer.gl.isContextLost();
  }

  /** A lost context gives null, and WebGL 2 guarantees 2048. */
  get maxTextureSize(): number {
    const { gl } = this.#renderer;
    return (this.#maxTextureSize ??= gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? 2048;
  }

  get maxPointSize(): number {
    const { gl } = this.#renderer;
    return (
      (this.#pointSizes ??= gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as Float32Array | null)?.[1] ?? 1
    );
  }

  createTexture({ pixels: { width, height, data }, filter }: Sampler): TextureSource {
    const settings = { format: "rgba8unorm", alphaMode: "premultiplied-alpha", scaleMode: filter } as const;
    return new BufferImageSource({ resource: data, width, height, ...settings, label: "sparkdrift" });
  }

  destroyTexture(texture: TextureSource): void {
    texture.destroy();
  }

  createDrawable(batch: DrawBatch, use: PipelineUse, textures: Record<string, TextureSource>): Drawable {
    const renderer = this.#renderer;
    const { appearance } = use;
    let geometry: BatchGeometry | undefined;
    return {
      upload() {
        if (!geometry?.fits()) {
          // Made first: it throws for a column that is too short, and the old one must then stay whole.
          const made = new BatchGeometry(batch, appearance.inputs, layoutOf(use.pipeline.variant));
          geometry?.destroy();
          geometry = made;
        }
        geometry.upload(renderer);
      },
      draw: (pipeline, first, count) => {
        this.#setState(pipeline);
        geometry?.draw(renderer, this.#programFor(use).bind(renderer, appearance, textures), first, count);
      },
      destroy: () => geometry?.destroy(),
    };
  }

  begin(): void {
    this.#state.depthTest = false;
  }

  end(): void {
    const { gl, state } = this.#renderer;
    if (this.#state.depthTest) gl.depthFunc(gl.LESS);
    state.set(State.default2d);
    // Pixi skips a mode that it believes to be set, so another is set first to refresh its cache.
    state.setBlendMode("none");
    state.setBlendMode("normal");
  }

  async prepare(
    uses: readonly PipelineUse[],
    textures: readonly TextureSource[],
    isWanted: () => boolean,
  ): Promise<void> {
    const renderer = this.#renderer;
    const programs = new Set(uses.map((use) => this.#programFor(use)));
    const sources = [...programs]
      .filter(({ isLinked }) => !isLinked)
      .map(({ glProgram: { vertex = "", fragment = "" } }) => ({ vertex, fragment }));
    await linkAhead(renderer.gl, sources, () => {
      if (!isWanted()) return;
      for (const program of programs) program.link(renderer);
      for (const texture of textures) renderer.texture.bind(texture, 0);
    });
  }

  destroy(): void {
    for (const program of this.#programs.values()) program.destroy();
    this.#programs.clear();
  }

  #programFor({ pipeline, appearance }: PipelineUse): PipelineProgram {
    let program = this.#programs.get(pipeline.key);
    if (!program) {
      program = new PipelineProgram(pipeline, appearance, this.#uniforms.values);
      this.#programs.set(pipeline.key, program);
    }
    return program;
  }

  #setState({ blending, cullsBack }: Pipeline): void {
    const renderer = this.#renderer;
    const { gl } = renderer;
    const state = this.#state;
    const startsDepth = !blending && !state.depthTest;
    if (startsDepth) renderer.renderTarget.ensureDepthStencil();
    state.depthTest ||= startsDepth;
    state.depthMask = !blending;
    state.culling = cullsBack;
    state.clockwiseFrontFace = cullsBack && this.#uniforms.isClockwise;
    renderer.state.set(state);
    if (startsDepth) {
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.depthFunc(gl.LEQUAL);
    }
    // Pixi's own modes do not cover every pair of factors.
    const { srcRGB, dstRGB, srcAlpha, dstAlpha } = blending ?? OPAQUE_BLENDING;
    gl.blendFuncSeparate(
      gl[GL_FACTORS[srcRGB]],
      gl[GL_FACTORS[dstRGB]],
      gl[GL_FACTORS[srcAlpha]],
      gl[GL_FACTORS[dstAlpha]],
    );
  }
}

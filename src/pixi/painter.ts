import {
  BufferImageSource,
  RendererType,
  State,
  type Container,
  type Renderer,
  type TextureSource,
  type WebGLRenderer,
} from "pixi.js";
import { blendingOf, type Blending } from "../drawing/blending.js";
import { Layers } from "../drawing/layers.js";
import type { Appearance, Pipeline, Sampler } from "../drawing/appearance.js";
import { NO_DISTORTION, Notices } from "../drawing/notices.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { BatchSource } from "../world/draw/batch.js";
import { ContainerUniforms } from "./container-uniforms.js";
import { Layer, type Device } from "./layer.js";
import { PipelineProgram } from "./program.js";

const FACTORS = {
  zero: "ZERO",
  one: "ONE",
  srcColor: "SRC_COLOR",
  oneMinusSrcColor: "ONE_MINUS_SRC_COLOR",
  srcAlpha: "SRC_ALPHA",
  oneMinusSrcAlpha: "ONE_MINUS_SRC_ALPHA",
  dstColor: "DST_COLOR",
  oneMinusDstColor: "ONE_MINUS_DST_COLOR",
  dstAlpha: "DST_ALPHA",
  oneMinusDstAlpha: "ONE_MINUS_DST_ALPHA",
} as const;

const NO_WEBGL =
  'sparkdrift/pixi needs Pixi\'s WebGL renderer, so no particles are drawn. Start Pixi with { preference: "webgl" }.';
const NO_DEPTH =
  "A layer has render.softness, but a Pixi scene has no depth to fade against, so that key has no effect.";

function sourceOf({ pixels: { width, height, data }, filter }: Sampler): TextureSource {
  const settings = { format: "rgba8unorm", alphaMode: "premultiplied-alpha", scaleMode: filter } as const;
  return new BufferImageSource({ resource: data, width, height, ...settings, label: "sparkdrift" });
}

/** Draws a world with Pixi's WebGL renderer, and owns the resources that this takes. */
export class Painter implements Device {
  readonly textures = new SharedTextures(sourceOf, (source) => source.destroy());
  maxTextureSize = 0;
  readonly #world: BatchSource;
  readonly #layers: Layers<Layer>;
  readonly #programs = new Map<string, PipelineProgram>();
  readonly #uniforms = new ContainerUniforms();
  readonly #state = State.for2d();
  readonly #notices = new Notices();
  /** Even an opaque layer is blended, so that it fades with its container. */
  readonly #opaque = blendingOf("alpha", "color") as Blending;
  #measured: Renderer | null = null;

  constructor(world: BatchSource, library: Pick<TextureLibrary, "find">) {
    this.#world = world;
    this.#layers = new Layers(library, (batch, sprite) => new Layer(this, batch, sprite));
  }

  draw(container: Container, anyRenderer: Renderer): void {
    if (anyRenderer.type !== RendererType.WEBGL) return this.#notices.error(NO_WEBGL);
    const renderer = anyRenderer as WebGLRenderer;
    const { gl } = renderer;
    if (gl.isContextLost()) return;
    this.#measure(renderer);
    const { frame } = this.#uniforms;
    this.#uniforms.setTransform(container, renderer);
    const batches = this.#world.batches(frame);
    frame.lights = this.#world.lights;
    this.#uniforms.update();
    this.#layers.begin(batches);
    this.#state.depthTest = false;
    for (let index = 0; index < batches.length; index++) {
      const { style } = batches[index];
      if (style.distortion > 0) this.#notices.warn(NO_DISTORTION);
      else if (style.softness > 0) this.#notices.warn(NO_DEPTH);
      const layer = this.#layers.toDraw(batches[index]);
      if (!layer?.pipeline) continue;
      this.#setState(renderer, layer.pipeline);
      layer.draw(renderer, layer.pipeline);
    }
    if (this.#state.depthTest) gl.depthFunc(gl.LESS);
    renderer.state.set(State.default2d);
    // Pixi skips a mode that it believes to be set, so another is set first to refresh its cache.
    renderer.state.setBlendMode("none");
    renderer.state.setBlendMode("normal");
  }

  programFor(pipeline: Pipeline, appearance: Appearance): PipelineProgram {
    let program = this.#programs.get(pipeline.key);
    if (!program)
      this.#programs.set(
        pipeline.key,
        (program = new PipelineProgram(pipeline, appearance, this.#uniforms.values)),
      );
    return program;
  }

  destroy(): void {
    this.#layers.clear();
    for (const program of this.#programs.values()) program.destroy();
    this.#programs.clear();
    this.#measured = null;
  }

  #measure(renderer: WebGLRenderer): void {
    if (renderer === this.#measured) return;
    const { gl } = (this.#measured = renderer);
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.#uniforms.values.maxPointSize[0] = (gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as Float32Array)[1];
  }

  #setState(renderer: WebGLRenderer, { blending, cullsBack }: Pipeline): void {
    const { gl } = renderer;
    const state = this.#state;
    // The view clears the depth buffer at its first opaque layer, and uses none without one.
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
    const { srcRGB, dstRGB, srcAlpha, dstAlpha } = blending ?? this.#opaque;
    gl.blendFuncSeparate(
      gl[FACTORS[srcRGB]],
      gl[FACTORS[dstRGB]],
      gl[FACTORS[srcAlpha]],
      gl[FACTORS[dstAlpha]],
    );
  }
}

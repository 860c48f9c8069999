import {
  BufferImageSource,
  RendererType,
  State,
  type Renderer,
  type TextureSource,
  type WebGLRenderer,
} from "pixi.js";
import { blendingOf, type Blending } from "../drawing/blending.js";
import { Layers } from "../drawing/layers.js";
import type { Appearance, Pipeline, Sampler } from "../drawing/appearance.js";
import { Covers } from "../drawing/covers.js";
import { Notices } from "../drawing/notices.js";
import type { Playable } from "../drawing/attachments.js";
import { linkAhead } from "../drawing/linking.js";
import { Preparations, withCover } from "../drawing/preparations.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import { slicesOf } from "../drawing/slices.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Arrangement } from "./arrangement.js";
import { ContainerUniforms } from "./container-uniforms.js";
import { CONDITIONS, Layer, type Device } from "./layer.js";
import type { ParticleNode } from "./particle-node.js";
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
const NO_DISTORTION =
  "A layer has render.distortion, which sparkdrift/pixi does not draw, so it is left out. " +
  "The effect's other layers are drawn.";
const NO_DEPTH =
  "A layer has render.softness, but a Pixi scene has no depth to fade against, so that key has no effect.";

function sourceOf({ pixels: { width, height, data }, filter }: Sampler): TextureSource {
  const settings = { format: "rgba8unorm", alphaMode: "premultiplied-alpha", scaleMode: filter } as const;
  return new BufferImageSource({ resource: data, width, height, ...settings, label: "sparkdrift" });
}

/** A slice as it was uploaded. Another view may have the world's own list made again before this one is drawn. */
interface Call {
  layer: Layer;
  pipeline: Pipeline;
  first: number;
  count: number;
}

/** Draws a world with Pixi's WebGL renderer, and owns the resources that this takes. */
export class Painter implements Device {
  readonly textures = new SharedTextures(sourceOf, (source) => source.destroy());
  maxTextureSize = 0;
  readonly #world: BatchSource;
  readonly #layers: Layers<Layer>;
  readonly #preparations: Preparations<TextureSource>;
  readonly #programs = new Map<string, PipelineProgram>();
  readonly #uniforms = new ContainerUniforms();
  readonly #state = State.for2d();
  readonly #covers = new Covers();
  readonly #notices = new Notices();
  /** Even an opaque layer is blended, so that it fades with its container. */
  readonly #opaque = blendingOf("alpha", "color") as Blending;
  readonly #arrangement: Arrangement;
  readonly #calls: Call[] = [];
  /** For each group, the index after its last call. */
  readonly #ends: number[] = [];
  #renderer: WebGLRenderer | null = null;
  #isStale = true;

  constructor(
    world: BatchSource,
    library: Pick<TextureLibrary, "find" | "whenLoaded">,
    arrangement: Arrangement,
  ) {
    this.#world = world;
    this.#layers = new Layers(library, (batch, sprite) => new Layer(this, batch, sprite));
    this.#preparations = new Preparations(library, this.textures);
    this.#arrangement = arrangement;
    this.#uniforms.frame.arrange = (order) => arrangement.describe(order);
  }

  /** Pixi calls this at the start of each render. */
  prerender(): void {
    this.#isStale = true;
  }

  /** Draws the group that a node leads. The first node of a render uploads for them all. */
  draw(node: ParticleNode, anyRenderer: Renderer): void {
    if (anyRenderer.type !== RendererType.WEBGL) return this.#notices.error(NO_WEBGL);
    const renderer = anyRenderer as WebGLRenderer;
    const { gl } = renderer;
    if (gl.isContextLost()) return;
    this.#meet(renderer);
    if (this.#isStale) this.#upload(node, renderer);
    const group = this.#arrangement.groupLedBy(node);
    const first = group > 0 ? this.#ends[group - 1] : 0;
    if (group < 0 || first === this.#ends[group]) return;
    this.#uniforms.setTransform(node, node.fromView(), renderer);
    this.#uniforms.update();
    this.#state.depthTest = false;
    for (let index = first; index < this.#ends[group]; index++) {
      const call = this.#calls[index];
      this.#setState(renderer, call.pipeline);
      call.layer.draw(renderer, call.pipeline, call.first, call.count);
    }
    if (this.#state.depthTest) gl.depthFunc(gl.LESS);
    renderer.state.set(State.default2d);
    // Pixi skips a mode that it believes to be set, so another is set first to refresh its cache.
    renderer.state.setBlendMode("none");
    renderer.state.setBlendMode("normal");
  }

  prepare(effect: Playable, renderer: WebGLRenderer): Promise<void> {
    const { gl } = renderer;
    // A lost context gives null, and WebGL 2 guarantees this much.
    const maxTextureSize = (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number | null) ?? 2048;
    return this.#preparations.add(this.#world, effect, maxTextureSize, async (prepared) => {
      if (gl.isContextLost()) return;
      const programs = new Set<PipelineProgram>();
      for (const appearance of prepared.appearances) {
        for (const pipeline of withCover(appearance.pipeline(CONDITIONS)))
          programs.add(this.programFor(pipeline, appearance));
      }
      const sources = [...programs]
        .filter(({ isLinked }) => !isLinked)
        .map(({ glProgram: { vertex = "", fragment = "" } }) => ({ vertex, fragment }));
      await linkAhead(gl, sources, () => {
        if (!prepared.isHeld || gl.isContextLost()) return;
        for (const program of programs) program.link(renderer);
        for (const texture of prepared.textures) renderer.texture.bind(texture, 0);
      });
    });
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
    this.#preparations.clear();
    for (const program of this.#programs.values()) program.destroy();
    this.#programs.clear();
    this.#calls.length = 0;
    this.#renderer?.runners.prerender?.remove(this);
    this.#renderer = null;
  }

  #upload(node: ParticleNode, renderer: WebGLRenderer): void {
    const { frame } = this.#uniforms;
    const arrangement = this.#arrangement;
    const groups = arrangement.survey(node);
    this.#uniforms.lookAtScreen(node, node.fromView(), renderer, !arrangement.isCaching);
    const batches = this.#world.batches(frame);
    const slices = this.#covers.addTo(slicesOf(this.#world, batches));
    frame.lights = this.#world.lights;
    this.#layers.begin(batches);
    let count = 0;
    for (let group = 0, index = 0; group < groups; group++) {
      for (; index < slices.length && slices[index].group === group; index++) {
        const slice = slices[index];
        const { style } = slice.batch;
        if (style.distortion > 0) this.#notices.warn(NO_DISTORTION);
        else if (style.softness > 0) this.#notices.warn(NO_DEPTH);
        const layer = this.#layers.toDraw(slice.batch);
        const pipeline = slice.isCover ? layer?.pipeline?.cover : layer?.pipeline;
        if (!layer || !pipeline) continue;
        layer.upload(renderer, pipeline, this.#layers.frame);
        const call = (this.#calls[count++] ??= { layer, pipeline, first: 0, count: 0 });
        call.layer = layer;
        call.pipeline = pipeline;
        call.first = slice.first;
        call.count = slice.count;
      }
      this.#ends[group] = count;
    }
    this.#isStale = false;
  }

  #meet(renderer: WebGLRenderer): void {
    if (renderer === this.#renderer) return;
    this.#renderer?.runners.prerender?.remove(this);
    const { gl } = (this.#renderer = renderer);
    renderer.runners.prerender.add(this);
    this.#isStale = true;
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

import {
  BufferGeometry,
  DataTexture,
  LinearFilter,
  Mesh,
  NearestFilter,
  Vector2,
  Vector4,
  type Camera,
  type Material,
  type RawShaderMaterial,
  type Texture,
  type WebGLRenderer,
} from "three";
import type { Appearance, Pipeline, Sampler } from "../../drawing/appearance.js";
import type { BatchInputs } from "../../drawing/inputs.js";
import { layoutOf } from "../../shaders/program.js";
import type { ShaderVariant } from "../../shaders/variant.js";
import { refuse } from "../../world/arguments.js";
import type { DrawBatch } from "../../world/draw/batch.js";
import { addSurface, blankVertices } from "../attributes.js";
import type { Backend, BackendOptions, DistortionPasses, Preparation, Swatch } from "../backend.js";
import { blankTarget } from "../camera-uniforms.js";
import { drawSwatch } from "../environment-light.js";
import { SliceObject, type ListedRender } from "../slice-object.js";
import { compile } from "./compile.js";
import { distortionMaterial, DistortionPass } from "./distortion.js";
import { BatchGeometry } from "./geometry.js";
import { PipelineMaterial, type Depths } from "./materials.js";
import { OwnMaterial } from "./own-material.js";
import { SceneReader } from "./scene-reader.js";

const WRONG_RENDERER =
  "sparkdrift/three needs a WebGLRenderer, so no particles are drawn. " +
  'For a WebGPURenderer, import ParticleView from "sparkdrift/three/webgpu".';
const UNREADABLE =
  "The scene is drawn with no depth buffer that can be copied, so render.softness gives hard edges, " +
  "and nothing hides render.distortion.";

function isWebGl(renderer: unknown): boolean {
  return Boolean((renderer as { isWebGLRenderer?: boolean } | undefined)?.isWebGLRenderer);
}

export class WebGlBackend implements Backend<WebGLRenderer> {
  readonly hasPoints = true;
  readonly nesting = 0;
  isRefused = false;
  renderer: WebGLRenderer | null = null;
  readonly #options: BackendOptions;
  readonly #reader: SceneReader | null;
  readonly #depths: Depths = { soft: null, drawn: null };
  readonly #target = blankTarget();
  readonly #viewport = new Vector4();
  readonly #canvas = new Vector2();
  readonly #own = new WeakMap<Material, OwnMaterial>();
  #measured: WebGLRenderer | null = null;
  #distortion: RawShaderMaterial | null = null;

  constructor(options: BackendOptions) {
    this.#options = options;
    this.#reader = options.readScene ? new SceneReader() : null;
  }

  checkRenderer(renderer: unknown): void {
    if (!isWebGl(renderer)) refuse("prepare: renderer", "a WebGLRenderer", renderer);
  }

  createTexture({ pixels: { width, height, data }, filter }: Sampler): Texture {
    const texture = new DataTexture(data, width, height);
    texture.minFilter = texture.magFilter = filter === "linear" ? LinearFilter : NearestFilter;
    texture.needsUpdate = true;
    return texture;
  }

  createGeometry(batch: DrawBatch, inputs: BatchInputs, variant: ShaderVariant): BatchGeometry {
    return new BatchGeometry(batch, inputs, layoutOf(variant));
  }

  createMaterial(pipeline: Pipeline, appearance: Appearance): PipelineMaterial {
    return new PipelineMaterial(pipeline, appearance, this.#options.camera.values);
  }

  adaptMaterial(source: Material, { variant }: Pipeline, appearance: Appearance): Material {
    const own = new OwnMaterial(source, variant, appearance);
    this.#own.set(own.color, own);
    return own.color;
  }

  createSlice(list: ListedRender): SliceObject {
    const slice = new SliceObject(list);
    const own = (): OwnMaterial | undefined => this.#own.get(slice.material as Material);
    slice.onBeforeShadow = () => void this.#loadOwn(slice);
    return Object.defineProperties(slice, {
      customDepthMaterial: { get: () => own()?.depth },
      customDistanceMaterial: { get: () => own()?.distance },
    });
  }

  createDistortion(list: ListedRender): DistortionPasses {
    const after = new DistortionPass((this.#distortion ??= distortionMaterial()));
    after.onBeforeRender = (renderer, _scene, camera) =>
      after.load(isWebGl(renderer) ? this.#reader : null, renderer, camera, list.render);
    return { after, dispose: () => after.geometry.dispose() };
  }

  nextRender(): number {
    return this.#reader?.nextRender() ?? 0;
  }

  beginDraw(slice: SliceObject, renderer: WebGLRenderer, camera: Camera): void {
    const { layer } = slice;
    const material = slice.material as PipelineMaterial;
    this.isRefused = !isWebGl(renderer);
    if (this.isRefused) this.#options.notices.error(WRONG_RENDERER);
    if (this.isRefused || !layer) return slice.geometry.setDrawRange(0, 0);
    this.renderer = renderer;
    if (this.#loadOwn(slice)) return;
    this.#measure(renderer);
    this.#options.camera.update(camera, this.#target);
    this.#read(material.variant, renderer, camera, slice.list.render);
    material.load(layer.appearance, layer.textures, this.#depths);
    layer.geometry?.select(slice.first, slice.length);
  }

  endDraw(renderer: WebGLRenderer): void {
    this.#reader?.endShifts(renderer);
  }

  async prepare(
    renderer: WebGLRenderer,
    { scene, camera, uses, textures, missingLights }: Preparation,
  ): Promise<void> {
    if (renderer.getContext().isContextLost()) return;
    this.renderer = renderer;
    const distorts = uses.some(({ variant }) => variant.technique === "distortion");
    if (distorts || (!this.#options.view.depth && uses.some(({ variant }) => variant.soft)))
      this.#reader?.reserve(renderer, distorts);
    for (const texture of textures) renderer.initTexture(texture);
    const meshes = uses.map(({ appearance, material }) => {
      const geometry = new BufferGeometry();
      if (appearance.material !== undefined) addSurface(geometry, blankVertices());
      return new Mesh(geometry, material);
    });
    if (distorts) meshes.push(new Mesh(new BufferGeometry(), (this.#distortion ??= distortionMaterial())));
    await compile(renderer, scene, camera, meshes, missingLights.length);
  }

  async readSwatch(renderer: WebGLRenderer, swatch: Swatch): Promise<Float32Array> {
    const { clippingPlanes } = renderer;
    const { width } = swatch.target;
    renderer.clippingPlanes = [];
    try {
      drawSwatch(renderer, swatch);
    } finally {
      renderer.clippingPlanes = clippingPlanes;
    }
    const pixels = new Float32Array(4 * width);
    const reading = renderer.readRenderTargetPixelsAsync(swatch.target, 0, 0, width, 1, pixels);
    // Older releases leave this bound while they wait, and any `readPixels` of the user's would fail.
    const gl = renderer.getContext() as WebGL2RenderingContext;
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    await reading;
    return pixels;
  }

  free(): void {
    this.#reader?.dispose();
    this.#distortion?.dispose();
    this.isRefused = false;
    this.renderer = null;
  }

  /** False if its material is not one of the user's. */
  #loadOwn({ material, layer, first, length }: SliceObject): boolean {
    const own = this.#own.get(material as Material);
    if (!own || !layer) return false;
    own.load(layer.appearance, layer.textures);
    layer.geometry?.select(first, length);
    return true;
  }

  #measure(renderer: WebGLRenderer): void {
    const state = this.#target;
    const target = renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(this.#canvas);
    const viewport = renderer.getCurrentViewport(this.#viewport);
    // It is empty until the renderer's size or target is first set.
    state.viewportWidth = viewport.z > 0 ? viewport.z : target.width;
    state.viewportHeight = viewport.z > 0 ? viewport.w : target.height;
    state.framebufferWidth = target.width;
    state.framebufferHeight = target.height;
    state.isReversed = renderer.state.buffers.depth.getReversed();
    state.isLogarithmic = renderer.capabilities.logarithmicDepthBuffer;
    state.isPresenting = renderer.xr.isPresenting;
    if (renderer === this.#measured) return;
    const gl = renderer.getContext();
    this.#options.camera.values.maxPointSize[0] = (
      gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as Float32Array
    )[1];
    this.#measured = renderer;
  }

  /** Copies what a shader needs of the scene. */
  #read(variant: ShaderVariant, renderer: WebGLRenderer, camera: Camera, render: number): void {
    const reader = this.#reader;
    const depths = this.#depths;
    const { view, notices } = this.#options;
    const isShift = variant.technique === "distortion";
    const isRead = reader && (isShift || (variant.soft && !view.depth));
    depths.drawn = isRead ? reader.depth(renderer, camera, render) : null;
    depths.soft = view.depth ?? depths.drawn;
    if (isRead && !depths.drawn) {
      this.#options.camera.values.depthDirection[0] = 0;
      notices.warn(UNREADABLE);
    }
    if (isShift) reader?.beginShifts(renderer, camera, render);
  }
}

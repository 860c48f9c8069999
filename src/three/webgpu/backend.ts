import { float, screenUV } from "three/tsl";
import {
  DataTexture,
  DepthTexture,
  Group,
  LinearFilter,
  Mesh,
  NearestFilter,
  type Camera,
  type Material,
  type Node,
  type NodeFrame,
  type Renderer,
  type Scene,
  type Sphere,
  type Texture,
} from "three/webgpu";
import type { Pipeline, Sampler } from "../../drawing/appearance.js";
import type { BatchInputs } from "../../drawing/inputs.js";
import type { Notices } from "../../drawing/notices.js";
import type { ShaderVariant } from "../../shaders/variant.js";
import { refuse } from "../../world/arguments.js";
import type { DrawBatch } from "../../world/draw/batch.js";
import { blankVertices } from "../attributes.js";
import type { Backend, BackendOptions, DistortionPasses, Preparation, Swatch } from "../backend.js";
import { drawSwatch } from "../environment-light.js";
import { SliceObject, type ListedRender } from "../slice-object.js";
import { Distortion } from "./distortion.js";
import { Environment } from "./environment.js";
import { instanceGeometry, StreamGeometry } from "./geometry.js";
import { PipelineMaterial } from "./materials.js";
import { ownMaterial } from "./own-material.js";
import { textureNode, type NodeProgram, type ProgramHost } from "./program.js";
import { isCompiling, nestingOf } from "./renderer-state.js";
import { SceneReader } from "./scene-reader.js";

const WRONG_RENDERER =
  'sparkdrift/three/webgpu needs a WebGPURenderer. For a WebGLRenderer, import ParticleView from "sparkdrift/three".';
const NO_DEPTH = "The scene is drawn with no depth buffer, so render.softness gives hard edges.";

class NodeSlice extends SliceObject {
  override frustumCulled = true;

  /** The renderer sorts by the geometry's sphere, which slices share, and reads it just after this test. */
  override intersectsFrustum(): boolean {
    (this.geometry.boundingSphere as Sphere).center.copy(this.boundingSphere.center);
    return true;
  }
}

function isNodeRenderer(renderer: unknown): boolean {
  return Boolean((renderer as { isRenderer?: boolean } | undefined)?.isRenderer);
}

function hasDepth(renderer: Renderer): boolean {
  return renderer.getRenderTarget()?.depthBuffer ?? renderer.depth;
}

/** For both back ends of a `WebGPURenderer`. */
export class NodeBackend implements Backend<Renderer> {
  readonly hasPoints = false;
  readonly isRefused = false;
  readonly notices: Notices;
  readonly #options: BackendOptions;
  readonly #environment: Environment;
  readonly #reader = new SceneReader();
  readonly #depth = textureNode(new DepthTexture(1, 1), screenUV);
  readonly #host: ProgramHost = {
    inputs: { drawnDepth: ({ renderer }) => this.#depthNode(renderer) },
    update: (frame, program) => this.#load(program, frame),
  };
  #renderer: Renderer | null = null;
  #distortion: Distortion | null = null;

  constructor(options: BackendOptions) {
    this.notices = options.notices;
    this.#options = options;
    this.#environment = new Environment(options.camera);
  }

  /** The one that drew last, unless it has been disposed of. */
  get renderer(): Renderer | null {
    return this.#renderer?.initialized ? this.#renderer : null;
  }

  get nesting(): number {
    return this.#renderer ? nestingOf(this.#renderer) : 0;
  }

  checkRenderer(renderer: unknown): void {
    if (!isNodeRenderer(renderer)) refuse("prepare: renderer", "a WebGPURenderer", renderer);
  }

  /** Every fetch is from level 0, where only `magFilter` counts. three gives no sampler to a texture with no linear filter. */
  createTexture({ pixels: { width, height, data }, filter }: Sampler): Texture {
    const texture = new DataTexture(data, width, height);
    texture.minFilter = LinearFilter;
    texture.magFilter = filter === "linear" ? LinearFilter : NearestFilter;
    texture.needsUpdate = true;
    return texture;
  }

  createGeometry(batch: DrawBatch, inputs: BatchInputs, variant: ShaderVariant): StreamGeometry {
    return new StreamGeometry(batch, inputs, variant, this);
  }

  createMaterial(pipeline: Pipeline): PipelineMaterial {
    return new PipelineMaterial(pipeline, this.#host);
  }

  adaptMaterial(source: Material, { variant }: Pipeline): Material {
    return ownMaterial(source, variant, this.#host);
  }

  createSlice(list: ListedRender): SliceObject {
    return new NodeSlice(list);
  }

  createDistortion(): DistortionPasses {
    return (this.#distortion ??= new Distortion(this.#reader, this.#environment)).createPasses();
  }

  nextRender(): number {
    return this.#reader.nextRender();
  }

  beginDraw({ material, list }: SliceObject, renderer: Renderer): void {
    if (!isNodeRenderer(renderer)) throw new TypeError(WRONG_RENDERER);
    this.#renderer = renderer;
    if (!(material instanceof PipelineMaterial && material.program.variant.soft)) return;
    this.#noteDepth(material, renderer);
    if (this.#options.view.depth || isCompiling(renderer)) return;
    if (hasDepth(renderer)) this.#reader.copyDepth(renderer, list.render);
    else this.notices.warn(NO_DEPTH);
  }

  endDraw(): void {}

  /** For the renderer's present target. three keeps what it compiles for an object until its material is disposed of. */
  async prepare(
    renderer: Renderer,
    { scene, camera, uses, textures, missingLights }: Preparation,
  ): Promise<void> {
    await renderer.init();
    this.#renderer = renderer;
    for (const texture of textures) renderer.initTexture(texture);
    const objects = new Group();
    const meshes = uses.map(({ variant, material, isOwn }) => {
      const mesh = new Mesh(instanceGeometry(variant, blankVertices()), material);
      mesh.receiveShadow = isOwn && this.#options.view.receiveShadow;
      mesh.frustumCulled = false;
      mesh.layers.enableAll();
      if (material instanceof PipelineMaterial && variant.soft)
        mesh.onBeforeRender = () => this.#noteDepth(material, renderer);
      return mesh;
    });
    objects.children.push(...meshes, ...missingLights);
    if (uses.some(({ variant }) => variant.technique === "distortion")) {
      const { before, after } = this.createDistortion();
      objects.add(before ?? after, after);
    }
    await renderer.compileAsync(objects, camera, scene);
    for (const { geometry } of meshes) geometry.dispose();
  }

  async readSwatch(renderer: Renderer, swatch: Swatch): Promise<Float32Array> {
    const outputs = renderer.getMRT();
    const { target } = swatch;
    renderer.setMRT(null);
    try {
      drawSwatch(renderer, swatch);
    } finally {
      renderer.setMRT(outputs);
    }
    return (await renderer.readRenderTargetPixelsAsync(target, 0, 0, target.width, 1)) as Float32Array;
  }

  free(): void {
    this.#reader.dispose();
    this.#distortion?.dispose();
    this.#distortion = this.#renderer = null;
  }

  /** three shares a shader among targets of any number of samples, unless its key says otherwise. */
  #noteDepth(material: PipelineMaterial, renderer: Renderer): void {
    const own = this.#options.view.depth;
    const samples = own ? own.renderTarget?.samples : renderer.currentSamples;
    const kind = own && !("isDepthTexture" in own) ? "color" : samples ? "multisampled" : "plain";
    if (kind !== material.depthKind) material.needsUpdate = true;
    material.depthKind = kind;
  }

  /** A shader's text depends on whether the depth is multisampled, so the texture is chosen before it is built. */
  #depthNode(renderer: Renderer): Node {
    return this.#chooseDepth(renderer) ? this.#depth.x : float(1);
  }

  #chooseDepth(renderer: Renderer): boolean {
    const depth = this.#options.view.depth ?? (hasDepth(renderer) && this.#reader.texture(renderer, "depth"));
    if (depth) this.#depth.value = depth;
    return Boolean(depth);
  }

  /** It runs after any shadow pass that the draw call begins, which draws with the same program. */
  #load(program: NodeProgram, frame: NodeFrame): void {
    const renderer = frame.renderer as Renderer;
    const { layer, first, length } = frame.object as SliceObject;
    const geometry = layer?.geometry as StreamGeometry | undefined;
    if (program.variant.soft) this.#chooseDepth(renderer);
    program.setTextures(geometry?.streams ?? null, layer?.textures ?? null);
    if (!layer || !geometry) return;
    geometry.upload(renderer);
    geometry.select(first, length);
    this.#environment.update(renderer, frame.scene as Scene, frame.camera as Camera);
    program.uniforms.write(this.#environment.values);
    program.uniforms.write(layer.appearance.uniforms);
    program.uniforms.write(geometry.uniforms);
  }
}

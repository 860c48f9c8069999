import {
  DataTexture,
  LinearFilter,
  LOD,
  NearestFilter,
  type Camera,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from "three";
import { DEFAULT_LIGHTING } from "../drawing/frame.js";
import type { Appearance, Pipeline, Sampler } from "../drawing/appearance.js";
import { Covers } from "../drawing/covers.js";
import { NO_DISTORTION, Notices } from "../drawing/notices.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import { slicesOf } from "../drawing/slices.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { BatchSource } from "../world/draw/batch.js";
import { Arrangement } from "./arrangement.js";
import { CameraUniforms } from "./camera-uniforms.js";
import { PointLights } from "./point-lights.js";
import { DrawList } from "./draw-list.js";
import { rootOf } from "./graph.js";
import type { Device } from "./layer.js";
import type { ObjectAttachments } from "./object.js";
import { SceneLighting } from "./lighting.js";
import { PipelineMaterial } from "./materials.js";

/** Renders inside one another, as in mirrors that face each other, that each keep their own buffers. */
const DEEPEST_RENDER = 4;

const NO_WEBGPU =
  "sparkdrift/three needs a WebGLRenderer, so no particles are drawn. " +
  "A WebGPURenderer does not run GLSL, even on its WebGL back end.";
const NO_DEPTH =
  "A layer has render.softness, which needs the scene's depth, so it is drawn with hard edges. " +
  "Set view.depth to a DepthTexture of your geometry.";
const LOG_DEPTH =
  "render.softness cannot read a logarithmic depth buffer, so it is left out. Use reversedDepthBuffer in its place.";

function textureOf({ pixels: { width, height, data }, filter }: Sampler): Texture {
  const texture = new DataTexture(data, width, height);
  texture.minFilter = texture.magFilter = filter === "linear" ? LinearFilter : NearestFilter;
  texture.needsUpdate = true;
  return texture;
}

/**
 * Has the point lights and the slices in view as its children. It is an `LOD` because `LOD.update` is the only
 * hook that gets the camera before three uploads buffers, and a depth sort must come before the upload.
 */
export class Painter extends LOD implements Device {
  readonly isParticlePainter = true;
  readonly view: Device["view"];
  readonly textures = new SharedTextures(textureOf, (texture) => texture.dispose());
  readonly #world: BatchSource;
  readonly #library: TextureLibrary<Texture>;
  readonly #lists: DrawList[] = [];
  readonly #arrangement: Arrangement;
  readonly #materials = new Map<string, PipelineMaterial>();
  readonly #pointLights: PointLights;
  readonly #lighting = new SceneLighting();
  readonly #camera: CameraUniforms;
  readonly #covers = new Covers();
  readonly #notices = new Notices();
  readonly #conditions = { technique: "color", fog: false, depth: false };
  #listedCamera: Camera | null = null;
  #isRefused = false;
  #isDepthLogarithmic = false;

  constructor(
    view: Device["view"],
    world: BatchSource,
    library: TextureLibrary<Texture>,
    attachments: ObjectAttachments,
    lights: number,
  ) {
    super();
    this.view = view;
    // The scene objects may be on other layers than the view.
    this.layers.enableAll();
    this.#world = world;
    this.#library = library;
    this.#arrangement = new Arrangement(view, attachments);
    this.#camera = new CameraUniforms(view, this.#lighting.lamps.uniforms);
    this.#pointLights = new PointLights(view, lights);
    for (const light of this.#pointLights.lights) this.add(light);
    const { frame } = this.#camera;
    const hasParticles = (): boolean => (world as { count?: number }).count !== 0;
    frame.lightCount = lights || undefined;
    frame.arrange = (order) => this.#arrangement.describe(order, this.#listedCamera as Camera, hasParticles);
  }

  override update(camera: Camera): void {
    const scene = rootOf(this) as Scene;
    // A render pass that draws the scene's depth or normals would draw every particle at the origin.
    const isSeen = this.#world.slices !== undefined || this.view.layers.test(camera.layers);
    const isDrawn =
      isSeen && !this.#isRefused && !scene.overrideMaterial && this.view.matrixWorld.determinant() !== 0;
    const count = isDrawn ? this.#list(scene, camera) : this.#pointLights.lights.length;
    if (this.children.length !== count) this.children.length = count;
  }

  materialFor(pipeline: Pipeline, appearance: Appearance): PipelineMaterial {
    let material = this.#materials.get(pipeline.key);
    if (!material)
      this.#materials.set(
        pipeline.key,
        (material = new PipelineMaterial(pipeline, appearance, this.#camera.values)),
      );
    return material;
  }

  beginDraw(renderer: WebGLRenderer, camera: Camera): boolean {
    this.#isRefused = !(renderer as { isWebGLRenderer?: boolean }).isWebGLRenderer;
    if (this.#isRefused) {
      this.#notices.error(NO_WEBGPU);
      return false;
    }
    this.#isDepthLogarithmic = renderer.capabilities.logarithmicDepthBuffer;
    this.#camera.update(renderer, camera, this.#pointLights.colors);
    return true;
  }

  /** Frees what is on the GPU. The next frame makes what it needs again. */
  free(): void {
    for (const list of this.#lists.splice(0)) list.layers.clear();
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
    this.#pointLights.update(undefined);
    this.children.length = this.#pointLights.lights.length;
    this.#isRefused = false;
  }

  #listFor(camera: Camera): DrawList {
    const lists = this.#lists;
    let depth = 0;
    while (depth < DEEPEST_RENDER && lists[depth]?.isOpen && lists[depth].cameraId !== camera.id) depth++;
    return (lists[depth] ??= new DrawList(this, this.#library));
  }

  /** Puts the slices to draw after the point lights, and gives the number of children. */
  #list(scene: Scene, camera: Camera): number {
    const { view } = this;
    const { groupOrders, renderOrders } = this.#arrangement;
    const frame = this.#camera.frameFor(camera);
    this.#listedCamera = camera;
    const batches = this.#world.batches(frame);
    const slices = this.#covers.addTo(slicesOf(this.#world, batches));
    const list = this.#listFor(camera);
    const conditions = this.#conditions;
    conditions.fog = Boolean(scene.fog);
    conditions.depth = Boolean(view.depth) && !this.#isDepthLogarithmic;
    this.#pointLights.update((frame.lights = this.#world.lights));
    list.begin(camera);
    list.layers.begin(batches);
    let isAnyLit = false;
    for (let index = 0; index < slices.length; index++) {
      const { batch, group, isCover } = slices[index];
      const { style } = batch;
      if (style.distortion > 0) this.#notices.warn(NO_DISTORTION);
      else if (style.softness > 0 && !conditions.depth) this.#notices.warn(view.depth ? LOG_DEPTH : NO_DEPTH);
      const layer = list.layers.toDraw(batch);
      const own = layer?.appearance.pipeline(conditions);
      const pipeline = isCover ? own?.cover : own;
      if (!layer || !pipeline) continue;
      list.add(
        slices[index],
        layer,
        pipeline,
        groupOrders[group] ?? 0,
        renderOrders[group] ?? view.renderOrder,
      );
      isAnyLit ||= style.lit;
    }
    frame.lighting =
      isAnyLit && this.#lighting.gather(scene, camera, view, batches) ? this.#lighting : DEFAULT_LIGHTING;
    return list.end(this, this.#pointLights.lights.length);
  }
}

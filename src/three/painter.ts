import {
  DataTexture,
  LinearFilter,
  LOD,
  NearestFilter,
  type Camera,
  type Object3D,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from "three";
import { DEFAULT_LIGHTING } from "../drawing/frame.js";
import { Layers } from "../drawing/layers.js";
import type { Appearance, Pipeline, Sampler } from "../drawing/appearance.js";
import { NO_DISTORTION, Notices } from "../drawing/notices.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { BatchSource } from "../world/draw/batch.js";
import { CameraUniforms } from "./camera-uniforms.js";
import { PointLights } from "./point-lights.js";
import { Layer, type Device } from "./layer.js";
import { SceneLighting } from "./lighting.js";
import { PipelineMaterial } from "./materials.js";

/** Between the `renderOrder` of one layer and the next. */
const ORDER_STEP = 1e-6;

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

function rootOf(object: Object3D): Scene {
  return object.parent ? rootOf(object.parent) : (object as Scene);
}

/**
 * Has the point lights and the layers in view as its children. It is an `LOD` because `LOD.update` is the only
 * hook that gets the camera before three uploads buffers, and a depth sort must come before the upload.
 */
export class Painter extends LOD implements Device {
  readonly view: Device["view"];
  readonly textures = new SharedTextures(textureOf, (texture) => texture.dispose());
  readonly #world: BatchSource;
  readonly #layers: Layers<Layer>;
  readonly #materials = new Map<string, PipelineMaterial>();
  readonly #pointLights: PointLights;
  readonly #lighting = new SceneLighting();
  readonly #camera: CameraUniforms;
  readonly #notices = new Notices();
  readonly #conditions = { technique: "color", fog: false, depth: false };
  #isRefused = false;
  #isDepthLogarithmic = false;

  constructor(view: Device["view"], world: BatchSource, library: TextureLibrary<Texture>, lights: number) {
    super();
    this.view = view;
    this.layers = view.layers;
    this.#world = world;
    this.#layers = new Layers(library, (batch, sprite) => new Layer(this, batch, sprite));
    this.#camera = new CameraUniforms(view, this.#lighting.lamps.uniforms);
    this.#pointLights = new PointLights(view, lights);
    for (const light of this.#pointLights.lights) this.add(light);
  }

  override update(camera: Camera): void {
    const scene = rootOf(this);
    // A render pass that draws the scene's depth or normals would draw every particle at the origin.
    const isDrawn = !this.#isRefused && !scene.overrideMaterial && this.view.matrixWorld.determinant() !== 0;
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
    this.#layers.clear();
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
    this.#pointLights.update(undefined);
    this.children.length = this.#pointLights.lights.length;
    this.#isRefused = false;
  }

  /** Puts the layers to draw after the point lights, in order, and gives the number of children. */
  #list(scene: Scene, camera: Camera): number {
    const { view } = this;
    const frame = this.#camera.frameFor(camera);
    const batches = this.#world.batches(frame);
    const conditions = this.#conditions;
    conditions.fog = Boolean(scene.fog);
    conditions.depth = Boolean(view.depth) && !this.#isDepthLogarithmic;
    this.#pointLights.update((frame.lights = this.#world.lights));
    this.#layers.begin(batches);
    let count = this.#pointLights.lights.length;
    let isAnyLit = false;
    for (let index = 0; index < batches.length; index++) {
      const { style } = batches[index];
      if (style.distortion > 0) this.#notices.warn(NO_DISTORTION);
      else if (style.softness > 0 && !conditions.depth) this.#notices.warn(view.depth ? LOG_DEPTH : NO_DEPTH);
      const layer = this.#layers.toDraw(batches[index]);
      const pipeline = layer?.appearance.pipeline(conditions);
      if (!layer || !pipeline) continue;
      const object = layer.prepare(pipeline);
      object.renderOrder = view.renderOrder + (index + 1) * ORDER_STEP;
      object.parent = this;
      this.children[count++] = object;
      isAnyLit ||= style.lit;
    }
    frame.lighting =
      isAnyLit && this.#lighting.gather(scene, camera, view, batches) ? this.#lighting : DEFAULT_LIGHTING;
    return count;
  }
}

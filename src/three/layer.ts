import { Mesh, Points, type Camera, type Object3D, type Texture, type WebGLRenderer } from "three";
import { Appearance, type Pipeline } from "../drawing/appearance.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { Sprite } from "../drawing/textures.js";
import { layoutOf } from "../shaders/program.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { BatchGeometry } from "./geometry.js";
import type { PipelineMaterial } from "./materials.js";

/** A sheet is packed before any renderer is met, so it is packed to a size that they all take. */
const MAX_TEXTURE_SIZE = 4096;

/** What the layers of one view share. */
export interface Device {
  readonly view: Object3D & { readonly depth: Texture | null };
  readonly textures: SharedTextures<Texture>;
  materialFor(pipeline: Pipeline, appearance: Appearance): PipelineMaterial;
  /** Sets the shared uniforms for a draw call. False if the renderer cannot make it. */
  beginDraw(renderer: WebGLRenderer, camera: Camera): boolean;
}

/** The three.js side of a batch, for as long as its appearance fits. */
export class Layer {
  readonly appearance: Appearance;
  readonly #object: Mesh | Points;
  readonly #device: Device;
  readonly #batch: DrawBatch;
  readonly #textures: Record<string, Texture>;
  #geometry: BatchGeometry | null = null;

  constructor(device: Device, batch: DrawBatch, sprite: Sprite) {
    const { view } = device;
    const object = (this.#object = batch.style.mode === "point" ? new Points() : new Mesh());
    this.#device = device;
    this.#batch = batch;
    this.appearance = new Appearance(batch, sprite, MAX_TEXTURE_SIZE);
    this.#textures = device.textures.acquire(this.appearance);
    object.frustumCulled = object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    object.matrixWorld = view.matrixWorld;
    object.layers = view.layers;
    object.raycast = () => {};
    object.onBeforeRender = (renderer, _scene, camera, geometry, material) => {
      if (device.beginDraw(renderer, camera))
        (material as PipelineMaterial).load(this.appearance, this.#textures, view.depth);
      else geometry.setDrawRange(0, 0);
    };
  }

  /** Gives the object that draws the batch as it now is. */
  prepare(pipeline: Pipeline): Object3D {
    const { inputs } = this.appearance;
    inputs.read();
    if (!this.#geometry?.refresh()) {
      this.#geometry?.geometry.dispose();
      this.#geometry = new BatchGeometry(this.#batch, inputs, layoutOf(pipeline.variant));
      this.#geometry.refresh();
    }
    this.#object.geometry = this.#geometry.geometry;
    this.#object.material = this.#device.materialFor(pipeline, this.appearance);
    return this.#object;
  }

  destroy(): void {
    this.#geometry?.geometry.dispose();
    this.#device.textures.release(this.appearance);
  }
}

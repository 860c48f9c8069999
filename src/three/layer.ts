import { Mesh, Points, type Camera, type Object3D, type Texture, type WebGLRenderer } from "three";
import { Look, type Pass } from "../drawing/look.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { Sprite } from "../drawing/textures.js";
import { layoutOf } from "../shaders/program.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { BatchGeometry } from "./geometry.js";
import type { PassMaterial } from "./materials.js";

/** A sheet is packed before any renderer is met, so it is packed to a size that they all take. */
const MAX_TEXTURE_SIZE = 4096;

/** What the layers of one view share. */
export interface Device {
  readonly view: Object3D & { readonly depth: Texture | null };
  readonly textures: SharedTextures<Texture>;
  materialFor(pass: Pass, look: Look): PassMaterial;
  /** Sets the shared uniforms for a draw call. False if the renderer cannot make it. */
  aim(renderer: WebGLRenderer, camera: Camera): boolean;
}

/** The three.js side of a batch, for as long as its look fits. */
export class Layer {
  readonly look: Look;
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
    this.look = new Look(batch, sprite, MAX_TEXTURE_SIZE);
    this.#textures = device.textures.acquire(this.look);
    object.frustumCulled = object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    object.matrixWorld = view.matrixWorld;
    object.layers = view.layers;
    object.raycast = () => {};
    object.onBeforeRender = (renderer, _scene, camera, geometry, material) => {
      if (device.aim(renderer, camera))
        (material as PassMaterial).load(this.look, this.#textures, view.depth);
      else geometry.setDrawRange(0, 0);
    };
  }

  /** Gives the object that draws the batch as it now is. */
  prepare(pass: Pass): Object3D {
    if (!this.#geometry?.refresh()) {
      this.#geometry?.geometry.dispose();
      this.#geometry = new BatchGeometry(this.#batch, this.look, layoutOf(pass.variant));
      this.#geometry.refresh();
    }
    this.look.readNumbers();
    this.#object.geometry = this.#geometry.geometry;
    this.#object.material = this.#device.materialFor(pass, this.look);
    return this.#object;
  }

  destroy(): void {
    this.#geometry?.geometry.dispose();
    this.#device.textures.release(this.look);
  }
}

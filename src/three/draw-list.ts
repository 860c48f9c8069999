// The objects that three draws for one render of a view.
import { Group, type Camera, type Material, type Object3D, type Texture } from "three";
import type { Pipeline } from "../drawing/appearance.js";
import { Layers } from "../drawing/layers.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { DrawSlice } from "../world/draw/batch.js";
import type { Device, DistortionPasses } from "./backend.js";
import { Layer } from "./layer.js";
import type { ListedRender, SliceObject } from "./slice-object.js";

/** The most that a layer's `render.order` adds to a `renderOrder`. */
const ORDER_RANGE = 1e-3;
/** Between opaque slices, which three would otherwise sort by their materials. */
const OPAQUE_STEP = 1e-9;

/** Views whose distortion passes are kept apart in three's order, and the steps in it that each takes. */
const VIEWS = 1024;
const STEPS = 4;

export class DrawList implements ListedRender {
  readonly layers: Layers<Layer>;
  /** The id of the camera that it was last filled for. */
  cameraId = -1;
  render = 0;
  readonly #device: Device;
  readonly #objects: SliceObject[] = [];
  /** One for each band, as three takes an object's first key from its group. */
  readonly #groups: Group[] = [];
  #objectCount = 0;
  #groupCount = 0;
  /** The objects in the last group. */
  #members = 0;
  #waiting = 0;
  /** Those that draw shifts. They come last, so that no render inside this one falls between them and the pass. */
  readonly #shifters: SliceObject[] = [];
  #shifterCount = 0;
  /** That of the last slice's band. */
  #renderOrder = 0;
  #passes: DistortionPasses | null = null;

  constructor(device: Device, library: TextureLibrary<Texture>) {
    this.#device = device;
    this.layers = new Layers(library, (batch, sprite) => new Layer(device, batch, sprite));
  }

  /** Whether three has yet to draw some of it, so that a render inside that one needs another list. */
  get isOpen(): boolean {
    return this.#waiting > 0;
  }

  begin(camera: Camera): void {
    this.cameraId = camera.id;
    this.#objectCount = this.#groupCount = this.#waiting = this.render = this.#shifterCount = 0;
  }

  add(
    slice: DrawSlice,
    layer: Layer,
    pipeline: Pipeline,
    material: Material,
    groupOrder: number,
    renderOrder: number,
  ): SliceObject {
    const index = this.#objectCount++;
    const object = (this.#objects[index] ??= this.#createObject());
    const { order } = slice.batch.style;
    object.geometry = layer.geometryFor(pipeline, this.layers.frame);
    object.material = material;
    object.setPoints(this.#device.backend.hasPoints && pipeline.variant.form === "point");
    object.layer = layer;
    object.first = slice.first;
    object.length = slice.count;
    object.isWaiting = true;
    object.boundingSphere.center.set(slice.x, slice.y, slice.z);
    object.renderOrder =
      renderOrder +
      (ORDER_RANGE * order) / (1 + Math.abs(order)) +
      (material.transparent ? 0 : OPAQUE_STEP * (index + 1));
    if (this.#groupCount === 0 || this.#groups[this.#groupCount - 1].renderOrder !== groupOrder)
      this.#openGroup(groupOrder);
    this.#waiting++;
    const isShift = pipeline.variant.technique === "distortion";
    if (isShift || pipeline.variant.soft) this.render ||= this.#device.backend.nextRender();
    if (isShift) this.#shifters[this.#shifterCount++] = object;
    else this.#append(object);
    this.#renderOrder = renderOrder;
    return object;
  }

  /** Puts its groups among a parent's children from this index on, and gives the index after them. */
  end(parent: Object3D, index: number): number {
    if (this.#shifterCount > 0) this.#appendDistortion();
    this.#closeGroup();
    for (let at = 0; at < this.#groupCount; at++) {
      this.#groups[at].parent = parent;
      parent.children[index++] = this.#groups[at];
    }
    return index;
  }

  dispose(): void {
    this.layers.clear();
    this.#passes?.dispose();
  }

  #append(object: Object3D): void {
    object.parent = this.#groups[this.#groupCount - 1];
    object.parent.children[this.#members++] = object;
  }

  #appendDistortion(): void {
    const { view, backend } = this.#device;
    const { before, after } = (this.#passes ??= backend.createDistortion(this));
    const step = ORDER_RANGE / (VIEWS * STEPS);
    const first = this.#renderOrder + ORDER_RANGE + (view.id % VIEWS) * STEPS * step;
    if (before) {
      before.renderOrder = first;
      this.#append(before);
    }
    for (let at = 0; at < this.#shifterCount; at++) {
      this.#shifters[at].renderOrder = first + step;
      this.#append(this.#shifters[at]);
    }
    after.renderOrder = first + 2 * step;
    this.#append(after);
  }

  #closeGroup(): void {
    if (this.#groupCount > 0) this.#groups[this.#groupCount - 1].children.length = this.#members;
  }

  #openGroup(order: number): void {
    this.#closeGroup();
    const group = (this.#groups[this.#groupCount++] ??= new Group());
    group.layers.enableAll();
    group.renderOrder = order;
    this.#members = 0;
  }

  #createObject(): SliceObject {
    const { view, backend } = this.#device;
    const object = backend.createSlice(this);
    object.matrixWorld = view.matrixWorld;
    object.onBeforeRender = (renderer, _scene, camera) => {
      if (object.isWaiting) this.#waiting--;
      object.isWaiting = false;
      backend.beginDraw(object, renderer, camera);
    };
    object.onAfterRender = (renderer) => backend.endDraw(renderer);
    return object;
  }
}

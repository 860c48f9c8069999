// The objects that three draws for one render of a view.
import { Group, Mesh, Sphere, type Camera, type Object3D, type Texture, type WebGLRenderer } from "three";
import type { Pipeline } from "../drawing/appearance.js";
import { Layers } from "../drawing/layers.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { DrawSlice } from "../world/draw/batch.js";
import { DistortionPass } from "./distortion.js";
import { Layer, type Device } from "./layer.js";
import type { PipelineMaterial } from "./materials.js";

/** The most that a layer's `render.order` adds to a `renderOrder`. */
const ORDER_RANGE = 1e-3;
/** Between opaque slices, which three would otherwise sort by their materials. */
const OPAQUE_STEP = 1e-9;

/**
 * One draw call. three breaks ties in depth by id, so these are used in the order in which they were made, and each
 * serves as a mesh or as points.
 */
class SliceObject extends Mesh {
  /** three sorts by its centre. The world does the culling. */
  readonly boundingSphere = new Sphere();
  layer: Layer | null = null;
  first = 0;
  length = 0;
  isWaiting = false;

  setPoints(isPoints: boolean): void {
    const flags = this as unknown as Record<"isPoints" | "isMesh", boolean>;
    flags.isPoints = isPoints;
    flags.isMesh = !isPoints;
  }

  override raycast(): void {}
}

export class DrawList {
  readonly layers: Layers<Layer>;
  /** The id of the camera that it was last filled for. */
  cameraId = -1;
  readonly #device: Device;
  readonly #objects: SliceObject[] = [];
  /** One for each band, as three takes an object's first key from its group. */
  readonly #groups: Group[] = [];
  #objectCount = 0;
  #groupCount = 0;
  /** The objects in the last group. */
  #members = 0;
  #waiting = 0;
  /** The reader's number for this render, or 0 while nothing in it reads the scene. */
  #render = 0;
  /** Those that draw shifts. They come last, so that no render inside this one falls between them and the pass. */
  readonly #shifters: SliceObject[] = [];
  #shifterCount = 0;
  /** That of the last slice's band. */
  #renderOrder = 0;
  #pass: DistortionPass | null = null;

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
    this.#objectCount = this.#groupCount = this.#waiting = this.#render = this.#shifterCount = 0;
  }

  add(slice: DrawSlice, layer: Layer, pipeline: Pipeline, groupOrder: number, renderOrder: number): void {
    const index = this.#objectCount++;
    const object = (this.#objects[index] ??= this.#createObject());
    const { order, mode } = slice.batch.style;
    object.geometry = layer.geometryFor(pipeline, this.layers.frame);
    object.material = this.#device.materialFor(pipeline, layer.appearance);
    object.setPoints(mode === "point");
    object.layer = layer;
    object.first = slice.first;
    object.length = slice.count;
    object.isWaiting = true;
    object.boundingSphere.center.set(slice.x, slice.y, slice.z);
    object.renderOrder =
      renderOrder +
      (ORDER_RANGE * order) / (1 + Math.abs(order)) +
      (pipeline.blending ? 0 : OPAQUE_STEP * (index + 1));
    if (this.#groupCount === 0 || this.#groups[this.#groupCount - 1].renderOrder !== groupOrder)
      this.#openGroup(groupOrder);
    this.#waiting++;
    const isShift = pipeline.variant.technique === "distortion";
    if (isShift || pipeline.variant.soft) this.#render ||= this.#device.reader?.nextRender() ?? 0;
    if (isShift) this.#shifters[this.#shifterCount++] = object;
    else this.#append(object);
    this.#renderOrder = renderOrder;
  }

  /** Puts its groups among a parent's children from this index on, and gives the index after them. */
  end(parent: Object3D, index: number): number {
    for (let at = 0; at < this.#shifterCount; at++) {
      this.#shifters[at].renderOrder = this.#renderOrder + ORDER_RANGE;
      this.#append(this.#shifters[at]);
    }
    if (this.#shifterCount > 0) {
      const pass = (this.#pass ??= this.#createPass());
      pass.renderOrder = this.#renderOrder + 2 * ORDER_RANGE;
      this.#append(pass);
    }
    this.#closeGroup();
    for (let at = 0; at < this.#groupCount; at++) {
      this.#groups[at].parent = parent;
      parent.children[index++] = this.#groups[at];
    }
    return index;
  }

  dispose(): void {
    this.layers.clear();
    this.#pass?.geometry.dispose();
  }

  #append(object: Object3D): void {
    object.parent = this.#groups[this.#groupCount - 1];
    object.parent.children[this.#members++] = object;
  }

  #createPass(): DistortionPass {
    const device = this.#device;
    const pass = new DistortionPass(device.distortionMaterial);
    pass.onBeforeRender = (renderer: WebGLRenderer, _scene, camera) =>
      pass.load(device.beginDraw(renderer, camera) ? device.reader : null, renderer, camera, this.#render);
    return pass;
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
    const device = this.#device;
    const object = new SliceObject();
    object.frustumCulled = object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
    object.matrixWorld = device.view.matrixWorld;
    object.layers.enableAll();
    object.onBeforeRender = (renderer: WebGLRenderer, _scene, camera, geometry, material) => {
      if (object.isWaiting) this.#waiting--;
      object.isWaiting = false;
      if (!device.beginDraw(renderer, camera)) return geometry.setDrawRange(0, 0);
      device.readFor(material as PipelineMaterial, renderer, camera, this.#render);
      object.layer?.load(material as PipelineMaterial, object.first, object.length);
    };
    object.onAfterRender = (renderer: WebGLRenderer) => device.reader?.endShifts(renderer);
    return object;
  }
}

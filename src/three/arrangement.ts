// Tells the world how three will sort a scene: by `renderOrder`, and among the scene's own transparent objects.
import { Matrix4, Sphere, type Camera, type Material, type Mesh, type Object3D, type Sprite } from "three";
import type { SceneOrder } from "../world/draw/batch.js";
import { rootOf } from "../drawing/scene-graph.js";
import type { ObjectAttachments, ParticleObject } from "./object.js";

/** The radius of an object that could be anywhere on the screen. */
const BOUNDLESS = 1e9;

type Drawn = Partial<Pick<Mesh, "material" | "geometry"> & Pick<Sprite, "isSprite" | "center">> &
  Object3D & { boundingSphere?: Sphere | null; computeBoundingSphere?(): void };

function isTransparent(material: Material | Material[] | undefined): boolean {
  return Array.isArray(material)
    ? material.some(isTransparent)
    : Boolean(material?.transparent && material.visible);
}

/** That of the nearest `Group`, which three sorts by first. NaN if the object is hidden. */
function groupOrderOf(object: Object3D, camera: Camera): number {
  let order: number | undefined;
  for (let at: Object3D | null = object; at; at = at.parent) {
    if (!at.visible) return NaN;
    if ("isGroup" in at && at.layers.test(camera.layers)) order ??= at.renderOrder;
  }
  return object.layers.test(camera.layers) ? (order ?? 0) : NaN;
}

/** A band is a pair of a group's order and a `renderOrder` that some particles have. */
export class Arrangement {
  /** By band, in order. */
  readonly groupOrders: number[] = [];
  readonly renderOrders: number[] = [];
  #bandCount = 0;
  readonly #view: Object3D;
  readonly #attachments: ObjectAttachments;
  readonly #toView = new Matrix4();
  readonly #sphere = new Sphere();
  readonly #numbers = new Float32Array(4);
  /** Those that the camera sees, with their groups' orders. */
  readonly #seen: (ParticleObject | undefined)[] = [];
  readonly #seenOrders: number[] = [];

  constructor(view: Object3D, attachments: ObjectAttachments) {
    this.#view = view;
    this.#attachments = attachments;
  }

  describe(order: SceneOrder, camera: Camera, hasParticles: () => boolean): void {
    const view = this.#view;
    const scene = rootOf(view);
    const ownOrder = groupOrderOf(view, camera);
    this.#bandCount = 0;
    if (!Number.isNaN(ownOrder)) this.#addBand(ownOrder, view.renderOrder);
    const count = this.#listObjects(order, scene, camera);
    const own = Number.isNaN(ownOrder) ? -1 : this.#rankOf(ownOrder, view.renderOrder);
    order.placeOthers(own, own);
    for (let index = 0; index < count; index++) {
      const { emitter, renderOrder } = this.#seen[index] as ParticleObject;
      const band = this.#rankOf(this.#seenOrders[index], renderOrder);
      if (band !== own) order.place(emitter, band, band);
      this.#seen[index] = undefined;
    }
    if (!hasParticles()) return;
    this.#toView.copy(view.matrixWorld).invert();
    this.#addObstacles(order, scene, camera, 0);
  }

  /** What an object that has left the scene leaves behind is drawn as the view's own. */
  #listObjects(order: SceneOrder, scene: Object3D, camera: Camera): number {
    const attachments = this.#attachments.list();
    let count = 0;
    for (let index = 0; index < attachments.length; index++) {
      const attachment = attachments[index];
      const object = attachment.node;
      if (object?.emitter.isPending) attachment.follow(false);
      if (!object?.emitter.address) continue;
      const root = rootOf<Object3D>(object);
      if (root !== scene && !("isScene" in root) && !attachment.isHidden) continue;
      const groupOrder = root === scene && attachment.isPosed ? groupOrderOf(object, camera) : NaN;
      if (root === scene) attachment.isHidden = Number.isNaN(groupOrder);
      if (Number.isNaN(groupOrder)) {
        order.hide(object.emitter);
        continue;
      }
      this.#addBand(groupOrder, object.renderOrder);
      this.#seenOrders[count] = groupOrder;
      this.#seen[count++] = object;
    }
    return count;
  }

  /** The number of bands before this one. */
  #rankOf(groupOrder: number, renderOrder: number): number {
    let low = 0;
    let high = this.#bandCount;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.groupOrders[middle] - groupOrder || this.renderOrders[middle] - renderOrder) < 0)
        low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #isBand(rank: number, groupOrder: number, renderOrder: number): boolean {
    return (
      rank < this.#bandCount &&
      this.groupOrders[rank] === groupOrder &&
      this.renderOrders[rank] === renderOrder
    );
  }

  #addBand(groupOrder: number, renderOrder: number): void {
    const { groupOrders, renderOrders } = this;
    const rank = this.#rankOf(groupOrder, renderOrder);
    if (this.#isBand(rank, groupOrder, renderOrder)) return;
    for (let index = this.#bandCount++; index > rank; index--) {
      groupOrders[index] = groupOrders[index - 1];
      renderOrders[index] = renderOrders[index - 1];
    }
    groupOrders[rank] = groupOrder;
    renderOrders[rank] = renderOrder;
  }

  #addObstacles(order: SceneOrder, object: Drawn, camera: Camera, groupOrder: number): void {
    if (!object.visible || "isParticlePainter" in object) return;
    if (object.layers.test(camera.layers)) {
      if ("isGroup" in object) groupOrder = object.renderOrder;
      else if (isTransparent(object.material)) this.#addObstacle(order, object, groupOrder);
    }
    const { children } = object;
    for (let index = 0; index < children.length; index++)
      this.#addObstacles(order, children[index], camera, groupOrder);
  }

  /** With the sphere whose centre three sorts it by. One in a band without particles needs none. */
  #addObstacle(order: SceneOrder, object: Drawn, groupOrder: number): void {
    const band = this.#rankOf(groupOrder, object.renderOrder);
    if (!this.#isBand(band, groupOrder, object.renderOrder)) return;
    const sphere = this.#sphere;
    let isBounded = object.frustumCulled;
    if (object.isSprite) {
      const { center, material } = object as Sprite;
      sphere.center.set(0, 0, 0);
      sphere.radius = Math.SQRT1_2 + Math.abs(center.x - 0.5) + Math.abs(center.y - 0.5);
      isBounded &&= material.sizeAttenuation;
    } else {
      const owner = object.boundingSphere === undefined ? (object as Mesh).geometry : object;
      if (!owner.boundingSphere) owner.computeBoundingSphere?.();
      sphere.copy(owner.boundingSphere as Sphere);
    }
    sphere.applyMatrix4(object.matrixWorld).applyMatrix4(this.#toView);
    sphere.center.toArray(this.#numbers);
    this.#numbers[3] = isBounded ? sphere.radius : BOUNDLESS;
    order.addObstacle(this.#numbers, band);
  }
}

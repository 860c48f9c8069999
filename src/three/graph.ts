import { Matrix4, Quaternion, Vector3, type Object3D } from "three";
import type { EditableGraph } from "../drawing/attachments.js";
import { rootOf, type Pose } from "../drawing/scene-graph.js";
import { refuse } from "../world/arguments.js";

const relative = /* @__PURE__ */ new Matrix4();
const parts = {
  position: /* @__PURE__ */ new Vector3(),
  rotation: /* @__PURE__ */ new Quaternion(),
  scale: /* @__PURE__ */ new Vector3(),
};

function checkObject(object: Object3D): void {
  if (!object?.isObject3D) refuse("object", "an Object3D", object);
}

/** three's scene graph, as a view and its clones see it. */
export class ThreeGraph implements EditableGraph<Object3D> {
  readonly #view: Object3D;
  #clones: WeakRef<Object3D>[] = [];
  #cloneMoves = 0;

  constructor(view: Object3D) {
    this.#view = view;
  }

  addClone(view: Object3D): void {
    this.#clones = [...this.#clones.filter((clone) => clone.deref()), new WeakRef(view)];
    view.addEventListener("added", () => this.#cloneMoves++);
  }

  parentOf(node: Object3D): Object3D | null {
    checkObject(node);
    return node.parent;
  }

  idOf(node: Object3D): number {
    return node.id;
  }

  addChild(parent: Object3D, child: Object3D): void {
    parent.add(child);
  }

  onAdded(node: Object3D, listener: () => void): () => void {
    node.addEventListener("added", listener);
    return () => node.removeEventListener("added", listener);
  }

  sceneId(): number {
    return (rootOf(this.#view).id + (this.#cloneMoves << 20)) & 0x3fffffff;
  }

  /** While the view is in no scene, any scene will do. */
  isInScene(_: Object3D, root: Object3D): boolean {
    return this.#viewIn(root) !== undefined || ("isScene" in root && !("isScene" in rootOf(this.#view)));
  }

  locate(object: Object3D, pose: Pose): boolean {
    checkObject(object);
    const view = (this.#clones.length > 0 && this.#viewIn(rootOf(object))) || this.#view;
    const { position, rotation, scale } = parts;
    object.updateWorldMatrix(true, false);
    view.updateWorldMatrix(true, false);
    relative.copy(view.matrixWorld).invert().multiply(object.matrixWorld);
    // An object scaled to zero has no rotation, and one that is not finite has no place.
    if (!(Math.abs(relative.determinant()) > 0)) return false;
    relative.decompose(position, rotation, scale);
    pose.position.x = position.x;
    pose.position.y = position.y;
    pose.position.z = position.z;
    pose.rotation.x = rotation.x;
    pose.rotation.y = rotation.y;
    pose.rotation.z = rotation.z;
    pose.rotation.w = rotation.w;
    pose.scale.x = scale.x;
    pose.scale.y = scale.y;
    pose.scale.z = scale.z;
    return true;
  }

  #viewIn(root: Object3D): Object3D | undefined {
    if (rootOf(this.#view) === root) return this.#view;
    for (let index = 0; index < this.#clones.length; index++) {
      const clone = this.#clones[index].deref();
      if (clone && rootOf(clone) === root) return clone;
    }
    return undefined;
  }
}

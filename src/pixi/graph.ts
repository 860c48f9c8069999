import { Container, Matrix } from "pixi.js";
import type { EditableGraph } from "../drawing/attachments.js";
import { rootOf, type Pose } from "../drawing/scene-graph.js";
import { refuse } from "../world/arguments.js";

/** From a container's coordinates to its root's, as it is now and not as it was last drawn. */
function globalTransform(container: Container, matrix: Matrix): Matrix {
  if (container.parent) globalTransform(container.parent, matrix);
  else matrix.identity();
  container.updateLocalTransform();
  return matrix.append(container.localTransform);
}

function checkContainer(container: Container): void {
  if (!(container instanceof Container)) refuse("container", "a Pixi Container", container);
}

/** Pixi's scene graph, as a view sees it. */
export class PixiGraph implements EditableGraph<Container> {
  readonly #view: Container;
  readonly #matrices = [new Matrix(), new Matrix()];

  constructor(view: Container) {
    this.#view = view;
  }

  parentOf(node: Container): Container | null {
    checkContainer(node);
    return node.parent;
  }

  idOf(node: Container): number {
    return node.uid;
  }

  addChild(parent: Container, child: Container): void {
    if (!parent.destroyed && !child.destroyed) parent.addChild(child);
  }

  onAdded(node: Container, listener: () => void): () => void {
    node.on("added", listener);
    return () => node.off("added", listener);
  }

  sceneId(): number {
    return rootOf(this.#view).uid;
  }

  /** While the view has no parent, any parent will do. */
  isInScene(node: Container, root: Container): boolean {
    return root === rootOf(this.#view) || (!this.#view.parent && root !== node && !root.destroyed);
  }

  /** From a container's coordinates to the view's. The matrix is reused. */
  toView(container: Container): Matrix {
    checkContainer(container);
    const toLocal = globalTransform(this.#view, this.#matrices[0]).invert();
    return toLocal.append(globalTransform(container, this.#matrices[1]));
  }

  locate(container: Container, { position, rotation, scale }: Pose): boolean {
    if (container?.destroyed) return false;
    const { a, b, c, d, tx, ty } = this.toView(container);
    // `position` is where the pivot lies.
    const x = a * container.pivot.x + c * container.pivot.y + tx;
    const y = b * container.pivot.x + d * container.pivot.y + ty;
    const area = a * d - b * c;
    if (!Number.isFinite(x + y) || area === 0) return false;
    position.x = x;
    position.y = 0 - y;
    // Taken from its y axis, so that a sprite mirrored to face left leaves its effect upright.
    const angle = Math.atan2(c, d);
    rotation.z = Math.sin(angle / 2);
    rotation.w = Math.cos(angle / 2);
    scale.y = Math.sqrt(c * c + d * d);
    scale.x = area / scale.y;
    scale.z = (Math.abs(scale.x) + scale.y) / 2;
    return true;
  }
}

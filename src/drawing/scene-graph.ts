// What following needs of a host's scene graph.
import type { Emitter } from "../world/emitter.js";

/** A position and a rotation in a world. It fits the options of `world.play`. */
export interface Place {
  position: { x: number; y: number; z: number };
  /** A quaternion. */
  rotation: { x: number; y: number; z: number; w: number };
}

export interface Pose extends Place {
  /** A mirror makes x negative. */
  scale: { x: number; y: number; z: number };
}

export function identityPose(): Pose {
  return {
    position: { x: 0, y: 0, z: 0 },
    rotation: { x: 0, y: 0, z: 0, w: 1 },
    scale: { x: 1, y: 1, z: 1 },
  };
}

export interface SceneGraph<Node> {
  parentOf(node: Node): Node | null;
  idOf(node: Node): number;
  /** Whether a node with this root is in a scene that shows the world. */
  isInScene(node: Node, root: Node): boolean;
  /** Writes its pose in the world. False while it has none, as when it is scaled to 0. */
  locate(node: Node, pose: Pose): boolean;
}

export function rootOf<Node extends { parent: Node | null }>(node: Node): Node {
  return node.parent ? rootOf(node.parent) : node;
}

/** Scales that differ by less than this share are the rounding of a matrix. */
const ROUNDING = 1e-5;

function snapped(value: number, to: number): number {
  return Math.abs(value - to) <= ROUNDING * Math.abs(to) ? to : value;
}

/** Moves an emitter with one node. A node that gets other ancestors has jumped, so that lays no streak. */
export class Tether<Node> {
  /** As of the last `trace`. */
  isInScene = false;
  /** Whether it has been cut off from its last root, and not put into the scene since. */
  isCutOff = false;
  readonly #graph: SceneGraph<Node>;
  readonly #takesSize: boolean;
  readonly #pose = identityPose();
  readonly #scale = { x: 1, y: 1, z: 1 };
  #hasJumped = true;
  /** A hash of its ancestors' ids, and the id of the last. */
  #lineage = 0;
  #rootId = -1;

  constructor(graph: SceneGraph<Node>, takesSize: boolean) {
    this.#graph = graph;
    this.#takesSize = takesSize;
  }

  jump(): void {
    this.#hasJumped = true;
  }

  trace(node: Node): void {
    const graph = this.#graph;
    let root = node;
    let lineage = 0;
    let hasOldRoot = this.#rootId < 0;
    for (let at: Node | null = node; at; at = graph.parentOf(at)) {
      root = at;
      lineage = (Math.imul(lineage, 31) + graph.idOf(at)) & 0x3fffffff;
      hasOldRoot ||= graph.idOf(at) === this.#rootId;
    }
    this.isInScene = graph.isInScene(node, root);
    if (lineage === this.#lineage && this.#rootId >= 0) return;
    this.isCutOff = !this.isInScene && !hasOldRoot;
    this.#hasJumped = true;
    this.#lineage = lineage;
    this.#rootId = graph.idOf(root);
  }

  /** False if the node has no pose, and the emitter then stays where it is. */
  move(emitter: Emitter, node: Node): boolean {
    const pose = this.#pose;
    if (!this.#graph.locate(node, pose)) {
      this.#hasJumped = true;
      return false;
    }
    const scale = this.#scale;
    const width = this.#takesSize ? snapped(Math.abs(pose.scale.x), Math.abs(scale.x)) : 1;
    scale.x = pose.scale.x < 0 ? -width : width;
    if (this.#takesSize) {
      scale.y = snapped(snapped(pose.scale.y, scale.y), width);
      scale.z = snapped(snapped(pose.scale.z, scale.z), width);
    }
    const isFlipped = emitter.carryScale(scale);
    // In this order, so that a teleport ends the turn too.
    emitter.setRotation(pose.rotation);
    if (this.#hasJumped || isFlipped) emitter.teleport(pose.position);
    else emitter.moveTo(pose.position);
    this.#hasJumped = false;
    return true;
  }
}

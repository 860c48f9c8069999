import { checkFlag, checkKeys, refuse } from "../world/arguments.js";
import { Emitter } from "../world/emitter.js";
import type { Guide } from "../world/runtime/runtime.js";
import { Tether, type SceneGraph } from "./scene-graph.js";

export interface FollowOptions {
  /** Multiplies the emitter's scale by the object's. It is mirrored with the object in any case. */
  scale?: boolean;
}

/** Keeps emitters on the objects of a scene graph. */
export class Followers<Node> {
  readonly #graph: SceneGraph<Node>;
  /** Replaced by `clear`, which detaches every emitter at once. */
  #guides = new WeakMap<Emitter, Guide>();

  constructor(graph: SceneGraph<Node>) {
    this.#graph = graph;
  }

  /** Replaces whatever the emitter followed. Returns a function that detaches it. */
  add(emitter: Emitter, target: Node, options: FollowOptions): () => void {
    if (!(emitter instanceof Emitter)) refuse("follow", "an emitter, from world.play", emitter);
    checkKeys("follow options", options, ["scale"]);
    const { scale = false } = options;
    checkFlag("scale", scale);
    const tether = new Tether(this.#graph, scale);
    tether.trace(target);
    tether.move(emitter, target);
    const guide = this.#guideOf(emitter, tether, target);
    this.#guides.set(emitter, guide);
    emitter.beforeEachUpdate(guide);
    return () => {
      if (this.#guides.get(emitter) === guide) this.#guides.delete(emitter);
    };
  }

  clear(): void {
    this.#guides = new WeakMap();
  }

  /** It leaves the world's list while its emitter is finished, so that both can be garbage collected. */
  #guideOf(emitter: Emitter, tether: Tether<Node>, target: Node): Guide {
    const guide: Guide = (isStarting) => {
      if (this.#guides.get(emitter) !== guide) return false;
      tether.trace(target);
      if (!tether.isCutOff) tether.move(emitter, target);
      return isStarting || !emitter.finished;
    };
    return guide;
  }
}

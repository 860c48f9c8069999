import { refuse } from "../world/arguments.js";
import { Emitter } from "../world/emitter.js";

/** A position and a rotation in a world. It fits the options of `world.play`. */
export interface Place {
  position: { x: number; y: number; z: number };
  /** A quaternion. */
  rotation: { x: number; y: number; z: number; w: number };
}

export function identityPose(): Place {
  return { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
}

/** Keeps emitters on the objects of a scene graph. */
export class Followers<Target> {
  readonly #locate: (target: Target, pose: Place) => boolean;
  /** Replaced by `clear`, which detaches every emitter at once. */
  #updaters = new WeakMap<Emitter, () => boolean>();
  readonly #pose = identityPose();

  /** `locate` returns false while a target has no pose, and its emitter then stays where it is. */
  constructor(locate: (target: Target, pose: Place) => boolean) {
    this.#locate = locate;
  }

  /** Replaces whatever the emitter followed. Returns a function that detaches it. */
  add(emitter: Emitter, target: Target): () => void {
    if (!(emitter instanceof Emitter)) refuse("follow", "an emitter, from world.play", emitter);
    if (this.#locate(target, this.#pose)) {
      // In this order, so that the teleport ends the turn too.
      emitter.setRotation(this.#pose.rotation);
      emitter.teleport(this.#pose.position);
    }
    const update = this.#updaterOf(new WeakRef(emitter), target);
    this.#updaters.set(emitter, update);
    emitter.beforeEachUpdate(update);
    return () => {
      if (this.#updaters.get(emitter) === update) this.#updaters.delete(emitter);
    };
  }

  clear(): void {
    this.#updaters = new WeakMap();
  }

  /** A finished emitter is held weakly: it follows while a caller could restart it, and can be garbage collected. */
  #updaterOf(reference: WeakRef<Emitter>, target: Target): () => boolean {
    let playing = reference.deref();
    const update = (): boolean => {
      const emitter = playing ?? reference.deref();
      if (!emitter || this.#updaters.get(emitter) !== update) return false;
      playing = emitter.finished ? undefined : emitter;
      if (this.#locate(target, this.#pose)) {
        emitter.moveTo(this.#pose.position);
        emitter.setRotation(this.#pose.rotation);
      }
      return true;
    };
    return update;
  }
}

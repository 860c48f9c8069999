import { refuse } from "../world/arguments.js";
import { Emitter } from "../world/emitter.js";

/** Where something is in a world, and how it is turned. It fits the options of `world.play`. */
export interface Place {
  position: { x: number; y: number; z: number };
  /** A quaternion. */
  rotation: { x: number; y: number; z: number; w: number };
}

export function newPlace(): Place {
  return { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
}

/** Keeps emitters on the objects of a scene graph. */
export class Followers<Target> {
  readonly #locate: (target: Target, place: Place) => boolean;
  /** Replaced to let go of all at once. */
  #guides = new WeakMap<Emitter, () => boolean>();
  readonly #place = newPlace();

  /** `locate` returns false while a target has no place, and its emitter then stays where it is. */
  constructor(locate: (target: Target, place: Place) => boolean) {
    this.#locate = locate;
  }

  /** Replaces whatever the emitter followed. Returns a function that lets go. */
  add(emitter: Emitter, target: Target): () => void {
    if (!(emitter instanceof Emitter)) refuse("follow", "an emitter, from world.play", emitter);
    if (this.#locate(target, this.#place)) {
      emitter.teleport(this.#place.position);
      emitter.setRotation(this.#place.rotation);
    }
    const guide = this.#guideOf(new WeakRef(emitter), target);
    this.#guides.set(emitter, guide);
    emitter.beforeEachUpdate(guide);
    return () => {
      if (this.#guides.get(emitter) === guide) this.#guides.delete(emitter);
    };
  }

  clear(): void {
    this.#guides = new WeakMap();
  }

  /** A finished emitter follows for as long as someone could revive it, and no longer. */
  #guideOf(reference: WeakRef<Emitter>, target: Target): () => boolean {
    let playing = reference.deref();
    const guide = (): boolean => {
      const emitter = playing ?? reference.deref();
      if (!emitter || this.#guides.get(emitter) !== guide) return false;
      playing = emitter.finished ? undefined : emitter;
      if (this.#locate(target, this.#place)) {
        emitter.moveTo(this.#place.position);
        emitter.setRotation(this.#place.rotation);
      }
      return true;
    };
    return guide;
  }
}

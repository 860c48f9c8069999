import { Emitter } from "../world/emitter.js";
import { refuse } from "../world/arguments.js";

/** Where something is in a world, and how it is turned. It fits the options of `world.play`. */
export interface Place {
  position: { x: number; y: number; z: number };
  /** A quaternion. */
  rotation: { x: number; y: number; z: number; w: number };
}

interface Follower<Target> {
  readonly emitter: WeakRef<Emitter>;
  /** Set while it plays. A finished emitter follows for as long as someone could revive it, and no longer. */
  playing: Emitter | null;
  readonly target: Target;
}

export function newPlace(): Place {
  return { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
}

/** Keeps emitters on the objects of a scene graph. */
export class Followers<Target> {
  readonly #locate: (target: Target, place: Place) => boolean;
  readonly #list: Follower<Target>[] = [];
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
    this.#remove(this.#list.findIndex((other) => other.emitter.deref() === emitter));
    const follower = { emitter: new WeakRef(emitter), playing: emitter, target };
    this.#list.push(follower);
    return () => this.#remove(this.#list.indexOf(follower));
  }

  sync(): void {
    for (let index = this.#list.length - 1; index >= 0; index--) {
      const follower = this.#list[index];
      const emitter = follower.playing ?? follower.emitter.deref();
      if (!emitter) {
        this.#remove(index);
        continue;
      }
      follower.playing = emitter.finished ? null : emitter;
      if (!this.#locate(follower.target, this.#place)) continue;
      emitter.moveTo(this.#place.position);
      emitter.setRotation(this.#place.rotation);
    }
  }

  clear(): void {
    this.#list.length = 0;
  }

  #remove(index: number): void {
    if (index >= 0) this.#list.splice(index, 1);
  }
}

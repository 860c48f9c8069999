// One effect in a world, at a frame. Every way of reaching a frame gives the same particles.
import type { Effect, Emitter, LoadedEffect, World } from "sparkdrift";
import type { JsonObject } from "../document/json.js";

export const FPS = 60;

export interface Place {
  x: number;
  y: number;
  z: number;
}

/** All that decides the particles. */
export interface Take {
  effect: JsonObject;
  seed: number;
  /** Where the emitter is at each frame from 0. It stays at the last. */
  way: Place[];
  /** Where the pointer is at each frame, if it is over the view. */
  pointers?: (Place | undefined)[];
  /** The size of the view, for an effect that depends on it. */
  viewport?: { width: number; height: number };
}

/** Seconds. */
const INSTANT = 1e-9;

export const placeAt = (way: Place[], frame: number): Place => way[Math.min(frame, way.length - 1)];

export class Replay {
  readonly world: World;
  emitter: Emitter | undefined;
  frame = 0;
  #loaded: LoadedEffect | undefined;
  #take: Take | undefined;

  constructor(world: World) {
    this.world = world;
  }

  /** Gives the number of steps that it took. */
  show(take: Take, frame: number): number {
    const { world } = this;
    const { effect, seed, way, pointers, viewport } = take;
    const before = this.#take;
    // A stage sets these too, from its own canvas, whenever it draws.
    world.viewport = { ...viewport, pointer: null };
    const isResized =
      viewport?.width !== before?.viewport?.width || viewport?.height !== before?.viewport?.height;
    if (
      effect !== before?.effect ||
      seed !== before.seed ||
      way !== before.way ||
      isResized ||
      frame < this.frame
    ) {
      this.emitter?.kill();
      if (effect !== before?.effect) {
        const loaded = world.load(effect as Effect);
        if (this.#loaded) world.unload(this.#loaded);
        this.#loaded = loaded;
      }
      this.emitter = world.play(this.#loaded!, { seed, position: way[0] });
      this.#take = take;
      this.frame = 0;
    }
    const steps = frame - this.frame;
    // A move before an emitter's first update would be where it starts, and the way's first leg would be lost.
    if (this.frame === 0 && steps > 0 && way.length > 1) world.update(INSTANT);
    while (this.frame < frame) {
      this.emitter!.moveTo(placeAt(way, ++this.frame));
      world.viewport.pointer = pointers?.[this.frame] ?? null;
      world.update(1 / FPS);
    }
    return steps;
  }
}

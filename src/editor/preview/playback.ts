// One effect on a stage, at a frame. Every way of reaching a frame gives the same particles.
import type { Effect, Emitter, LoadedEffect } from "sparkdrift";
import { bloom, distortion } from "sparkdrift/filters";
import { createStage, type Stage } from "sparkdrift/regl";
import { getAt, type JsonObject } from "../document/json.js";
import { layersOf } from "../document/layers.js";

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
}

/** Seconds. */
const INSTANT = 1e-9;

export const placeAt = (way: Place[], frame: number): Place => way[Math.min(frame, way.length - 1)];

/** Whether it needs the distortion filter. */
export const distorts = (effect: JsonObject): boolean =>
  layersOf(effect).some((layer) => getAt(layer, ["render", "distortion"]));

export class Playback {
  readonly stage: Stage;
  readonly bloom = bloom();
  readonly #distortion = distortion();
  emitter: Emitter | undefined;
  frame = 0;
  #loaded: LoadedEffect | undefined;
  #take: Take | undefined;

  private constructor(stage: Stage) {
    this.stage = stage;
    this.bloom.enabled = false;
    stage.filters.push(this.#distortion, this.bloom);
  }

  static async on(canvas: HTMLCanvasElement): Promise<Playback> {
    return new Playback(await createStage(canvas, { autoStart: false, reducedMotion: false }));
  }

  /** Gives the number of steps that it took. */
  show(take: Take, frame: number): number {
    const { world } = this.stage;
    const { effect, seed, way } = take;
    const before = this.#take;
    if (effect !== before?.effect || seed !== before.seed || way !== before.way || frame < this.frame) {
      this.emitter?.kill();
      if (effect !== before?.effect) {
        const loaded = world.load(effect as Effect);
        if (this.#loaded) world.unload(this.#loaded);
        this.#loaded = loaded;
        this.#distortion.enabled = distorts(effect);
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
      world.update(1 / FPS);
    }
    return steps;
  }
}

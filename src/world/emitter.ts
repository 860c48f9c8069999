import { LONGEST_SPAN, MOST_PARTICLES } from "../format/limits.js";
import { findLayer } from "../format/links.js";
import { suggestion } from "../format/wording.js";
import {
  checkKeys,
  checkNumber,
  checkRotation,
  checkVector,
  checkWhole,
  refuse,
  seedFrom,
} from "./arguments.js";
import type { RotationLike, VectorLike } from "./arguments.js";
import { emptyParticles, type Bounds, type Particles } from "./runtime/inspector.js";
import { Listeners, PARTICLE_EVENTS } from "./runtime/listeners.js";
import type { EventName, ParticleEvent, ParticleEventName } from "./runtime/listeners.js";
import type { LoadedEffect } from "./loaded.js";
import { writeParams, type ParamValues } from "./params.js";
import { TOO_MUCH_WORK } from "./runtime/replay-work.js";
import { Settings } from "./runtime/row.js";
import type { Player, SceneHandle } from "./runtime/scene.js";

export interface PlayOptions {
  position?: VectorLike;
  /** Euler degrees in XYZ order, or a quaternion. */
  rotation?: RotationLike;
  /** Scales the whole effect: places, speeds, forces and sizes. */
  scale?: number;
  /** Values for some of the effect's `params`. */
  params?: ParamValues;
  /** With one, the particles depend on nothing else that the world plays. */
  seed?: number;
}

/** One playing of an effect. */
export class Emitter {
  readonly #handle: SceneHandle;
  readonly #player: Player;

  /** @internal */
  constructor(handle: SceneHandle, effect: LoadedEffect, options: PlayOptions, nextSeed: () => number) {
    checkKeys("play options", options, ["position", "rotation", "scale", "params", "seed"]);
    const { position = {}, rotation = {}, scale = 1, params = {}, seed } = options;
    this.#handle = handle;
    this.#player = { effect, settings: new Settings(), listeners: new Listeners(), row: undefined };
    this.#setPosition(position, true);
    this.setRotation(rotation);
    this.setScale(scale);
    this.#player.settings.params = effect.checked.params.flatMap(({ initial }) => initial);
    this.setParams(params);
    this.#player.settings.seed = seed === undefined ? nextSeed() : seedFrom("seed", seed);
    this.start();
  }

  /** Live particles, in all layers. */
  get count(): number {
    this.#handle.open();
    return this.#player.row?.count ?? 0;
  }

  /** Particles that collectors have taken. */
  get collected(): number {
    this.#handle.open();
    return this.#player.row?.collected ?? this.#player.settings.collected;
  }

  /** True once it can emit no more and its last particle is gone. `start`, `burst` and `seek` revive it. */
  get finished(): boolean {
    return this.#player.row === undefined;
  }

  /** Travels there during the next update, with that update's births spread along the way. */
  moveTo(position: VectorLike): void {
    this.#setPosition(position, false);
  }

  /** Is there at once, and leaves the way empty. */
  teleport(position: VectorLike): void {
    this.#setPosition(position, true);
  }

  /** Turns during the next update, to Euler degrees in XYZ order or to a quaternion. */
  setRotation(rotation: RotationLike): void {
    this.#handle.change();
    checkRotation("rotation", rotation);
    const { settings, row } = this.#player;
    const { x = 0, y = 0, z = 0, w } = rotation;
    const length = w === undefined ? 1 : Math.sqrt(x * x + y * y + z * z + w * w);
    settings.isQuaternion = w !== undefined;
    settings.rotation[0] = x / length;
    settings.rotation[1] = y / length;
    settings.rotation[2] = z / length;
    settings.rotation[3] = (w ?? 0) / length;
    row?.turn();
  }

  setScale(scale: number): void {
    this.#handle.change();
    checkNumber("scale", scale, 0);
    this.#player.settings.scale = scale;
    this.#player.row?.apply();
  }

  /** Changes some of the effect's `params`, for this emitter alone. */
  setParams(params: ParamValues): void {
    this.#handle.change();
    const { effect, settings, row } = this.#player;
    writeParams(effect.checked.params, params, settings.params);
    row?.apply();
  }

  /** Gives birth at once, where the emitter now is, in a layer given by name or index. */
  burst(count: number, layer: string | number = 0): void {
    const scene = this.#handle.change();
    checkWhole("burst count", count, MOST_PARTICLES);
    const index = this.#layerIndex(layer);
    if (count === 0) return;
    (this.#player.row ?? scene.admit(this.#player)).burst(index, count);
    scene.collectEvents();
    scene.settle(this.#player);
    const failure = scene.kernel.takeFailure();
    if (failure) throw failure;
  }

  /** Begins the births again from the start of the effect, unless they are still under way. */
  start(): void {
    const scene = this.#handle.change();
    const player = this.#player;
    if (player.row?.isEmitting) return;
    if (player.row) return player.row.start();
    scene.admit(player);
    scene.replay(player, 0, "prewarm");
  }

  /** Ends the births, and lets the living particles finish. */
  stop(): void {
    this.#handle.change();
    this.#player.row?.stop();
  }

  /** Ends the births, and removes the living particles without death events. */
  kill(): void {
    this.#handle.change().kill(this.#player);
  }

  /** Freezes its clock and its particles, which are still drawn. */
  pause(): void {
    this.#setPaused(true);
  }

  resume(): void {
    this.#setPaused(false);
  }

  /** Replays from 0 to this time where the emitter now is. Sub-emitters run; particle listeners do not. */
  seek(seconds: number): void {
    const scene = this.#handle.change();
    checkNumber("seek", seconds, 0, LONGEST_SPAN);
    if (scene.isTooMuchWork(this.#player.effect, seconds)) throw new RangeError(`seek: ${TOO_MUCH_WORK}`);
    (this.#player.row ?? scene.admit(this.#player)).forget();
    scene.replay(this.#player, seconds, "seek");
  }

  /** Listeners run at the end of an update, and may call anything. Returns a function that unsubscribes. */
  on(name: "complete", listener: () => void): () => void;
  on(name: ParticleEventName, listener: (event: ParticleEvent) => void): () => void;
  on(name: EventName, listener: (event: ParticleEvent) => void): () => void {
    this.#handle.open();
    const names = ["complete", ...PARTICLE_EVENTS];
    if (!names.includes(name))
      throw new TypeError(`on: unknown event "${name}". ${suggestion(String(name), names)}`);
    if (typeof listener !== "function") refuse("listener", "a function", listener);
    const player = this.#player;
    const tellKernel = (): void => {
      player.settings.listening = player.listeners.kinds;
      player.row?.apply();
    };
    const unsubscribe = player.listeners.add(name, listener);
    tellKernel();
    return () => {
      unsubscribe();
      tellKernel();
    };
  }

  /** A copy of the particles of one layer, given by name or index, after the last step. */
  read<Attribute extends string = never>(layer: string | number = 0): Particles<Attribute> {
    const { inspector } = this.#handle.open();
    const index = this.#layerIndex(layer);
    const particles = this.#player.row
      ? inspector.read(this.#player.row, index)
      : emptyParticles(0, Object.keys(this.#player.effect.checked.layers[index].attributes));
    return particles as unknown as Particles<Attribute>;
  }

  /** The box, in world coordinates, that holds each particle and half its size around it; null if there are none. */
  bounds(): Bounds | null {
    const { inspector } = this.#handle.open();
    return this.#player.row?.count ? inspector.bounds(this.#player.row) : null;
  }

  /** @internal Has the world call this at the start of its updates, until it returns false. */
  beforeEachUpdate(guide: () => boolean): void {
    this.#handle.open().guides.push(guide);
  }

  #setPosition(position: VectorLike, atOnce: boolean): void {
    this.#handle.change();
    checkVector("position", position);
    const { settings, row } = this.#player;
    settings.position[0] = position.x ?? 0;
    settings.position[1] = position.y ?? 0;
    settings.position[2] = position.z ?? 0;
    row?.move(atOnce);
  }

  #setPaused(isPaused: boolean): void {
    const scene = this.#handle.change();
    const { settings, row } = this.#player;
    if (settings.isPaused === isPaused) return;
    settings.isPaused = isPaused;
    row?.pauseOrResume();
    scene.notePause(this.#player);
  }

  #layerIndex(layer: string | number): number {
    const index = findLayer(this.#player.effect.checked.layers, layer);
    if (typeof index === "string") throw new RangeError(`layer: ${index}`);
    return index;
  }
}

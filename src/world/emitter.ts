import {
  FASTEST_TIME,
  LARGEST_NUMBER,
  LARGEST_RATE_SCALE,
  LONGEST_SPAN,
  MOST_PARTICLES,
} from "../format/limits.js";
import { findLayer } from "../format/links.js";
import type { CheckedEffect } from "../format/read.js";
import { suggestion } from "../format/wording.js";
import {
  checkFlag,
  checkKeys,
  checkNumber,
  checkRotation,
  checkVector,
  checkWhole,
  refuse,
  seedFrom,
} from "./arguments.js";
import type { RotationLike, VectorLike } from "./arguments.js";
import { readColor, type ColorLike } from "./colors.js";
import { writeParams, type ParamValues } from "./params.js";
import { MOVE_OPTIONS, PLAY_OPTIONS, type MoveOptions, type PlayOptions } from "./play-options.js";
import type { CompiledEffect } from "./runtime/compiled.js";
import type { RuntimeHandle } from "./runtime/handle.js";
import { boundsOf, emptyParticles, readParticles, type Bounds, type Particles } from "./runtime/inspector.js";
import { Listeners, PARTICLE_EVENTS } from "./runtime/listeners.js";
import type { EventName, ParticleEvent, ParticleEventName } from "./runtime/listeners.js";
import { TOO_MUCH_WORK } from "./runtime/replay-work.js";
import type { Row } from "./runtime/row.js";
import { isUnloaded, type Guide, type Player } from "./runtime/runtime.js";
import { Settings } from "./runtime/settings.js";
import type { Source } from "./runtime/sources.js";
import type { PosedMesh } from "./surface.js";

const NOTHING = {};

/** One playing of an effect. */
export class Emitter {
  /** @internal Called by `stop` and `kill`. */
  onEnd: (() => void) | undefined;
  readonly #handle: RuntimeHandle;
  readonly #player: Player;
  #tint: ColorLike = "#ffffff";
  /** Weak, so that what it no longer follows can be garbage collected. */
  #guide: WeakRef<Guide> | undefined;
  #isPending = true;

  /** @internal It is pending until its first `start`. */
  constructor(
    handle: RuntimeHandle,
    effect: CompiledEffect,
    sources: readonly Source[],
    options: PlayOptions,
    nextSeed: () => number,
  ) {
    checkKeys("play options", options, PLAY_OPTIONS);
    const {
      position = NOTHING,
      rotation = NOTHING,
      scale = 1,
      params = NOTHING,
      seed,
      cullDistance = Infinity,
      tint = this.#tint,
    } = options;
    const { timeScale = 1, alpha = 1, visible = true, rateScale = 1, worldBehaviors = true } = options;
    const settings = new Settings();
    const lineages = sources.map((source) => handle.open().sources.lineageOf(source));
    this.#handle = handle;
    this.#player = { effect, lineages, settings, listeners: new Listeners(), row: undefined };
    for (const { initial } of this.#effect.params) settings.params.push(...initial);
    this.#setPosition(position, true);
    this.setRotation(rotation);
    this.setScale(scale);
    this.setParams(params);
    this.timeScale = timeScale;
    this.alpha = alpha;
    this.tint = tint;
    this.visible = visible;
    this.rateScale = rateScale;
    this.worldBehaviors = worldBehaviors;
    if (cullDistance !== Infinity) checkNumber("cullDistance", cullDistance, 0);
    settings.cullDistance = cullDistance;
    settings.seed = seed === undefined ? nextSeed() : seedFrom("seed", seed);
  }

  /** Its own speed of time, which multiplies the world's. */
  get timeScale(): number {
    return this.#player.settings.timeScale;
  }

  set timeScale(timeScale: number) {
    const runtime = this.#handle.change();
    checkNumber("timeScale", timeScale, 0, FASTEST_TIME);
    const { settings, row } = this.#player;
    if (settings.timeScale === timeScale) return;
    if (settings.isFrozen) this.#catchUp();
    settings.timeScale = timeScale;
    row?.retime();
    runtime.noteFrozen(this.#player);
  }

  /** Multiplies the alpha of its particles, trails and lights, the living too. It is kept within 0 and 1. */
  get alpha(): number {
    return this.#player.settings.alpha;
  }

  set alpha(alpha: number) {
    this.#handle.change();
    checkNumber("alpha", alpha, -LARGEST_NUMBER);
    this.#player.settings.alpha = Math.min(Math.max(alpha, 0), 1);
    this.#player.row?.apply();
  }

  /** Multiplies their colour. A `Color` is read when it is assigned. */
  get tint(): ColorLike {
    return this.#tint;
  }

  set tint(tint: ColorLike) {
    this.#handle.change();
    readColor("tint", tint, this.#player.settings.tint, 0);
    this.#tint = tint;
    this.#player.row?.apply();
  }

  /** With `false`, nothing of it is drawn and it casts no light, but it plays on. */
  get visible(): boolean {
    return this.#player.settings.isVisible;
  }

  set visible(visible: boolean) {
    this.#handle.change();
    checkFlag("visible", visible);
    this.#player.settings.isVisible = visible;
    this.#player.row?.apply();
  }

  /** Multiplies the effect's rates, bursts and births by distance. */
  get rateScale(): number {
    return this.#player.settings.rateScale;
  }

  set rateScale(rateScale: number) {
    const runtime = this.#handle.change();
    checkNumber("rateScale", rateScale, 0, LARGEST_RATE_SCALE);
    this.#player.settings.rateScale = rateScale;
    this.#player.row?.apply();
    runtime.noteChange(this.#player);
  }

  /** With `false`, the world's behaviours leave it alone. */
  get worldBehaviors(): boolean {
    return this.#player.settings.isExposed;
  }

  set worldBehaviors(worldBehaviors: boolean) {
    const runtime = this.#handle.change();
    checkFlag("worldBehaviors", worldBehaviors);
    this.#player.settings.isExposed = worldBehaviors;
    this.#player.row?.apply();
    runtime.noteChange(this.#player);
  }

  /** Live particles, in all layers. */
  get count(): number {
    return this.#refreshedRow()?.count ?? 0;
  }

  /** Particles that collectors have taken. */
  get collected(): number {
    return this.#refreshedRow()?.collected ?? this.#player.settings.collected;
  }

  /** True once it can emit no more and its last particle and trail are gone. `start`, `burst` and `seek` revive it. */
  get finished(): boolean {
    return this.#player.row === undefined && !this.#isPending;
  }

  /**
   * Travels there during the next update, with that update's births spread along the path. Before its first update,
   * and while no time passes for it, it is there at once.
   */
  moveTo(position: VectorLike, options?: MoveOptions): void {
    if (options !== undefined) checkKeys("moveTo options", options, MOVE_OPTIONS);
    const velocity = options?.velocity;
    if (velocity !== undefined) checkVector("velocity", velocity);
    this.#setPosition(position, false);
    if (velocity === undefined) return;
    const { settings, row } = this.#player;
    settings.velocity.x = velocity.x ?? 0;
    settings.velocity.y = velocity.y ?? 0;
    settings.velocity.z = velocity.z ?? 0;
    settings.velocityGivenAt = this.#handle.open().updates;
    row?.applyVelocity();
  }

  /** Is there at once, and leaves the path empty. */
  teleport(position: VectorLike): void {
    this.#setPosition(position, true);
    this.#player.settings.velocityGivenAt = -1;
  }

  /** Turns during the next update, to Euler degrees in XYZ order or to a quaternion. */
  setRotation(rotation: RotationLike): void {
    const runtime = this.#handle.change();
    checkRotation("rotation", rotation);
    const own = this.#player.settings.rotation;
    const { x = 0, y = 0, z = 0, w } = rotation;
    const length = w === undefined ? 1 : Math.sqrt(x * x + y * y + z * z + w * w);
    const isSame = own.x === x / length && own.y === y / length && own.z === z / length;
    if (isSame && own.w === (w ?? 0) / length && own.isQuaternion === (w !== undefined)) return;
    own.isQuaternion = w !== undefined;
    own.x = x / length;
    own.y = y / length;
    own.z = z / length;
    own.w = (w ?? 0) / length;
    this.#player.row?.rotate();
    runtime.noteChange(this.#player);
  }

  /**
   * Scales positions, speeds, forces and sizes. Of a vector, a missing component is 1 and a negative one mirrors;
   * unequal lengths stretch the birth shape, and all else takes their mean.
   */
  setScale(scale: number | VectorLike): void {
    const runtime = this.#handle.change();
    const { settings, row } = this.#player;
    if (typeof scale === "object" && scale !== null) {
      checkVector("scale", scale);
      settings.setScale(scale.x ?? 1, scale.y ?? 1, scale.z ?? 1, this.#effect.dimensions);
    } else {
      checkNumber("scale", scale, -LARGEST_NUMBER);
      settings.setScale(scale, scale, scale, this.#effect.dimensions);
    }
    row?.apply();
    runtime.noteChange(this.#player);
  }

  /** Changes some of the effect's `params`, for this emitter alone. */
  setParams(params: ParamValues): void {
    const runtime = this.#handle.change();
    writeParams(this.#effect.params, params, this.#player.settings.params);
    this.#player.row?.applyParams();
    runtime.noteChange(this.#player);
  }

  /** Gives birth at once, where the emitter now is, in a layer given by name or index. */
  burst(count: number, layer: string | number = 0): void {
    const runtime = this.#handle.change();
    checkWhole("burst count", count, MOST_PARTICLES);
    const index = this.#layerIndex(layer);
    if (count === 0) return;
    this.#prepareBirths();
    (this.#refreshedRow() ?? runtime.admit(this.#player)).burst(index, count);
    runtime.collectEvents();
    runtime.finishIfDone(this.#player);
    const failure = runtime.kernel.takeFailure();
    if (failure) throw failure;
  }

  /** Begins the births again from the start of the effect, unless they are still under way. It leaves no path to where it starts. */
  start(): void {
    const runtime = this.#handle.change();
    const player = this.#player;
    runtime.sleep.wake(player);
    if (player.row?.isEmitting) return;
    this.#isPending = false;
    this.#catchUp(true);
    const row = this.#refreshedRow();
    if (row) return row.start();
    runtime.admit(player);
    runtime.replay(player, 0, "prewarm");
  }

  /** Ends the births, and lets the living particles finish. Those that live for ever fade out. */
  stop(): void {
    const runtime = this.#handle.cleanUp();
    this.#isPending = false;
    this.onEnd?.();
    runtime?.sleep.wake(this.#player);
    if (runtime) this.#player.row?.stop();
  }

  /** Ends the births, and removes the living particles without death events. */
  kill(): void {
    this.#isPending = false;
    this.onEnd?.();
    this.#handle.cleanUp()?.kill(this.#player);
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
    const runtime = this.#handle.change();
    checkNumber("seek", seconds, 0, LONGEST_SPAN);
    if (runtime.isTooMuchWork(this.#effect, seconds)) throw new RangeError(`seek: ${TOO_MUCH_WORK}`);
    this.#isPending = false;
    this.#prepareBirths();
    const { settings, row } = this.#player;
    if (!row) runtime.admit(this.#player);
    settings.collected = settings.births.length = 0;
    runtime.replay(this.#player, seconds, "seek");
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
    const row = this.#refreshedRow();
    const index = this.#layerIndex(layer);
    const particles = row
      ? readParticles(row, index)
      : emptyParticles(0, Object.keys(this.#effect.layers[index].attributes));
    return particles as unknown as Particles<Attribute>;
  }

  /** The box, in world coordinates, around all that is drawn of it; null without particles or trails. */
  bounds(): Bounds | null {
    const row = this.#refreshedRow();
    return row ? boundsOf(row) : null;
  }

  /** @internal Has the world call this at the start of its updates, until it returns false, and again from each start. */
  beforeEachUpdate(guide: Guide): void {
    this.#handle.open().guides.add(guide);
    this.#guide = new WeakRef(guide);
  }

  /** @internal Has its mesh shapes follow a mesh. Returns a function that detaches it. */
  emitFrom(mesh: PosedMesh): () => void {
    const runtime = this.#handle.change();
    const player = this.#player;
    if (!this.#effect.layers.some(({ shape }) => shape.type === "mesh"))
      throw new TypeError(
        "emitFrom: the effect has no mesh shape. Give a layer `shape: shapeOf(mesh.geometry)`.",
      );
    runtime.surfaces.set(player, mesh);
    return () => {
      if (player.settings.surface === mesh) this.#handle.cleanUp()?.surfaces.set(player, undefined);
    };
  }

  /** @internal Multiplies its scale by that of what it follows. True if that has mirrored it. */
  carryScale(scale: Readonly<Record<"x" | "y" | "z", number>>): boolean {
    const { settings, row } = this.#player;
    const old = settings.carriedScale;
    if (old.x === scale.x && old.y === scale.y && old.z === scale.z) return false;
    const isFlipped = old.x * scale.x < 0;
    old.x = scale.x;
    old.y = scale.y;
    old.z = scale.z;
    settings.rescale(this.#effect.dimensions);
    row?.apply();
    this.#handle.change().noteChange(this.#player);
    return isFlipped;
  }

  /** @internal A pending emitter with the same effect and properties. */
  twin(seed: number | undefined, nextSeed: () => number): Emitter {
    const { effect, lineages, settings } = this.#player;
    const sources = lineages.map(({ source }) => source);
    const { timeScale, alpha, visible, rateScale, worldBehaviors, tint } = this;
    const { cullDistance, ownScale: scale } = settings;
    const options = { seed, scale, cullDistance, timeScale, alpha, tint, visible, rateScale, worldBehaviors };
    const twin = new Emitter(this.#handle, effect, sources, options, nextSeed);
    twin.#player.settings.params = [...settings.params];
    return twin;
  }

  /** @internal Whether it has yet to be started, stopped or killed. */
  get isPending(): boolean {
    return this.#isPending;
  }

  /** @internal Whether no time passes for it. */
  get isFrozen(): boolean {
    return this.#player.settings.isFrozen;
  }

  /** @internal Gives every param the effect's own value. */
  resetParams(): void {
    this.#player.settings.params = this.#effect.params.flatMap(({ initial }) => initial);
    this.setParams(NOTHING);
  }

  /** @internal Whether it can play no more. */
  get isUnloaded(): boolean {
    return !this.#handle.runtime || isUnloaded(this.#player);
  }

  /** @internal Whether its effect gives birth and then ends by itself. */
  get isOneShot(): boolean {
    return this.#player.effect.lifetime.isOneShot;
  }

  /** @internal Of its row in the kernel, or 0. */
  get address(): number {
    return this.#player.row?.address ?? 0;
  }

  get #effect(): CheckedEffect {
    return this.#player.effect.checked;
  }

  #refreshedRow(): Row | undefined {
    if (this.#isPending) this.#catchUp();
    this.#handle.open().refresh(this.#player);
    return this.#player.row;
  }

  /** Before it starts or resumes: what it follows may have moved since the last update. */
  #catchUp(isStarting = false): void {
    const guide = this.#guide?.deref();
    if (guide?.(isStarting) && isStarting) this.#handle.open().guides.add(guide);
  }

  /** Before births outside an update. */
  #prepareBirths(): void {
    const { sleep, surfaces } = this.#handle.open();
    this.#catchUp(true);
    sleep.wake(this.#player);
    if (this.#player.settings.surface) surfaces.catchUp(this.#player);
  }

  #setPosition(position: VectorLike, atOnce: boolean): void {
    const runtime = this.#handle.change();
    const { origin } = runtime;
    checkVector("position", position);
    const { settings, row } = this.#player;
    settings.position.x = (position.x ?? 0) - origin.x;
    settings.position.y = (position.y ?? 0) - origin.y;
    settings.position.z = (position.z ?? 0) - origin.z;
    row?.move(atOnce);
    runtime.noteChange(this.#player);
  }

  #setPaused(isPaused: boolean): void {
    const runtime = isPaused ? this.#handle.cleanUp() : this.#handle.change();
    const { settings, row } = this.#player;
    if (!runtime || settings.isPaused === isPaused) return;
    if (!isPaused) this.#catchUp();
    settings.isPaused = isPaused;
    row?.retime();
    runtime.noteFrozen(this.#player);
  }

  #layerIndex(layer: string | number): number {
    const index = findLayer(this.#effect.layers, layer);
    if (typeof index === "string") throw new RangeError(`layer: ${index}`);
    return index;
  }
}

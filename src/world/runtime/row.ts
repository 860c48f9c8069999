import { paramsOffset, streamOffset } from "../../compiler/emitter-layout.js";
import { MOST_REPLAY_WORK } from "../../format/limits.js";
import { Emitter, Stream, System, World, type Exports } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { Settings } from "./settings.js";
import type { EffectSystem } from "./system.js";

export type Origin = Readonly<Record<"x" | "y" | "z", number>>;

/** An emitter in the kernel's memory, from when it is played or revived until it finishes. It follows the settings. */
export class Row {
  readonly system: EffectSystem;
  readonly address: number;
  readonly #memory: Memory;
  readonly #exports: Exports;
  readonly #settings: Settings;
  readonly #origin: Origin;
  /** The world's time when the row was made. */
  readonly #madeAt: number;

  constructor(system: EffectSystem, settings: Settings, origin: Origin) {
    const { memory, exports } = system.kernel;
    const row = (this.address =
      exports.addEmitter(system.address) || system.kernel.refuse("another emitter"));
    this.system = system;
    this.#memory = memory;
    this.#exports = exports;
    this.#settings = settings;
    this.#origin = origin;
    this.#madeAt = this.#worldTime;
    memory.setInt(row + Emitter.seed, settings.seed);
    memory.setDouble(row + Emitter.collected, settings.collected);
    for (let layer = 0; layer < settings.births.length; layer++)
      memory.setInt(row + streamOffset(layer) + Stream.births, settings.births[layer]);
    this.retime();
    this.apply();
    this.applyParams();
    this.rotate();
    this.move(true);
  }

  get count(): number {
    return this.#memory.int(this.address + Emitter.count);
  }

  get collected(): number {
    return this.#memory.double(this.address + Emitter.collected);
  }

  get isEmitting(): boolean {
    return this.#memory.flag(this.address + Emitter.isEmitting);
  }

  countIn(layer: number): number {
    return this.#memory.int(this.address + streamOffset(layer) + Stream.count);
  }

  /** Takes all the settings that act at once. */
  apply(): void {
    const { scale, tint, alpha, rateScale, listening, isVisible, isExposed } = this.#settings;
    const { f32, f64, i32, u8 } = this.#memory;
    const row = this.address;
    const mirror = (row + Emitter.mirror) >> 2;
    const stretch = (row + Emitter.stretch) >> 2;
    const color = (row + Emitter.tint) >> 2;
    f32[(row + Emitter.scale) >> 2] = scale.mean;
    f32[mirror] = scale.x < 0 ? -1 : 1;
    f32[mirror + 1] = scale.y < 0 ? -1 : 1;
    f32[mirror + 2] = scale.z < 0 ? -1 : 1;
    f32[stretch] = scale.mean === 0 ? 1 : Math.abs(scale.x) / scale.mean;
    f32[stretch + 1] = scale.mean === 0 ? 1 : Math.abs(scale.y) / scale.mean;
    f32[stretch + 2] = scale.mean === 0 ? 1 : Math.abs(scale.z) / scale.mean;
    for (let channel = 0; channel < 4; channel++)
      f32[color + channel] = channel < 3 ? tint[channel] : tint[3] * alpha;
    f64[(row + Emitter.rateScale) >> 3] = rateScale;
    i32[(row + Emitter.listening) >> 2] = listening;
    i32[(row + Emitter.exposure) >> 2] = isExposed ? -1 : 0;
    u8[row + Emitter.isVisible] = Number(isVisible);
    this.#declareNeeds();
  }

  applyParams(): void {
    const { params } = this.#settings;
    const first = (this.address + paramsOffset(this.system.effect.checked)) >> 2;
    for (let index = 0; index < params.length; index++) this.#memory.f32[first + index] = params[index];
  }

  /** Takes the pause and the time scale. */
  retime(): void {
    this.#exports.setTimeScale(this.address, this.#settings.isPaused ? 0 : this.#settings.timeScale);
    this.#declareNeeds();
  }

  /** Takes the position. A frozen emitter has no steps in which to travel. */
  move(atOnce: boolean): void {
    const { position, isFrozen } = this.#settings;
    const { f32, i32 } = this.#memory;
    const target = (this.address + Emitter.targetPosition) >> 2;
    f32[target] = position.x + this.#origin.x;
    f32[target + 1] = position.y + this.#origin.y;
    f32[target + 2] = position.z + this.#origin.z;
    if (!atOnce && !isFrozen) return this.#exports.depart(this.address);
    this.#exports.arrive(this.address);
    i32[(this.address + Emitter.strip) >> 2]++;
  }

  /** Takes the rotation. One that is set before the first step is where the emitter starts. */
  rotate(): void {
    const { rotation, isFrozen } = this.#settings;
    const { f32 } = this.#memory;
    const row = this.address;
    const target = (row + Emitter.targetRotation) >> 2;
    f32[target] = rotation.x;
    f32[target + 1] = rotation.y;
    f32[target + 2] = rotation.z;
    f32[target + 3] = rotation.w;
    if (!rotation.isQuaternion) this.#exports.aim(row);
    this.#declareNeeds();
    if (!isFrozen && this.#worldTime > this.#madeAt) return this.#exports.depart(row);
    this.#memory.copy(row + Emitter.rotation, row + Emitter.targetRotation, 16);
    this.#memory.copy(row + Emitter.previousRotation, row + Emitter.targetRotation, 16);
  }

  start(): void {
    this.#exports.restart(this.address, 0);
  }

  stop(): void {
    this.#memory.setFlag(this.address + Emitter.isEmitting, false);
    this.#exports.wake(this.address);
  }

  removeParticles(): void {
    this.#exports.kill(this.address);
  }

  burst(layer: number, count: number): void {
    this.#exports.burst(this.address, layer, count);
  }

  /** Starts afresh, and plays the effect's prewarm and then `seconds` while the world stands still. False if it gave up. */
  replay(seconds: number): boolean {
    return this.#exports.replay(this.address, this.system.effect.prewarm, seconds, MOST_REPLAY_WORK) !== 0;
  }

  /** Resets its birth numbers and its count of collected particles. */
  forget(): void {
    this.#exports.forget(this.address);
  }

  /** Hands back to the settings what outlives the row. */
  free(): void {
    this.#settings.collected = this.collected;
    for (let layer = 0; layer < this.system.pools.length; layer++) {
      this.#settings.births[layer] = this.#memory.int(this.address + streamOffset(layer) + Stream.births);
    }
    this.#exports.removeEmitter(this.address);
  }

  get #worldTime(): number {
    return this.#memory.f64[(this.system.kernel.world + World.time) >> 3];
  }

  /** The kernel links for them at its next step, and takes back those that no emitter has any more. */
  #declareNeeds(): void {
    const { i32 } = this.#memory;
    i32[(this.system.address + System.needs) >> 2] |= i32[(this.address + Emitter.needs) >> 2] =
      this.#settings.needs;
  }
}

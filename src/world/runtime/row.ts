import { paramsOffset, streamOffset } from "../../compiler/emitter-layout.js";
import { MOST_REPLAY_WORK } from "../../format/limits.js";
import { Emitter, Stream, System, type Exports } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import { diameterOf } from "./inspector.js";
import { Replay } from "./replay.js";
import type { Settings } from "./settings.js";
import type { EffectSystem } from "./system.js";

export type Origin = Readonly<Record<"x" | "y" | "z", number>>;

/** An emitter in the kernel's memory, from when it is played or revived until it finishes. It follows the settings. */
export class Row {
  readonly system: EffectSystem;
  readonly address: number;
  /** The replay that all its particles come from, while other settings would have it made again. */
  replayed: Replay | undefined;
  /** Calls of `burst` since its last replay. */
  bursts = 0;
  readonly #memory: Memory;
  readonly #exports: Exports;
  readonly #settings: Settings;
  readonly #origin: Origin;

  constructor(system: EffectSystem, settings: Settings, origin: Origin) {
    const { memory, exports } = system.kernel;
    const row = (this.address =
      exports.addEmitter(system.address) || system.kernel.refuse("another emitter"));
    this.system = system;
    this.#memory = memory;
    this.#exports = exports;
    this.#settings = settings;
    this.#origin = origin;
    memory.setInt(row + Emitter.seed, settings.seed);
    this.#applyCounts();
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

  /** Whether no time has passed for it since it was played or started. */
  get isFresh(): boolean {
    return this.#memory.flag(this.address + Emitter.isFresh);
  }

  /** Whether trails of its dead particles are left. */
  get isDraining(): boolean {
    return this.#memory.int(this.address + Emitter.drains) !== 0;
  }

  /** Whether its settings have changed too much since its replay. */
  get isReplayStale(): boolean {
    return this.replayed !== undefined && !this.isAsIn(this.replayed);
  }

  /** Whether it was stopped with particles that live for ever. */
  get isFading(): boolean {
    return this.#memory.double(this.address + Emitter.fadeEnd) > 0;
  }

  /** The seconds of its own since its births began, as of its last step. */
  get age(): number {
    return (
      this.#memory.double(this.address + Emitter.clock) - this.#memory.double(this.address + Emitter.runStart)
    );
  }

  /** The settings that its particles depend on, as they are now. */
  snapshot(): Replay {
    return new Replay(0, 0, this.#settings, this.#quaternion, 0);
  }

  isAsIn(replay: Replay): boolean {
    return replay.holdsFor(this.#settings, this.#quaternion);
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
    u8[row + Emitter.isVisible] = Number(isVisible && this.#settings.restraint !== "unseen");
    this.#declareNeeds();
  }

  applyParams(): void {
    const { params } = this.#settings;
    const first = (this.address + paramsOffset(this.system.effect.checked)) >> 2;
    const { f32 } = this.#memory;
    let isChanged = false;
    for (let index = 0; index < params.length; index++) {
      isChanged ||= f32[first + index] !== Math.fround(params[index]);
      f32[first + index] = params[index];
    }
    if (isChanged && this.#memory.int(this.system.address + System.travellingBytes))
      this.#exports.depart(this.address);
  }

  /** Takes the pause and the time scale. */
  retime(): void {
    const { isPaused, isAsleep, restraint, timeScale } = this.#settings;
    this.#exports.setTimeScale(this.address, isPaused || isAsleep || restraint === "still" ? 0 : timeScale);
    this.#declareNeeds();
  }

  /** Takes the position, which ends a velocity that was given before the last update. */
  move(atOnce: boolean): void {
    const { position } = this.#settings;
    const { f32, i32, u8 } = this.#memory;
    const row = this.address;
    const target = (row + Emitter.targetPosition) >> 2;
    const x = Math.fround(position.x + this.#origin.x);
    const y = Math.fround(position.y + this.#origin.y);
    const z = Math.fround(position.z + this.#origin.z);
    f32[(row + Emitter.givenFor) >> 2] = 0;
    if (!atOnce && x === f32[target] && y === f32[target + 1] && z === f32[target + 2]) return;
    f32[target] = x;
    f32[target + 1] = y;
    f32[target + 2] = z;
    if (!atOnce) return this.#exports.depart(row);
    if (this.replayed) this.replayed.hasJumped = true;
    this.#exports.arrive(row);
    u8[row + Emitter.isVelocityGiven] = 0;
    i32[(row + Emitter.strip) >> 2]++;
  }

  applyVelocity(): void {
    const { velocity } = this.#settings;
    const { f32, u8 } = this.#memory;
    const given = (this.address + Emitter.givenVelocity) >> 2;
    f32[given] = velocity.x;
    f32[given + 1] = velocity.y;
    f32[given + 2] = velocity.z;
    u8[this.address + Emitter.isVelocityGiven] = 1;
    this.#exports.depart(this.address);
  }

  rotate(): void {
    const { rotation } = this.#settings;
    const { f32 } = this.#memory;
    const row = this.address;
    const target = (row + Emitter.targetRotation) >> 2;
    f32[target] = rotation.x;
    f32[target + 1] = rotation.y;
    f32[target + 2] = rotation.z;
    f32[target + 3] = rotation.w;
    if (!rotation.isQuaternion) this.#exports.aim(row);
    this.#declareNeeds();
    this.#exports.depart(row);
  }

  start(): void {
    this.replayed = undefined;
    this.#memory.setFlag(this.address + Emitter.isFresh, true);
    this.#exports.restart(this.address, 0);
  }

  stop(): void {
    this.#memory.setFlag(this.address + Emitter.isEmitting, false);
    this.#exports.fadeOut(this.address);
    this.#exports.wake(this.address);
  }

  removeParticles(): void {
    this.#exports.kill(this.address);
  }

  burst(layer: number, count: number): void {
    this.replayed = undefined;
    this.bursts++;
    this.#exports.burst(this.address, layer, count);
  }

  /** Starts afresh, and plays the effect's prewarm and then `seconds` while the world stands still. False if it gave up. */
  replay(seconds: number, repeats: number): boolean {
    const { prewarm, leavesProps } = this.system.effect;
    const isRepeatable = this.isFresh && prewarm + seconds > 0;
    this.replayed = undefined;
    this.bursts = 0;
    this.#applyCounts();
    if (!this.#exports.replay(this.address, prewarm, seconds, MOST_REPLAY_WORK)) return false;
    if (!isRepeatable) return true;
    const size = leavesProps ? 0 : diameterOf(this);
    this.replayed = new Replay(seconds, repeats, this.#settings, this.#quaternion, size);
    return true;
  }

  /** Plays on while the world stands still, as far as the limit on such work allows. */
  fastForward(seconds: number): void {
    this.replayed = undefined;
    this.#exports.fastForward(this.address, seconds, MOST_REPLAY_WORK);
  }

  /** Hands back to the settings what outlives the row. */
  free(): void {
    this.#settings.collected = this.collected;
    for (let layer = 0; layer < this.system.pools.length; layer++) {
      this.#settings.births[layer] = this.#memory.int(this.address + streamOffset(layer) + Stream.births);
    }
    this.#exports.removeEmitter(this.address);
  }

  get #quaternion(): Float32Array {
    return this.#memory.floats(this.address + Emitter.targetRotation, 4);
  }

  /** Takes the birth numbers and the count of collected particles that its run begins with. */
  #applyCounts(): void {
    const { collected, births } = this.#settings;
    this.#memory.setDouble(this.address + Emitter.collected, collected);
    for (let layer = 0; layer < this.system.pools.length; layer++)
      this.#memory.setInt(this.address + streamOffset(layer) + Stream.births, births[layer] ?? 0);
  }

  /** The kernel links for them at its next step, and takes back those that no emitter has any more. */
  #declareNeeds(): void {
    const { i32 } = this.#memory;
    i32[(this.system.address + System.needs) >> 2] |= i32[(this.address + Emitter.needs) >> 2] =
      this.#settings.needs;
  }
}

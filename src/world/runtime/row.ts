import { paramsOffset, streamOffset } from "../../compiler/emitter-layout.js";
import { DEATH_LISTENERS, LISTENERS, MOVED, PAUSED, ROTATED, SCALED } from "../../compiler/variant.js";
import { MOST_REPLAY_WORK } from "../../format/limits.js";
import { DEATH, Emitter, Stream, World } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { EffectSystem } from "./system.js";

/** What an emitter keeps when it has finished. */
export class Settings {
  seed = 0;
  /** x, y and z. */
  readonly position = new Float32Array(4);
  /** Euler degrees, or a unit quaternion. */
  readonly rotation = new Float32Array(4);
  isQuaternion = false;
  scale = 1;
  isPaused = false;
  /** The kinds of event that have listeners. */
  listening = 0;
  collected = 0;
  /** The numbers of all the params, in order. */
  params: number[] = [];
  /** By layer, so that a revived emitter does not repeat its particles. */
  births: number[] = [];

  get needs(): number {
    const { rotation } = this;
    const isRotated = rotation[0] !== 0 || rotation[1] !== 0 || rotation[2] !== 0;
    return (
      (isRotated ? ROTATED : 0) |
      (this.scale === 1 ? 0 : SCALED) |
      (this.isPaused ? PAUSED : 0) |
      (this.listening ? LISTENERS : 0) |
      (this.listening & DEATH ? DEATH_LISTENERS : 0)
    );
  }
}

/** Position and rotation, which lie side by side. */
const POSE_BYTES = 32;
/** One step to arrive, and one to come to rest. */
const STEPS_OF_A_MOVE = 2;

/** An emitter in the kernel's memory, from when it is played or revived until it finishes. */
export class Row {
  readonly system: EffectSystem;
  readonly address: number;
  readonly #memory: Memory;
  readonly #settings: Settings;
  /** The world's time when the row was made, and when it was paused. */
  readonly #madeAt: number;
  #pausedAt: number;

  constructor(system: EffectSystem, settings: Settings) {
    this.system = system;
    this.#settings = settings;
    const memory = (this.#memory = system.kernel.memory);
    system.require(settings.needs);
    const row = (this.address = system.addRow());
    this.#madeAt = this.#pausedAt = this.#worldTime;
    memory.setInt(row + Emitter.seed, settings.seed);
    memory.setDouble(row + Emitter.clockOffset, -this.#madeAt);
    memory.setDouble(row + Emitter.collected, settings.collected);
    settings.births.forEach((births, layer) =>
      memory.setInt(row + streamOffset(layer) + Stream.births, births),
    );
    this.apply();
    this.turn();
    this.move(true);
    if (settings.isPaused) system.suspend(row);
  }

  get count(): number {
    return this.#memory.int(this.address + Emitter.count);
  }

  get collected(): number {
    return this.#memory.double(this.address + Emitter.collected);
  }

  get isEmitting(): boolean {
    return this.#memory.flag(this.address + Emitter.emitting);
  }

  countIn(layer: number): number {
    return this.#memory.int(this.address + streamOffset(layer) + Stream.count);
  }

  /** Takes the params, the scale, the pause and the listeners from the settings. */
  apply(): void {
    const settings = this.#settings;
    this.system.require(settings.needs);
    this.#memory.setFloat(this.address + Emitter.scale, settings.scale);
    this.#memory.setFloat(this.address + Emitter.running, settings.isPaused ? 0 : 1);
    this.#memory.setFloat(
      this.address + Emitter.pausedClock,
      this.#pausedAt + this.#memory.double(this.address + Emitter.clockOffset),
    );
    this.#memory.setInt(this.address + Emitter.listening, settings.listening);
    this.#memory.f32.set(settings.params, (this.address + paramsOffset(this.system.effect.checked)) >> 2);
  }

  /** Takes the position from the settings. A paused emitter has no steps in which to travel. */
  move(atOnce: boolean): void {
    this.#memory.f32.set(this.#settings.position, (this.address + Emitter.targetPosition) >> 2);
    if (!atOnce && !this.#settings.isPaused) return this.#depart();
    this.#arrive();
    this.#breakRibbons();
  }

  /** Takes the rotation from the settings. One that is set before the first step is where the emitter starts. */
  turn(): void {
    const { rotation, isQuaternion, isPaused, needs } = this.#settings;
    const row = this.address;
    this.system.require(needs);
    if (isQuaternion) this.#memory.f32.set(rotation, (row + Emitter.targetRotation) >> 2);
    else this.system.kernel.exports.aim(row, rotation[0], rotation[1], rotation[2]);
    if (!isPaused && this.#worldTime > this.#madeAt) return this.#depart();
    this.#memory.copy(row + Emitter.rotation, row + Emitter.targetRotation, 16);
    this.#memory.copy(row + Emitter.previousRotation, row + Emitter.targetRotation, 16);
  }

  /** Follows a change of the settings' pause. */
  pauseOrResume(): void {
    if (this.#settings.isPaused) {
      this.#pausedAt = this.#worldTime;
      this.#arrive();
      this.system.suspend(this.address);
    } else {
      const field = this.address + Emitter.clockOffset;
      this.#memory.setDouble(field, this.#memory.double(field) - (this.#worldTime - this.#pausedAt));
      this.#wake();
    }
    this.apply();
  }

  start(isPrewarmed = false): void {
    this.#memory.setFlag(this.address + Emitter.isPrewarmed, isPrewarmed);
    const now = this.#settings.isPaused ? this.#pausedAt : this.#worldTime;
    this.#memory.setDouble(
      this.address + Emitter.runStart,
      now + this.#memory.double(this.address + Emitter.clockOffset),
    );
    this.#breakRibbons();
    this.system.kernel.exports.restart(this.system.address, this.address);
    this.#wake();
  }

  stop(): void {
    this.#memory.setFlag(this.address + Emitter.emitting, false);
    this.#wake();
  }

  removeParticles(): void {
    this.system.kernel.exports.kill(this.system.address, this.address);
  }

  /** At the pose that was last set, without disturbing the way there. */
  burst(layer: number, count: number): void {
    const memory = this.#memory;
    const row = this.address;
    const pose = memory.u8.slice(row + Emitter.position, row + Emitter.position + POSE_BYTES);
    memory.copy(row + Emitter.position, row + Emitter.targetPosition, POSE_BYTES);
    this.system.kernel.exports.burst(this.system.address, layer, row, count);
    memory.u8.set(pose, row + Emitter.position);
  }

  /** Starts afresh, and plays the effect's prewarm and then `seconds` while the world stands still. False if it gave up. */
  replay(seconds: number): boolean {
    const { exports, world } = this.system.kernel;
    const memory = this.#memory;
    const row = this.address;
    this.removeParticles();
    this.#pausedAt = this.#worldTime;
    memory.setDouble(row + Emitter.clockOffset, -this.#worldTime);
    this.#arrive();
    this.start(true);
    memory.setFloat(row + Emitter.running, 1);
    exports.isolate(this.system.address, 1);
    let work = MOST_REPLAY_WORK;
    for (const span of [this.system.effect.prewarm, seconds]) {
      memory.setDouble(world + World.requested, span);
      work = exports.replay(this.system.address, row, work);
    }
    exports.isolate(this.system.address, 0);
    this.apply();
    return work >= 0;
  }

  /** Makes the next particles the emitter's first. */
  forget(): void {
    this.#memory.setDouble(this.address + Emitter.collected, 0);
    for (const { index } of this.system.pools)
      this.#memory.setInt(this.address + streamOffset(index) + Stream.births, 0);
  }

  /** Hands back to the settings what outlives the row. */
  free(): void {
    this.#settings.collected = this.collected;
    this.#settings.births = this.system.pools.map(({ index }) =>
      this.#memory.int(this.address + streamOffset(index) + Stream.births),
    );
    this.system.removeRow(this.address);
  }

  get #worldTime(): number {
    return this.#memory.double(this.system.kernel.world + World.time);
  }

  #wake(): void {
    if (!this.#settings.isPaused) this.system.wake(this.address);
  }

  #breakRibbons(): void {
    this.#memory.setInt(this.address + Emitter.strip, this.#memory.int(this.address + Emitter.strip) + 1);
  }

  #depart(): void {
    this.system.require(MOVED);
    this.#memory.setInt(
      this.address + Emitter.arrival,
      this.#memory.int(this.system.kernel.world + World.updates) + 1,
    );
    this.#memory.setInt(this.address + Emitter.moving, STEPS_OF_A_MOVE);
    this.#wake();
  }

  #arrive(): void {
    const row = this.address;
    this.#memory.copy(row + Emitter.position, row + Emitter.targetPosition, POSE_BYTES);
    this.#memory.copy(row + Emitter.previousPosition, row + Emitter.targetPosition, POSE_BYTES);
    this.#memory.u8.fill(0, row + Emitter.velocity, row + Emitter.velocity + 16);
    this.#memory.setInt(row + Emitter.moving, 0);
  }
}

import type { BatchSource } from "../world/draw/batch.js";
import type { World } from "../world/world.js";
import type { Canvas } from "./canvas-size.js";
import { Loop } from "./loop.js";
import { MotionPreference } from "./motion-preference.js";
import { StillWorld } from "./still-world.js";
import { Visibility } from "./visibility.js";

/** What a scheduler needs of the renderer that it drives. */
export interface ScheduledRenderer {
  readonly settings: { readonly reducedMotion: "auto" | boolean };
  /** Whether it draws anything besides particles that changes by itself. */
  readonly isAnimated: boolean;
  /** The seconds for which its image goes on changing after the scene has stopped, as an afterimage does. */
  readonly linger: number;
  /** Draws the scheduler's `source`. */
  render(): void;
}

interface FrameListener {
  readonly call: (seconds: number) => void;
  readonly passive: boolean;
}

const isActive = ({ passive }: FrameListener): boolean => !passive;

/** Updates a world and has it drawn on each animation frame, while its canvas is visible and something changes. */
export class FrameScheduler {
  /** Marks the image as out of date, and asks for a frame. */
  readonly wake = (): void => {
    this.#isDirty = true;
    if (this.#still) this.#still.isStale = true;
    if (this.#visibility.isVisible) this.#loop.wake();
  };

  readonly #world: World;
  readonly #renderer: ScheduledRenderer;
  readonly #visibility: Visibility;
  readonly #motion = new MotionPreference(this.wake);
  readonly #loop = new Loop((seconds) => this.#step(seconds));
  /** Copied on write, so that a listener may add and remove listeners during the iteration. */
  #listeners: readonly FrameListener[] = [];
  #still: StillWorld | null = null;
  #isDirty = true;
  #isDisposed = false;
  /** Seconds since the scene last changed. */
  #idleTime = 0;
  #time = 0;
  /** The world's time at the last `syncTime`. */
  #worldTime = 0;

  constructor(canvas: Canvas, world: World, renderer: ScheduledRenderer) {
    this.#world = world;
    this.#renderer = renderer;
    this.#visibility = new Visibility(canvas, () =>
      this.#visibility.isVisible ? this.wake() : this.#loop.sleep(),
    );
    world.onWake = this.wake;
  }

  /** What to draw: the world, or under reduced motion its still. */
  get source(): BatchSource {
    return this.#still ?? this.#world;
  }

  get isFrozen(): boolean {
    return this.#still !== null;
  }

  get isStarted(): boolean {
    return this.#loop.isStarted;
  }

  get isDisposed(): boolean {
    return this.#isDisposed;
  }

  /** Gives the time for filters and objects: the world's, whoever updates it, less what has passed while frozen. */
  syncTime(): number {
    const { time } = this.#world;
    if (!this.#still) this.#time += time - this.#worldTime;
    this.#worldTime = time;
    return this.#time;
  }

  /** Calls a listener before each update. Unless it is passive, it keeps the loop awake. Returns its remover. */
  onFrame(call: (seconds: number) => void, passive: boolean): () => void {
    const listener = { call, passive };
    this.#listeners = [...this.#listeners, listener];
    this.wake();
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener);
    };
  }

  start(): void {
    this.#loop.isStarted = true;
    this.#followReducedMotion();
    this.wake();
  }

  stop(): void {
    this.#loop.isStarted = false;
    this.#loop.sleep();
    this.#setReduced(false);
  }

  /** May be called during a frame, from a listener or a renderer's hook. */
  dispose(): void {
    this.#isDisposed = true;
    this.#still = null;
    this.stop();
    this.#listeners = [];
    this.#visibility.dispose();
    this.#motion.dispose();
  }

  /** Returns whether another frame is needed. */
  #step(seconds: number): boolean {
    if (!this.#visibility.isVisible) return false;
    const isReduced = this.#followReducedMotion();
    const listeners = this.#listeners;
    for (let index = 0; index < listeners.length && !this.#isDisposed; index++) {
      listeners[index].call(isReduced ? 0 : seconds);
    }
    if (this.#isDisposed) return false;

    const wasMoving = this.#isMoving();
    this.#world.update(seconds);
    // One of the world's listeners may have disposed of the stage.
    if (this.#isDisposed) return false;
    this.#still?.refresh();
    const hasChanged = wasMoving || this.#isDirty;
    this.#idleTime = hasChanged ? 0 : this.#idleTime + seconds;
    this.#isDirty = false;
    if (hasChanged || !isReduced) this.#renderer.render();
    if (this.#isDisposed) return false;

    if (this.#isDirty || !this.#world.isIdle || this.#isMoving()) return true;
    if (!isReduced && this.#idleTime < this.#renderer.linger) return true;
    this.#world.noteRest();
    return false;
  }

  /** Returns whether motion is reduced. */
  #followReducedMotion(): boolean {
    const { reducedMotion } = this.#renderer.settings;
    const isReduced = reducedMotion === "auto" ? this.#motion.isReduced : reducedMotion;
    this.#setReduced(isReduced);
    return isReduced;
  }

  #setReduced(isReduced: boolean): void {
    this.syncTime();
    if (!isReduced) this.#still?.release();
    this.#still = isReduced ? (this.#still ?? new StillWorld(this.#world)) : null;
  }

  #isMoving(): boolean {
    if (this.#still) return false;
    return !this.#world.isIdle || this.#renderer.isAnimated || this.#listeners.some(isActive);
  }
}

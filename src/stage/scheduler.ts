import type { BatchSource, DrawView } from "../world/draw/batch.js";
import type { World } from "../world/world.js";
import type { Canvas } from "./canvas-size.js";
import { FrozenBatches } from "./frozen-batches.js";
import { Loop } from "./loop.js";
import { MotionPreference } from "./motion-preference.js";
import { Visibility } from "./visibility.js";

/** What a scheduler needs of the renderer that it drives. */
export interface ScheduledRenderer {
  readonly settings: { readonly reducedMotion: "auto" | boolean };
  /** Whether it draws anything besides particles that changes by itself. */
  readonly isAnimated: boolean;
  /** The seconds for which its image goes on changing after the scene has stopped, as an afterimage does. */
  readonly linger: number;
  /** The camera's current view matrix, for depth sorting. */
  viewMatrix(): DrawView["view"];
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
    if (this.#visibility.isVisible) this.#loop.wake();
  };

  readonly #world: World;
  readonly #renderer: ScheduledRenderer;
  readonly #visibility: Visibility;
  readonly #motion = new MotionPreference(this.wake);
  readonly #loop = new Loop((seconds) => this.#step(seconds));
  /** Copied on write, so that a listener may add and remove listeners during the iteration. */
  #listeners: readonly FrameListener[] = [];
  #frozen: FrozenBatches | null = null;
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

  /** What to draw: the world, or under reduced motion a frozen copy of its batches. */
  get source(): BatchSource {
    return this.#frozen ?? this.#world;
  }

  get isFrozen(): boolean {
    return this.#frozen !== null;
  }

  get isDisposed(): boolean {
    return this.#isDisposed;
  }

  /** Gives the time for filters and objects: the world's, whoever updates it, less what has passed while frozen. */
  syncTime(): number {
    const { time } = this.#world;
    if (!this.#frozen) this.#time += time - this.#worldTime;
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
    this.wake();
  }

  stop(): void {
    this.#loop.isStarted = false;
    this.#loop.sleep();
    this.#frozen = null;
  }

  /** May be called during a frame, from a listener or a renderer's hook. */
  dispose(): void {
    this.#isDisposed = true;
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

    const hasChanged = this.#isDirty || this.#isMoving();
    if (!this.#advance(seconds)) return false;
    const frozen = this.#frozen;
    const needsRender = !frozen || frozen.update(seconds, this.#advance) || hasChanged;
    if (this.#isDisposed) return false;
    this.#idleTime = hasChanged ? 0 : this.#idleTime + seconds;
    this.#isDirty = false;
    if (needsRender) this.#renderer.render();
    if (this.#isDisposed) return false;

    if (this.#isDirty || !this.#world.isIdle) return true;
    return frozen ? frozen.isPending : this.#isMoving() || this.#idleTime < this.#renderer.linger;
  }

  /** Freezes or releases the batches, and returns whether motion is reduced. */
  #followReducedMotion(): boolean {
    const hasRun = this.syncTime() > 0;
    const { reducedMotion } = this.#renderer.settings;
    const isReduced = reducedMotion === "auto" ? this.#motion.isReduced : reducedMotion;
    if (isReduced) this.#frozen ??= new FrozenBatches(this.#world, this.#viewMatrix, hasRun);
    else this.#frozen = null;
    return isReduced;
  }

  readonly #viewMatrix = (): DrawView["view"] => this.#renderer.viewMatrix();

  /** Returns false if one of the world's listeners has disposed of the stage. */
  readonly #advance = (seconds: number): boolean => {
    this.#world.update(seconds);
    return !this.#isDisposed;
  };

  #isMoving(): boolean {
    if (this.#frozen) return false;
    return !this.#world.isIdle || this.#renderer.isAnimated || this.#listeners.some(isActive);
  }
}

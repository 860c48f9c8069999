import type { World } from "../index.js";
import { TextureLibrary } from "../drawing/textures.js";
import type { Canvas } from "./canvas-size.js";
import { Compositor, type Scenery, type Shot } from "./compositor.js";
import { Lens } from "./lens.js";
import type { Point } from "./live.js";
import { Loop } from "./loop.js";
import { ObjectList } from "./objects.js";
import { Presence } from "./presence.js";
import type { ReadOptions, StageSettings } from "./stage-options.js";
import { Still } from "./still.js";
import { Surface, type SurfaceUser } from "./surface.js";

export interface FrameListener {
  readonly call: (seconds: number) => void;
  readonly passive: boolean;
}

const isActive = ({ passive }: FrameListener): boolean => !passive;

/** The inside of a stage: it decides when a frame is drawn, and of what. */
export class Director implements Scenery, SurfaceUser {
  readonly wake = (): void => {
    this.#isDirty = true;
    if (this.#presence.isSeen) this.#loop.wake();
  };

  readonly settings: StageSettings;
  readonly antialias: boolean;
  readonly lens = new Lens();
  readonly library = new TextureLibrary(this.wake);
  readonly objects = new ObjectList(this.wake);
  /** Replaced and never changed, so that a listener may add and remove while it is walked. */
  listeners: readonly FrameListener[] = [];
  isDisposed = false;
  readonly #world: World;
  readonly #surface: Surface;
  readonly #presence: Presence;
  readonly #loop = new Loop((seconds) => this.#step(seconds));
  readonly #shot: Shot;
  #compositor: Compositor | null = null;
  #still: Still | null = null;
  #isDirty = true;
  #isDrawing = false;
  #hasDrawn = false;
  /** Seconds since the scene last changed. */
  #quiet = 0;
  /** The world's, when it was last looked at. */
  #worldTime = 0;

  constructor(canvas: Canvas, world: World, { settings, antialias }: ReadOptions) {
    this.settings = settings;
    this.antialias = antialias;
    this.#world = world;
    this.#shot = { source: world, time: 0, cssHeight: 1, mayLinger: true };
    this.#surface = Surface.join(canvas, antialias, this);
    this.#presence = new Presence(canvas, () => (this.#presence.isSeen ? this.wake() : this.#loop.sleep()));
    world.onWake = this.wake;
  }

  start(): void {
    this.#loop.isStarted = true;
    this.wake();
  }

  stop(): void {
    this.#loop.isStarted = false;
    this.#loop.sleep();
    this.#still = null;
  }

  render(): void {
    if (this.#isDrawing) throw new Error("stage.render: the stage is in the middle of a frame.");
    this.#hasDrawn = true;
    const { size } = this.#surface;
    size.update();
    const { regl } = this.#surface;
    if (!regl || !size.visible) return;
    this.#aim();
    this.#keepTime();
    const shot = this.#shot;
    shot.source = this.#still ?? this.#world;
    shot.mayLinger = !this.#still;
    shot.cssHeight = size.height;
    this.#isDrawing = true;
    try {
      (this.#compositor ??= new Compositor(regl, this, shot.time)).draw(shot);
    } finally {
      this.#isDrawing = false;
      if (this.isDisposed) this.#free();
    }
  }

  toWorld(clientX: number, clientY: number): Point {
    const { size } = this.#surface;
    if (size.update()) this.wiped();
    this.#aim();
    return this.lens.unproject(...size.toClip(clientX, clientY));
  }

  lost(): void {
    const compositor = this.#compositor;
    this.#compositor = null;
    compositor?.destroy();
    this.objects.release();
  }

  wiped(): void {
    this.wake();
    if (this.#hasDrawn && !this.#isDrawing) this.render();
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.stop();
    // From a filter's or an object's hook, the frame is finished first.
    if (!this.#isDrawing) this.#free();
  }

  /** Brings the lens up to date, and gives its view matrix. */
  readonly #aim = (): Float64Array => {
    const { width, height } = this.#surface.size;
    this.lens.aim(this.settings.camera, width || 1, height || 1);
    return this.lens.view;
  };

  /** Filters and objects keep the world's time, whoever updates it, but for what passes behind a still. */
  #keepTime(): void {
    const { time } = this.#world;
    if (!this.#still) this.#shot.time += time - this.#worldTime;
    this.#worldTime = time;
  }

  #free(): void {
    this.listeners = [];
    this.#presence.dispose();
    try {
      this.lost();
    } finally {
      this.#surface.leave(this);
      this.library.clear();
      this.#world.dispose();
    }
  }

  /** Returns whether there is need of another frame. */
  #step(seconds: number): boolean {
    if (!this.#presence.isSeen) return false;
    this.#keepTime();
    const { reducedMotion } = this.settings;
    const isReduced = reducedMotion === "auto" ? this.#presence.prefersReducedMotion : reducedMotion;
    this.#still = isReduced ? (this.#still ?? new Still(this.#world, this.#aim, this.#shot.time > 0)) : null;
    const { listeners } = this;
    for (let index = 0; index < listeners.length && !this.isDisposed; index++) {
      listeners[index].call(isReduced ? 0 : seconds);
    }
    if (this.isDisposed) return false;

    const hasChanged = this.#isDirty || this.#isMoving();
    if (!this.#advance(seconds)) return false;
    const still = this.#still;
    const needsPicture = !still || still.follow(seconds, this.#advance) || hasChanged;
    if (this.isDisposed) return false;
    this.#quiet = hasChanged ? 0 : this.#quiet + seconds;
    this.#isDirty = false;
    if (needsPicture) this.render();
    if (this.isDisposed) return false;

    if (this.#isDirty || !this.#world.isIdle) return true;
    return still ? still.isPending : this.#isMoving() || this.#quiet < (this.#compositor?.chain.linger ?? 0);
  }

  /** One of the world's listeners may dispose of the stage. */
  readonly #advance = (seconds: number): boolean => {
    this.#world.update(seconds);
    return !this.isDisposed;
  };

  #isMoving(): boolean {
    return !this.#still && (!this.#world.isIdle || !this.objects.isStill || this.listeners.some(isActive));
  }
}

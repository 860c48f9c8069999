import type { Playable } from "../drawing/attachments.js";
import { TextureLibrary } from "../drawing/textures.js";
import { CameraMatrices } from "../stage/camera-matrices.js";
import { isElement } from "../stage/canvas-size.js";
import type { Point } from "../stage/live.js";
import { Refill } from "../stage/refill.js";
import { FrameScheduler, type ScheduledRenderer } from "../stage/scheduler.js";
import { ViewportFollower } from "../stage/viewport.js";
import type { World } from "../world/world.js";
import { Compositor, type FrameInput, type StageScene } from "./compositor.js";
import { ObjectList } from "./objects.js";
import type { ReadOptions, StageSettings } from "./stage-options.js";
import type { ContextHold } from "./contexts.js";
import { Surface, type Device, type SurfaceUser } from "./surface.js";

/** Draws a stage with regl when its scheduler asks, and rebuilds the GL resources after a lost context. */
export class StageRenderer implements StageScene, SurfaceUser, ScheduledRenderer {
  readonly wake = (): void => this.scheduler.wake();

  readonly scheduler: FrameScheduler;
  readonly settings: StageSettings;
  readonly antialias: boolean;
  readonly matrices = new CameraMatrices();
  readonly library = new TextureLibrary(this.wake);
  readonly objects = new ObjectList(this.wake);
  readonly #world: World;
  readonly #surface: Surface;
  readonly #viewport: ViewportFollower;
  readonly #refill: Refill;
  readonly #context: ContextHold;
  readonly #input: FrameInput;
  /** Copied on write, so that a listener may add and remove listeners. */
  #afterFrame: readonly { call: () => void }[] = [];
  #compositor: Compositor | null = null;
  #isDrawing = false;
  #hasDrawn = false;

  constructor(device: Device & ContextHold, world: World, { settings, antialias }: ReadOptions) {
    this.settings = settings;
    this.antialias = antialias;
    this.#world = world;
    this.#input = { source: world, time: 0, cssHeight: 1, mayLinger: true };
    this.#surface = Surface.join(device, this);
    this.#context = device;
    this.scheduler = new FrameScheduler(device.canvas, world, this);
    this.#viewport = new ViewportFollower(
      world,
      isElement(device.canvas) ? this.#surface.size : undefined,
      this.wake,
    );
    this.#refill = new Refill(world, this.#surface.size, this.scheduler);
    this.scheduler.onFrame(this.followViewport, true);
    this.followViewport();
  }

  readonly followViewport = (): void => {
    this.#updateCamera();
    if (this.#surface.size.visible) this.#viewport.update(this.matrices);
  };

  get isAnimated(): boolean {
    return !this.objects.isStill;
  }

  get linger(): number {
    return this.#compositor?.chain.linger ?? 0;
  }

  render(): void {
    if (this.#isDrawing) throw new Error("stage.render: the stage is in the middle of a frame.");
    this.#hasDrawn = true;
    const { size } = this.#surface;
    if (size.update()) this.#refill.check();
    const { regl } = this.#surface;
    if (!regl || !size.visible) return;
    this.followViewport();
    const { scheduler } = this;
    const input = this.#input;
    input.time = scheduler.syncTime();
    input.source = scheduler.source;
    input.mayLinger = !scheduler.isFrozen;
    input.cssHeight = size.height;
    this.#isDrawing = true;
    try {
      (this.#compositor ??= new Compositor(regl, this, input.time)).draw(input);
      const listeners = this.#afterFrame;
      for (let index = 0; index < listeners.length && !scheduler.isDisposed; index++) listeners[index].call();
    } finally {
      this.#isDrawing = false;
      if (scheduler.isDisposed) this.#free();
    }
  }

  afterFrame(call: () => void): () => void {
    const listener = { call };
    this.#afterFrame = [...this.#afterFrame, listener];
    return () => {
      this.#afterFrame = this.#afterFrame.filter((other) => other !== listener);
    };
  }

  async prepare(effect: Playable): Promise<void> {
    const { size } = this.#surface;
    if (!this.#isDrawing && size.update()) this.cleared();
    const { regl } = this.#surface;
    if (!regl) return this.#world.hold(effect).release();
    this.#compositor ??= new Compositor(regl, this, this.scheduler.syncTime());
    await this.#compositor.prepare(this.#world, effect, () => {
      this.#input.mayLinger = !this.scheduler.isFrozen;
      this.#input.cssHeight = size.height || 1;
      return this.#input;
    });
  }

  toWorld(clientX: number, clientY: number): Point {
    const { size } = this.#surface;
    if (size.update()) this.cleared();
    this.#updateCamera();
    return this.matrices.unproject(...size.toClip(clientX, clientY));
  }

  lost(): void {
    const compositor = this.#compositor;
    this.#compositor = null;
    compositor?.destroy();
    this.objects.release();
  }

  cleared(): void {
    this.#refill.check();
    this.wake();
    if (this.#hasDrawn && !this.#isDrawing) this.render();
  }

  dispose(): void {
    if (this.scheduler.isDisposed) return;
    this.scheduler.dispose();
    this.#viewport.dispose();
    this.#refill.cancel();
    // When a filter's or an object's hook calls this, `render` frees the resources once the frame is finished.
    if (!this.#isDrawing) this.#free();
  }

  #updateCamera(): void {
    const { width, height } = this.#surface.size;
    this.matrices.update(this.settings.camera, width || 1, height || 1);
  }

  #free(): void {
    try {
      this.lost();
    } finally {
      this.#surface.leave(this);
      this.#context.release();
      this.library.clear();
      this.#world.dispose();
    }
  }
}

import { plainFrame, type DrawFrame } from "../drawing/frame.js";
import { ImageLibrary } from "../drawing/image-library.js";
import { CameraMatrices } from "../stage/camera-matrices.js";
import type { Camera } from "../stage/camera.js";
import { followSize, type CanvasSize } from "../stage/canvas-size.js";
import { Refill } from "../stage/refill.js";
import { FrameScheduler, type ScheduledRenderer } from "../stage/scheduler.js";
import { ViewportFollower } from "../stage/viewport.js";
import { WorldFamily, type World } from "../world/world.js";
import { Backdrop } from "./backdrop.js";
import { pageDevice } from "./device.js";
import { Painter } from "./painter.js";
import { toolkit } from "./toolkit.js";

/** Milliseconds between requests for a GL context, while the browser refuses them. */
const RETRY = 1000;

export interface ViewSettings {
  readonly zIndex: number;
  readonly reducedMotion: "auto" | boolean;
  readonly maxPixelRatio: number;
  /** For a canvas of this size in CSS pixels. */
  camera(width: number, height: number): Camera;
}

const family = new WorldFamily();
let hasWarned = false;

/** Null where the browser cannot run or draw a world, which the first time is a warning. */
export async function openWorld(): Promise<World | null> {
  try {
    pageDevice();
    return await family.createWorld();
  } catch (error) {
    if (!hasWarned)
      console.warn(`Sparkdrift: Effects are left out of this page. ${(error as Error).message}`);
    hasWarned = true;
    return null;
  }
}

/** A world that plays on a canvas in an element. It owns both. */
export class View implements ScheduledRenderer {
  readonly wake = (): void => this.scheduler.wake();

  readonly isAnimated = false;
  readonly linger = 0;
  readonly settings: ViewSettings;
  readonly world: World;
  readonly backdrop: Backdrop;
  readonly size: CanvasSize;
  readonly scheduler: FrameScheduler;
  readonly matrices = new CameraMatrices();
  readonly library = new ImageLibrary(toolkit.pictures, this.wake);
  /** Called when the canvas has a new size, before it is drawn. */
  onResize: (() => void) | undefined;
  readonly #painter: Painter;
  readonly #viewport: ViewportFollower;
  readonly #refill: Refill;
  readonly #frame: DrawFrame = plainFrame(this.matrices);
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(element: HTMLElement, world: World, settings: ViewSettings) {
    const { canvas } = (this.backdrop = new Backdrop(element, settings.zIndex));
    this.settings = settings;
    this.world = world;
    this.#painter = new Painter(canvas, this.library);
    // A reset of the GPU clears 2D canvases too, and a view that sleeps would stay blank.
    canvas.addEventListener("contextrestored", this.wake);
    if (element.isConnected) this.backdrop.mount();
    this.size = followSize(canvas, this.#resized, () => settings);
    this.scheduler = new FrameScheduler(canvas, world, this);
    this.#viewport = new ViewportFollower(world, this.size, this.wake);
    this.#refill = new Refill(world, this.size, this.scheduler);
    this.scheduler.onFrame(this.#followViewport, true);
    this.#updateCamera();
  }

  /** Puts the canvas in its element, or back in it. */
  mount(): void {
    this.backdrop.mount();
    if (this.size.update()) this.#resized();
  }

  render(): void {
    if (!this.size.visible || this.#retry !== undefined) return;
    if (this.#painter.draw(this.scheduler.source, this.#frame)) return;
    this.#retry = setTimeout(() => {
      this.#retry = undefined;
      this.wake();
    }, RETRY);
  }

  dispose(): void {
    clearTimeout(this.#retry);
    this.scheduler.dispose();
    this.#viewport.dispose();
    this.#refill.cancel();
    this.size.dispose();
    this.#painter.destroy();
    this.library.clear();
    this.world.dispose();
    this.backdrop.canvas.removeEventListener("contextrestored", this.wake);
    this.backdrop.remove();
  }

  /** A resize clears the canvas after the frame's callbacks, so it is drawn again at once. */
  readonly #resized = (): void => {
    this.#updateCamera();
    this.#refill.check();
    this.onResize?.();
    this.wake();
    this.render();
  };

  #updateCamera(): void {
    const [width, height] = [this.size.width || 1, this.size.height || 1];
    this.matrices.update(this.settings.camera(width, height), width, height);
    this.#followViewport();
  }

  readonly #followViewport = (): void => {
    if (this.size.visible) this.#viewport.update(this.matrices);
  };
}

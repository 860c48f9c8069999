// Keeps `world.viewport` current with a box on the page.
import type { World } from "../world/world.js";
import type { CameraMatrices } from "./camera-matrices.js";
import { clipIfOver, type CanvasSize } from "./canvas-size.js";

const EVENTS = ["pointermove", "pointerdown", "pointerup", "pointercancel", "pointerout", "scroll"];
/** In the capture phase, so that neither content in front of the box nor `stopPropagation` hides the pointer. */
const LISTENING = { capture: true, passive: true };

/** It listens to the window only while an effect reads the pointer. */
export class ViewportFollower {
  readonly #world: World;
  readonly #target: CanvasSize | undefined;
  readonly #wake: () => void;
  readonly #point = { x: 0, y: 0, z: 0 };
  #isListening = false;
  /** The last event of a pointer that is on the page, and where that is if it is over the box. */
  #event: PointerEvent | undefined;
  #clip: readonly [number, number] | undefined;
  /** Whether the world's pointer is this one's, rather than one that a program has set. */
  #ownsPointer = false;

  /** Without a `target` there is no pointer. `wake` asks for a frame, which should call `update`. */
  constructor(world: World, target: CanvasSize | undefined, wake: () => void) {
    this.#world = world;
    this.#target = target;
    this.#wake = wake;
  }

  /** Before each update. */
  update(camera: CameraMatrices): void {
    const { width, height } = camera;
    const { viewport, readsPointer } = this.#world;
    if (width > 0 && height > 0) {
      viewport.width = width;
      viewport.height = height;
    }
    this.#listen(readsPointer && this.#target !== undefined);
    const clip = this.#clip;
    const point = this.#point;
    if (clip) camera.unproject(clip[0], clip[1], point);
    if (clip || this.#ownsPointer) viewport.pointer = clip ? point : null;
    this.#ownsPointer = clip !== undefined;
  }

  dispose(): void {
    this.#listen(false);
  }

  #listen(isWanted: boolean): void {
    if (isWanted === this.#isListening) return;
    this.#isListening = isWanted;
    this.#event = this.#clip = undefined;
    for (const type of EVENTS) {
      if (isWanted) addEventListener(type, this.#follow, LISTENING);
      else removeEventListener(type, this.#follow, LISTENING);
    }
  }

  /** A scroll moves the box under a pointer that stays where it is. */
  readonly #follow = (event: Event): void => {
    if (event.type !== "scroll")
      this.#event = hasLeft(event as PointerEvent) ? undefined : (event as PointerEvent);
    const wasOver = this.#clip !== undefined;
    this.#clip = this.#event && this.#target && clipIfOver(this.#target, this.#event);
    if (wasOver || this.#clip) this.#wake();
  };
}

function hasLeft({ type, pointerType, relatedTarget }: PointerEvent): boolean {
  if (type === "pointerup") return pointerType === "touch";
  return type === "pointercancel" || (type === "pointerout" && !relatedTarget);
}

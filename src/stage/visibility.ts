import { isElement, type Canvas } from "./canvas-size.js";

/** Whether a canvas is on the screen in a visible tab. In a worker, which cannot tell, it always is. */
export class Visibility {
  readonly #canvas: Canvas;
  readonly #onChange: () => void;
  readonly #document = globalThis.document as Document | undefined;
  readonly #observer: IntersectionObserver | undefined;
  #isOnScreen = true;

  constructor(canvas: Canvas, onChange: () => void) {
    this.#canvas = canvas;
    this.#onChange = onChange;
    this.#document?.addEventListener("visibilitychange", onChange);
    if (!isElement(canvas)) return;
    this.#observer = new IntersectionObserver((entries) => {
      const { isIntersecting } = entries[entries.length - 1];
      if (isIntersecting === this.#isOnScreen) return;
      this.#isOnScreen = isIntersecting;
      onChange();
    });
    this.#observer.observe(canvas);
  }

  /** A canvas outside the document may be the source of a texture or of `drawImage`, so it counts as visible. */
  get isVisible(): boolean {
    const canvas = this.#canvas;
    if (this.#document?.hidden || this.#document?.visibilityState === "hidden") return false;
    return this.#isOnScreen || !(isElement(canvas) && canvas.isConnected);
  }

  dispose(): void {
    this.#document?.removeEventListener("visibilitychange", this.#onChange);
    this.#observer?.disconnect();
  }
}

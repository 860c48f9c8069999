import { isElement, type Canvas } from "./canvas-size.js";

/** What the page knows of the viewer. In a worker it knows nothing, and the canvas counts as seen. */
export class Presence {
  readonly #canvas: Canvas;
  readonly #onChange: () => void;
  readonly #document = globalThis.document as Document | undefined;
  readonly #preference = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)") as
    MediaQueryList | undefined;
  readonly #observer: IntersectionObserver | undefined;
  #isOnScreen = true;
  #prefersReducedMotion = this.#preference?.matches ?? false;

  constructor(canvas: Canvas, onChange: () => void) {
    this.#canvas = canvas;
    this.#onChange = onChange;
    this.#document?.addEventListener("visibilitychange", onChange);
    this.#preference?.addEventListener("change", this.#followPreference);
    if (!isElement(canvas)) return;
    this.#observer = new IntersectionObserver((entries) => {
      const { isIntersecting } = entries[entries.length - 1];
      if (isIntersecting === this.#isOnScreen) return;
      this.#isOnScreen = isIntersecting;
      onChange();
    });
    this.#observer.observe(canvas);
  }

  get prefersReducedMotion(): boolean {
    return this.#prefersReducedMotion;
  }

  /** A canvas outside the document may be the source of another picture, so it counts as seen. */
  get isSeen(): boolean {
    const canvas = this.#canvas;
    if (this.#document?.hidden || this.#document?.visibilityState === "hidden") return false;
    return this.#isOnScreen || !(isElement(canvas) && canvas.isConnected);
  }

  dispose(): void {
    this.#document?.removeEventListener("visibilitychange", this.#onChange);
    this.#preference?.removeEventListener("change", this.#followPreference);
    this.#observer?.disconnect();
  }

  readonly #followPreference = (): void => {
    this.#prefersReducedMotion = this.#preference?.matches ?? false;
    this.#onChange();
  };
}

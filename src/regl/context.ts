import { isElement, type Canvas } from "../stage/canvas-size.js";

/** After this, a context that has not come back is treated like any other that is lost. */
const RESTORE_TIMEOUT_MS = 5000;

/** A canvas's WebGL context, which can be given up and taken again. */
export class Context {
  readonly gl: WebGLRenderingContext;
  readonly #canvas: Canvas;
  /** Fetched early, because a lost context gives no extensions. */
  readonly #control: WEBGL_lose_context | null;
  #lost: Promise<void> | null = null;
  #restored: Promise<void> | null = null;
  #objectPosition: string | null = null;

  constructor(canvas: Canvas, antialias: boolean) {
    const attributes = { alpha: true, premultipliedAlpha: true, depth: true, antialias };
    const gl = canvas.getContext("webgl", attributes) as WebGLRenderingContext | null;
    if (!gl) {
      throw new Error(
        "createStage: the canvas gave no WebGL context. Either WebGL is off or missing in this browser, " +
          'or the canvas already has a context of another kind, such as "2d" or "webgl2".',
      );
    }
    this.gl = gl;
    this.#canvas = canvas;
    this.#control = gl.getExtension("WEBGL_lose_context");
  }

  get isGivenUp(): boolean {
    return this.#lost !== null;
  }

  giveUp(): void {
    if (!this.#control || this.gl.isContextLost()) return;
    this.expectLoss();
    this.#control.loseContext();
    // Chrome paints a white box with a sad face for a lost context. This moves that out of the element's box.
    const canvas = this.#canvas;
    if (!isElement(canvas)) return;
    this.#objectPosition = canvas.style.objectPosition;
    canvas.style.objectPosition = "-100000px 0";
  }

  /** Before the event of a loss. Unless that is cancelled, the context can never be restored. */
  expectLoss(): void {
    if (this.#lost) return;
    this.#lost = new Promise((resolve) => {
      const onLost = (event: Event): void => {
        this.#canvas.removeEventListener("webglcontextlost", onLost);
        event.preventDefault();
        // The browser notes the cancellation only after the event's listeners and their microtasks.
        setTimeout(resolve);
      };
      this.#canvas.addEventListener("webglcontextlost", onLost);
    });
  }

  takeBack(): Promise<void> {
    return (this.#restored ??= this.#restore());
  }

  async #restore(): Promise<void> {
    await this.#lost;
    await new Promise<void>((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.#canvas.removeEventListener("webglcontextrestored", finish);
        resolve();
      };
      const timer = setTimeout(finish, RESTORE_TIMEOUT_MS);
      this.#canvas.addEventListener("webglcontextrestored", finish);
      this.#control?.restoreContext();
    });
    const canvas = this.#canvas;
    if (isElement(canvas)) canvas.style.objectPosition = this.#objectPosition ?? canvas.style.objectPosition;
    this.#lost = this.#restored = this.#objectPosition = null;
  }
}

import createREGL, { type Regl } from "regl";
import type { BatchSource } from "sparkdrift";
import { createRenderer, type Renderer } from "sparkdrift/regl";
import { createGlow, GLOW_EXTENSIONS, type Exposure } from "./glow.js";
import type { Orbit } from "./orbit.js";

const NIGHT: [number, number, number, number] = [0.024, 0.028, 0.055, 1];
const MAX_PIXEL_RATIO = 2;

/** The page's own regl scene, with the particle renderer in it. */
export class Display {
  /** Null on a device that cannot draw into half floats. */
  readonly glow: Exposure | null;
  pixelRatio = MAX_PIXEL_RATIO;
  readonly #canvas: HTMLCanvasElement;
  readonly #regl: Regl;
  readonly #renderer: Renderer;
  readonly #pixel = new Uint8Array(4);

  constructor(canvas: HTMLCanvasElement, source: BatchSource) {
    const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("This page needs WebGL, which is off or missing in this browser.");
    const regl = createREGL({
      gl,
      extensions: ["ANGLE_instanced_arrays"],
      optionalExtensions: GLOW_EXTENSIONS,
    });
    this.#canvas = canvas;
    this.#regl = regl;
    this.#renderer = createRenderer(regl, source);
    this.glow = GLOW_EXTENSIONS.every((name) => regl.hasExtension(name)) ? createGlow(regl) : null;
  }

  /** With a `gain` the light goes through the glow, and with null straight to the canvas. */
  draw(camera: Orbit, gain: number | null): void {
    const canvas = this.#canvas;
    if (this.#regl._gl.isContextLost()) return;
    const ratio = Math.min(devicePixelRatio, this.pixelRatio);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(
      (side) => Math.ceil(side * ratio) || 1,
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#regl.poll();
    if (this.glow && gain !== null) {
      this.glow(() => this.#renderer.draw(camera), gain);
    } else {
      this.#regl.clear({ color: NIGHT });
      this.#renderer.draw(camera);
    }
  }

  /** Draws, and returns the milliseconds until the GPU was done. The wait is too dear for every frame. */
  timedDraw(camera: Orbit, gain: number | null): number {
    this.#finish();
    const start = performance.now();
    this.draw(camera, gain);
    this.#finish();
    return performance.now() - start;
  }

  // Browsers return from gl.finish() at once, but cannot give a pixel before it is drawn.
  #finish(): void {
    const gl = this.#regl._gl;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.#pixel);
  }
}

import { Application } from "pixi.js";
import { BACK_END, offerBackEnds } from "../three/back-end.js";

/** A stopped application on the renderer that the address asks for, with the switch to the other. */
export async function createApplication(canvas: HTMLCanvasElement, background: string): Promise<Application> {
  const app = new Application();
  // Without a list, Pixi ends with its 2D canvas renderer, which draws no particles.
  await app.init({ canvas, preference: [BACK_END, "webgl"], antialias: true, autoStart: false, background });
  // Pixi takes every touch, and these pages need taps alone.
  canvas.style.touchAction = "manipulation";
  offerBackEnds(app.renderer.name === "webgpu");
  return app;
}

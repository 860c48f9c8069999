import { WebGLRenderer } from "three";
import type { WebGPURenderer } from "three/webgpu";
import { BACK_END, offerBackEnds } from "./back-end.js";

/** The renderer that the address asks for, with the switch to the other. */
export async function createRenderer(canvas: HTMLCanvasElement): Promise<WebGLRenderer | WebGPURenderer> {
  if (BACK_END === "webgl") {
    offerBackEnds(false);
    return new WebGLRenderer({ canvas, antialias: true });
  }
  const { WebGPURenderer: Renderer } = await import("three/webgpu");
  const renderer = await new Renderer({ canvas, antialias: true }).init();
  offerBackEnds("isWebGPUBackend" in renderer.backend);
  return renderer;
}

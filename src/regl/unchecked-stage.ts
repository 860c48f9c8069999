import createREGL from "regl/dist/regl.min.js";
import type { StageOptions } from "./stage-options.js";
import { openStage, type Stage } from "./stage.js";

/** With the build of regl that has no checks. */
export function createStage(
  canvas: HTMLCanvasElement | OffscreenCanvas | null,
  options: StageOptions = {},
): Promise<Stage> {
  return openStage(createREGL, canvas, options);
}

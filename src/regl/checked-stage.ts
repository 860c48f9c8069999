import createREGL from "regl";
import type { StageOptions } from "./stage-options.js";
import { openStage, type Stage } from "./stage.js";

/** Makes a world and draws it on a canvas. Null is in the type so that `querySelector` fits; it is refused. */
export function createStage(
  canvas: HTMLCanvasElement | OffscreenCanvas | null,
  options: StageOptions = {},
): Promise<Stage> {
  return openStage(createREGL, canvas, options);
}

// How a scene's stage is set up. The player and the snippets both read it, so that they give one picture.
import { NIGHT, type Scene } from "../scenes/scene.js";

export const WORLD_SEED = 1;
/** The steps to a second in which a scene is run ahead. */
export const SKIP_RATE = 30;
/** The rest of the CSS `background` that shows a backdrop. */
export const BACKDROP_FIT = "center bottom / cover";

export function stageOptionsOf({ backdrop, background = NIGHT, build }: Scene): {
  background: string;
  antialias?: boolean;
} {
  return { background: backdrop ? "transparent" : background, ...(build && { antialias: true }) };
}

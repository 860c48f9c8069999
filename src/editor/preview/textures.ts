import type { Stage } from "sparkdrift/regl";
import type { JsonObject } from "../document/json.js";
import { isDrawn, texturesOf } from "./playable.js";

/** A stage or a renderer. */
type Drawer = Pick<Stage, "textures">;

const supplied = new WeakMap<Drawer, Map<string, Promise<string | void>>>();

export const isUrl = (texture: string): boolean => /[./:]/.test(texture);

/** A soft dot, so that a layer whose picture is missing can still be worked on. */
function standIn(): OffscreenCanvas {
  const context = new OffscreenCanvas(64, 64).getContext("2d")!;
  const fill = context.createRadialGradient(32, 32, 0, 32, 32, 32);
  fill.addColorStop(0, "#fff");
  fill.addColorStop(1, "#fff0");
  context.fillStyle = fill;
  context.fillRect(0, 0, 64, 64);
  return context.canvas;
}

/** Settles once the stage has every texture of the effect, and tells of each that is missing. */
export async function supplyTextures(stage: Drawer, effect: JsonObject): Promise<string[]> {
  const known = supplied.get(stage) ?? new Map<string, Promise<string | void>>();
  supplied.set(stage, known);
  const names = texturesOf(effect)
    .map(({ name }) => name)
    .filter((name) => !isDrawn(name));
  for (const name of names) {
    if (known.has(name)) continue;
    const replace = async (): Promise<string> => {
      await stage.textures.set(name, standIn());
      return `"${name.slice(0, 80)}" cannot be loaded, so a dot stands in. Drop the picture on the editor.`;
    };
    known.set(name, isUrl(name) ? stage.textures.set(name, name).catch(replace) : replace());
  }
  const problems = await Promise.all([...new Set(names)].map((name) => known.get(name)));
  return problems.filter((problem) => typeof problem === "string");
}

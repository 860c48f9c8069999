// Which page of the inspector has which of a layer's keys.
import type { Path } from "../document/json.js";

/** The last takes all the others, so a new key needs no entry. */
export const PAGES: Record<string, string[]> = {
  Emit: [
    "emit",
    "life",
    "shape",
    "delay",
    "duration",
    "loop",
    "prewarm",
    "capacity",
    "whenFull",
    "space",
    "subEmitters",
  ],
  Motion: [
    "speed",
    "direction",
    "spread",
    "velocity",
    "inheritVelocity",
    "acceleration",
    "rotation",
    "inheritRotation",
    "spin",
    "energy",
  ],
  Forces: ["behaviors", "worldBehaviors"],
  Look: ["color", "size", "alpha", "sprite"],
  Material: ["render.gradient", "render.dissolve", "sprite.scroll", "sprite.tile", "textures", "onPixel"],
  Render: ["render", "trail", "links", "light"],
  Custom: [],
};

const pageWith = (key: string): string | undefined =>
  Object.keys(PAGES).find((page) => PAGES[page].includes(key));

/** `path` is from the layer. */
export function pageOf([first, second]: Path): string {
  return pageWith(`${first}.${second}`) ?? pageWith(String(first)) ?? "Custom";
}

/** Whether a key of a group has a row of its own, apart from that group. */
export const standsApart = (path: Path): boolean => pageWith(path.slice(-2).join(".")) !== undefined;

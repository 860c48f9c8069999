import { fetchText } from "../gallery/fetch-text.js";
import type { Scene } from "../scenes/scene.js";
import type { Assets } from "./snippet.js";

const LEVELS = import.meta.glob<string>("../levels/*.ts", { query: "?standalone", import: "default" });

export async function assetsOf({ name, backdrop, build }: Scene): Promise<Assets> {
  return {
    backdrop: backdrop && (await fetchText(backdrop)),
    level: build && (await LEVELS[`../levels/${name}.ts`]()),
  };
}

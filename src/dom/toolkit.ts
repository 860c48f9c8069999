import type { Pictures } from "../drawing/image-library.js";
import { assembleProgram } from "../shaders/assemble.js";
import { isShapeName } from "../shaders/shapes.js";
import type { ShaderVariant } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";

/** The page's pictures and shaders. Until `equip` has been asked for more, they are those of plain layers. */
export const toolkit = {
  pictures: { names: [], imageOf: (sprite) => sprite as never } as Pictures,
  programOf: (variant: ShaderVariant) => assembleProgram(variant, {}),
};

/** Loads what these batches need. `images` are the names that have been given one. */
export async function equip(batches: readonly DrawBatch[], images: object): Promise<void> {
  const isPicture = (name: string): boolean => /^\w+$/.test(name) && !isShapeName(name) && !(name in images);
  if (!batches.some(({ style }) => style.pixelProgram || isPicture(style.texture))) return;
  const { PICTURES, programOf } = await import("./extras.js");
  Object.assign(toolkit.pictures, PICTURES);
  toolkit.programOf = programOf;
}

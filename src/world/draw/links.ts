import type { Links as Settings } from "../../format/generated/checked.js";
import type { Arena } from "../../kernel/arena.js";
import { Batch, BATCH_ATTRIBUTES, BYTES, Drawable, Links, Shown } from "../../kernel/generated/abi.js";
import type { WriteAmount } from "../runtime/amounts.js";
import type { DrawStyle } from "./batch.js";
import { ColumnBatch } from "./columns.js";
import { writeBatch } from "./kernel-batch.js";
import { linkStyleOf } from "./style.js";

/** Writes the kernel's `Links` for the particles of a `Drawable`, and gives their batch. */
export function writeLinks(
  arena: Arena,
  pool: number,
  particles: number,
  { distance, pointerDistance }: Settings,
  layerStyle: DrawStyle,
  write: WriteAmount,
): ColumnBatch {
  const { memory } = arena;
  const style = linkStyleOf(layerStyle);
  const entry = writeBatch(arena, pool, style, 0, 1);
  const [links, drawable, constants] = [BYTES.Links, BYTES.Drawable, 4 * BATCH_ATTRIBUTES].map((bytes) =>
    arena.allocate(bytes),
  );
  memory.setInt(entry + Batch.links, links);
  memory.setInt(particles + Drawable.links, links);
  memory.setInt(links + Links.distance, write(distance, "links.distance"));
  memory.setInt(links + Links.pointerDistance, write(pointerDistance, "links.pointerDistance"));
  memory.setInt(links + Links.drawable, drawable);
  memory.setInt(drawable + Drawable.constants, constants);
  memory.setFloat(constants + Shown.life, 1);
  memory.setInt(drawable + Drawable.views, arena.allocate(4 * BATCH_ATTRIBUTES));
  memory.setInt(drawable + Drawable.packed, arena.allocate(BYTES.Buffer));
  return new ColumnBatch(memory, drawable, entry, style);
}

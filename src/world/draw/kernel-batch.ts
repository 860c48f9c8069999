import type { Arena } from "../../kernel/arena.js";
import {
  Batch,
  BLENDS_BY_ADDING,
  BLENDS_BY_DEPTH,
  BLENDS_BY_GLOWING,
  BLENDS_IN_ORDER,
  BYTES,
} from "../../kernel/generated/abi.js";
import type { DrawStyle } from "./batch.js";
import { isSolid } from "./style.js";

/** An unsigned key that sorts as `comesBefore` does: the bits of the order, with the last one for what is not solid. */
function passOf(style: DrawStyle): number {
  const [bits] = new Int32Array(Float32Array.of(style.order + 0).buffer);
  return ((bits ^ ((bits >> 31) | (1 << 31))) & ~1) | Number(!isSolid({ style }));
}

function blendClassOf(style: DrawStyle): number {
  if (style.blend === "additive" || style.distortion > 0) return BLENDS_BY_ADDING;
  if (style.blend === "glow") return BLENDS_BY_GLOWING;
  return isSolid({ style }) ? BLENDS_BY_DEPTH : BLENDS_IN_ORDER;
}

/** Writes the kernel's `Batch`, and gives its address. `strips` is 0 for particles. */
export function writeBatch(
  arena: Arena,
  pool: number,
  style: DrawStyle,
  strips: number,
  reach: number,
): number {
  const { memory } = arena;
  const batch = arena.allocate(BYTES.Batch);
  memory.setInt(batch + Batch.pool, pool);
  memory.setInt(batch + Batch.strips, strips);
  memory.setInt(batch + Batch.pass, passOf(style));
  memory.setInt(batch + Batch.blendClass, blendClassOf(style));
  memory.setFloat(batch + Batch.reach, reach);
  memory.setFlag(batch + Batch.castsShadow, style.material !== undefined);
  return batch;
}

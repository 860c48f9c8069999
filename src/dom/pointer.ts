import { clipIfOver } from "../stage/canvas-size.js";
import type { Emitter } from "../world/emitter.js";
import type { View } from "./view.js";

/** Leads an emitter with the pointer, while that is over its view. Returns a function that stops this. */
export function leadByPointer({ size, matrices }: View, emitter: Emitter): () => void {
  let wasOver = false;
  const follow = (event: PointerEvent): void => {
    const clip = clipIfOver(size, event);
    // It leaves no path from where the pointer left, or a finger was lifted.
    if (clip)
      emitter[wasOver && event.type === "pointermove" ? "moveTo" : "teleport"](matrices.unproject(...clip));
    wasOver = clip !== undefined;
  };
  const types = ["pointermove", "pointerdown"] as const;
  for (const type of types) addEventListener(type, follow, { capture: true, passive: true });
  return () => types.forEach((type) => removeEventListener(type, follow, true));
}

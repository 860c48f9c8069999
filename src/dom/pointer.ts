import type { Emitter } from "../world/emitter.js";
import type { View } from "./view.js";

/** Leads an emitter with the pointer, while that is over its view. Returns a function that stops this. */
export function leadByPointer({ size, matrices }: View, emitter: Emitter): () => void {
  let wasOver = false;
  const follow = ({ type, clientX, clientY }: PointerEvent): void => {
    const [x, y] = size.toClip(clientX, clientY);
    const isOver = size.visible && Math.abs(x) <= 1 && Math.abs(y) <= 1;
    // It leaves no path from where the pointer left, or a finger was lifted.
    if (isOver) emitter[wasOver && type === "pointermove" ? "moveTo" : "teleport"](matrices.unproject(x, y));
    wasOver = isOver;
  };
  const types = ["pointermove", "pointerdown"] as const;
  for (const type of types) addEventListener(type, follow, { capture: true, passive: true });
  return () => types.forEach((type) => removeEventListener(type, follow, true));
}

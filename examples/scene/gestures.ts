import type { Framing } from "../gallery/framing.js";

const DEGREES_PER_PIXEL = 0.3;

const KEYS: Record<string, (framing: Framing) => void> = {
  ArrowLeft: (framing) => framing.turn(8, 0),
  ArrowRight: (framing) => framing.turn(-8, 0),
  ArrowUp: (framing) => framing.turn(0, -5),
  ArrowDown: (framing) => framing.turn(0, 5),
  "+": (framing) => framing.zoom(1.15),
  "=": (framing) => framing.zoom(1.15),
  "-": (framing) => framing.zoom(1 / 1.15),
};

function distance(a: PointerEvent, b: PointerEvent): number {
  return Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
}

/** One pointer turns the camera; two, or the wheel, zoom it. The keyboard does both. */
export function steer(framing: Framing, element: HTMLElement): void {
  element.classList.add("dragged");
  const pressed = new Map<number, PointerEvent>();

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
  });
  element.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  element.addEventListener("pointermove", (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((pointer) => pointer !== event);
    if (other) framing.zoom(distance(event, other) / distance(last, other));
    else
      framing.turn(
        (last.clientX - event.clientX) * DEGREES_PER_PIXEL,
        (event.clientY - last.clientY) * DEGREES_PER_PIXEL,
      );
  });
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      // A pinch on a trackpad arrives as a slow wheel with the control key.
      framing.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0012)));
    },
    { passive: false },
  );
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
    event.preventDefault();
    KEYS[event.key](framing);
  });
}

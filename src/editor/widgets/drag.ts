import type { KeyboardEvent as ReactKeyboardEvent, PointerEvent as ReactPointerEvent } from "react";

/** Follows a pointer until it is let go. `move` gets its way in pixels, once that is more than a click's tremble. */
export function drag(
  down: ReactPointerEvent,
  move: (dx: number, dy: number, event: PointerEvent) => void,
  end?: (hasMoved: boolean) => void,
): void {
  const listening = new AbortController();
  const { signal } = listening;
  let hasMoved = false;
  down.stopPropagation();
  const onMove = (event: PointerEvent): void => {
    if (event.pointerId !== down.pointerId) return;
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    hasMoved ||= Math.hypot(dx, dy) > 2;
    if (hasMoved) move(dx, dy, event);
  };
  const onEnd = (): void => {
    listening.abort();
    end?.(hasMoved);
  };
  // On the window, since an edit may replace the element under the pointer.
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onEnd, { signal });
  addEventListener("pointercancel", onEnd, { signal });
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The keyboard's drag: a step for an arrow key, and ten with Shift. */
export function nudge(event: ReactKeyboardEvent, move: (dx: number, dy: number) => void): void {
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  event.stopPropagation();
  const steps = event.shiftKey ? 10 : 1;
  move(arrow[0] * steps, arrow[1] * steps);
}

import type { PointData } from "pixi.js";
import { create } from "../gallery/dom.js";
import { onArrows, onPress } from "../gallery/keyboard.js";

/** A share of the canvas's side. */
const STEP = 0.05;

/** A ring over a focused canvas, which the arrow keys move. Enter gives its position, in CSS pixels. */
export function addSight(canvas: HTMLCanvasElement, fire: (point: PointData) => void): void {
  const ring = create("div", { className: "cursor" });
  const share = { x: 0.5, y: 0.3 };
  function move(x: number, y: number): void {
    share.x = Math.min(Math.max(share.x + STEP * x, STEP), 1 - STEP);
    share.y = Math.min(Math.max(share.y - STEP * y, STEP), 1 - STEP);
    Object.assign(ring.style, { left: `${100 * share.x}%`, top: `${100 * share.y}%` });
  }
  move(0, 0);
  canvas.after(ring);
  onArrows(canvas, move);
  onPress(canvas, () => fire({ x: share.x * canvas.clientWidth, y: share.y * canvas.clientHeight }));
}

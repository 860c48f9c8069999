// The keyboard of the playable pages.
import { element } from "../gallery/dom.js";
import { setPlaying } from "./controls.js";

/** x is to the right, and y is down the screen. */
const DIRECTIONS: Record<string, [x: number, y: number]> = {
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Gives the direction of the keys that are held, and keeps it current. Space and the page's button fire. */
export function readKeys(fire: () => void): { x: number; y: number } {
  const canvas = element("canvas");
  const held = new Set<string>();
  const direction = { x: 0, y: 0 };
  function sum(): void {
    const along = (axis: number): number =>
      Math.sign([...held].reduce((total, code) => total + DIRECTIONS[code][axis], 0));
    Object.assign(direction, { x: along(0), y: along(1) });
  }
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code in DIRECTIONS) held.add(event.code);
    else if (event.code !== "Space") return;
    else if (!event.repeat) fire();
    event.preventDefault();
    setPlaying(true);
    sum();
  });
  canvas.addEventListener("keyup", ({ code }) => held.delete(code) && sum());
  canvas.addEventListener("blur", () => {
    held.clear();
    sum();
  });
  canvas.addEventListener("click", () => setPlaying(true));
  element("fire").addEventListener("click", () => {
    fire();
    setPlaying(true);
    canvas.focus({ preventScroll: true });
  });
  canvas.focus({ preventScroll: true });
  return direction;
}

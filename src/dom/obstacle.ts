import type { Behavior } from "../format/generated/public.js";
import { readBehavior } from "../format/read.js";
import { boxMatrixOf } from "../stage/box-matrix.js";
import type { WorldBehavior } from "../world/world-behavior.js";
import type { CollideOptions } from "./options.js";
import { radiiOf, sleeveOf, solidsOf, type RoundedBox, type Shape } from "./outline.js";
import type { View } from "./view.js";

/** What may move an element while its view sleeps, besides a change of the document. */
const EVENTS = [
  "scroll",
  "resize",
  "load",
  "transitionrun",
  "transitionend",
  "animationstart",
  "animationend",
];
const LISTENING = { capture: true, passive: true };

/** Keeps colliders on an element's box. It is measured in each frame, and while the view sleeps after any likely cause. */
export class Obstacle {
  readonly #view: View;
  readonly #element: Element;
  readonly #options: CollideOptions;
  readonly #stopFrames: () => void;
  readonly #resizes = new ResizeObserver(() => this.#check());
  readonly #mutations = new MutationObserver(() => this.#check());
  readonly #colliders: WorldBehavior[] = [];
  /** The last measure: the box within the canvas, the canvas's size, and the corners. */
  readonly #measured: (number | string)[] = [];
  #request = 0;

  constructor(view: View, element: Element, options: CollideOptions) {
    this.#view = view;
    this.#element = element;
    this.#options = { bounce: 0.2, friction: 0.8, ...options };
    // A hidden element has no collider yet, and bad options should be refused now.
    readBehavior(this.#colliderOf({ type: "sphere" }));
    this.#follow();
    this.#stopFrames = view.scheduler.onFrame(this.#follow, true);
    for (const name of EVENTS) addEventListener(name, this.#check, LISTENING);
    for (const observed of [element, document.body]) this.#resizes.observe(observed);
    this.#mutations.observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  }

  remove(): void {
    this.#stopFrames();
    cancelAnimationFrame(this.#request);
    for (const name of EVENTS) removeEventListener(name, this.#check, LISTENING);
    this.#resizes.disconnect();
    this.#mutations.disconnect();
    for (const behavior of this.#colliders.splice(0)) behavior.remove();
  }

  /** Waits for the frame, so that no change of the document costs a layout of its own. */
  readonly #check = (): void => {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      this.#follow();
    });
  };

  readonly #follow = (): void => {
    const box = this.#element.getBoundingClientRect();
    const { canvas } = this.#view.backdrop;
    const frame = canvas.getBoundingClientRect();
    const style = getComputedStyle(this.#element);
    const [left, top] = [box.left - frame.left, box.top - frame.top];
    const measured = [left, top, box.width, box.height, frame.width, frame.height, style.borderRadius];
    if (measured.every((value, index) => value === this.#measured[index])) return;
    this.#measured.splice(0, Infinity, ...measured);
    if (box.width * box.height * frame.width * frame.height === 0) return this.#place([]);

    const { matrices } = this.#view;
    const isFlat = matrices.projection[15] === 1;
    // The element's box in the canvas's. One that is rotated against the canvas counts as its bounding box.
    const { a, b, c, d, e, f } = boxMatrixOf(canvas, frame)
      .inverse()
      .multiply(boxMatrixOf(this.#element, box));
    // From clip coordinates to the world's units, in 2D only.
    const across = isFlat ? 1 / matrices.projection[0] : 1;
    const up = isFlat ? 1 / matrices.projection[5] : 1;
    const halfWidth = across * (Math.abs(a) + Math.abs(c));
    const halfHeight = up * (Math.abs(b) + Math.abs(d));
    // A transform that flattens the canvas has no inverse.
    if (!(halfWidth > 0)) return this.#place([]);
    const { offsetWidth = box.width, offsetHeight = box.height } = this.#element as HTMLElement;
    const [x, y] = isFlat ? matrices.position : [0, 0];
    const rounded: RoundedBox = {
      x: x + across * e,
      y: y - up * f,
      halfWidth,
      halfHeight,
      radii: radiiOf(style, offsetWidth || 1, offsetHeight || 1).map(([radiusX, radiusY]) => [
        (2 * radiusX * halfWidth) / (offsetWidth || 1),
        (2 * radiusY * halfHeight) / (offsetHeight || 1),
      ]),
    };
    this.#place(isFlat ? solidsOf(rounded) : [sleeveOf(rounded, matrices)]);
  };

  /** Colliders teleport: swept at the speed of a scroll, they would bat particles off the screen. */
  #place(shapes: Shape[]): void {
    const colliders = this.#colliders;
    shapes.forEach((shape, index) => {
      if (colliders[index]) colliders[index].set({ shape }, { teleport: true });
      else colliders.push(this.#view.world.addBehavior(this.#colliderOf(shape)));
    });
    for (const behavior of colliders.splice(shapes.length)) behavior.remove();
  }

  #colliderOf(shape: Shape): Behavior {
    return { ...this.#options, type: "collider", shape };
  }
}

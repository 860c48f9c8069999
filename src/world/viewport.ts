import { isObject } from "../format/check.js";
import { LARGEST_NUMBER } from "../format/limits.js";
import { World as Fields } from "../kernel/generated/abi.js";
import { checkKeys, checkNumber, refuse } from "./arguments.js";
import type { RuntimeHandle } from "./runtime/handle.js";

/** What is seen of a world: a rectangle in the xy plane, centred on the origin, in world units. */
export interface Viewport {
  width: number;
  height: number;
  /** Null where there is none. A point that is assigned is copied. */
  pointer: { x: number; y: number } | null;
}

const KEYS = ["width", "height", "pointer"];
const SMALLEST_SIDE = 1 / LARGEST_NUMBER;

function checkSide(what: string, length: unknown): asserts length is number {
  if (typeof length !== "number" || !(length >= SMALLEST_SIDE)) refuse(what, "a number above 0", length);
  checkNumber(what, length, 0);
}

function checkPointer(pointer: Viewport["pointer"]): void {
  if (pointer === null) return;
  if (!isObject(pointer)) refuse("viewport.pointer", "{ x, y } or null", pointer);
  checkNumber("viewport.pointer.x", pointer.x, -LARGEST_NUMBER);
  checkNumber("viewport.pointer.y", pointer.y, -LARGEST_NUMBER);
}

/** Changes the keys that are given, once all of them are known to be sound. */
export function assignViewport(viewport: Viewport, given: Partial<Viewport>): void {
  checkKeys("viewport", given, KEYS);
  const { width = viewport.width, height = viewport.height, pointer = viewport.pointer } = given;
  checkSide("viewport.width", width);
  checkSide("viewport.height", height);
  viewport.pointer = pointer;
  viewport.width = width;
  viewport.height = height;
}

/** One whose properties write to the kernel's `World`, and wake a loop if they change. */
export function createViewport(handle: RuntimeHandle): Viewport {
  const values = { viewWidth: 0, viewHeight: 0, pointerX: 0, pointerY: 0, hasPointer: 0 };

  function write(name: keyof typeof values, value: number): void {
    if (values[name] === value) return;
    const runtime = handle.change();
    const { memory, world } = runtime.kernel;
    memory.setFloat(world + Fields[name], (values[name] = value));
    if (name === "viewWidth" || name === "viewHeight") runtime.noteSurroundings("view");
  }

  const point = {
    get x(): number {
      return values.pointerX;
    },
    set x(x) {
      checkNumber("viewport.pointer.x", x, -LARGEST_NUMBER);
      write("pointerX", x);
    },
    get y(): number {
      return values.pointerY;
    },
    set y(y) {
      checkNumber("viewport.pointer.y", y, -LARGEST_NUMBER);
      write("pointerY", y);
    },
  };
  write("viewWidth", 800);
  write("viewHeight", 600);
  return {
    get width(): number {
      return values.viewWidth;
    },
    set width(width) {
      checkSide("viewport.width", width);
      write("viewWidth", width);
    },
    get height(): number {
      return values.viewHeight;
    },
    set height(height) {
      checkSide("viewport.height", height);
      write("viewHeight", height);
    },
    get pointer(): Viewport["pointer"] {
      return values.hasPointer ? point : null;
    },
    set pointer(pointer) {
      checkPointer(pointer);
      write("hasPointer", pointer ? 1 : 0);
      if (!pointer) return;
      write("pointerX", pointer.x);
      write("pointerY", pointer.y);
    },
  };
}

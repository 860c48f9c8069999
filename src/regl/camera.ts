import { describe } from "./describe.js";

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Camera3D {
  readonly type: "3d";
  position: Point;
  target: Point;
  /** The vertical field of view, in degrees. */
  fov: number;
}

export interface Camera2D {
  readonly type: "2d";
  /** The units that the canvas spans from bottom to top. Without it, a unit is a CSS pixel. */
  height: number | undefined;
}

/** A stage's camera. A change to it shows in the next frame. */
export type Camera = Camera3D | Camera2D;

export type CameraOptions =
  | { type?: "3d"; position?: Partial<Point>; target?: Partial<Point>; fov?: number }
  | { type: "2d"; height?: number };

const KEYS = { "3d": ["type", "position", "target", "fov"], "2d": ["type", "height"] };

function refuse(path: string, expected: string, found: unknown): never {
  throw new TypeError(`${path}: expected ${expected}, found ${describe(found)}.`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function readPoint(path: string, value: unknown): Point {
  if (!isRecord(value) || ArrayBuffer.isView(value)) refuse(path, "a vector { x, y, z }", value);
  const [x, y, z] = ["x", "y", "z"].map((axis) => {
    const component = value[axis] ?? 0;
    if (typeof component === "number" && Number.isFinite(component)) return component;
    return refuse(`${path}.${axis}`, "a finite number", component);
  });
  return { x, y, z };
}

/** Checks a camera's options and fills in the defaults. The result shares nothing with them. */
export function readCamera(options: unknown = {}): Camera {
  if (!isRecord(options)) refuse("camera", 'an object such as { type: "2d" }', options);
  const { type = "3d", position = { z: 10 }, target = {}, fov = 50, height } = options;
  if (type !== "3d" && type !== "2d") refuse("camera.type", '"3d" or "2d"', type);
  const unknown = Object.keys(options).find((key) => !KEYS[type].includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`camera.${unknown}: unknown key. A "${type}" camera has ${KEYS[type].join(", ")}.`);
  }

  if (type === "2d") {
    if (height === undefined || (typeof height === "number" && height > 0 && height < Infinity)) {
      return { type, height };
    }
    refuse("camera.height", "a number above 0", height);
  }
  if (typeof fov !== "number" || !(fov > 0 && fov < 180))
    refuse("camera.fov", "degrees between 0 and 180", fov);
  const from = readPoint("camera.position", position);
  const to = readPoint("camera.target", target);
  if (from.x === to.x && from.y === to.y && from.z === to.z) {
    throw new TypeError("camera.position: expected a point away from camera.target, found the same point.");
  }
  return { type, position: from, target: to, fov };
}

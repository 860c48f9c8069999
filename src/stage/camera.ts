import { isObject } from "../format/check.js";
import { refuse, type VectorLike } from "../world/arguments.js";
import { live, pointField, type Field, type Fields, type Point } from "./live.js";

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
  /** The point at the centre of the canvas. Its z is not used. */
  target: Point;
}

/** A stage's camera. A change to it shows in the next frame. A vector that is assigned is copied. */
export type Camera = Camera3D | Camera2D;

export type CameraOptions =
  | { type?: "3d"; position?: VectorLike; target?: VectorLike; fov?: number }
  | { type: "2d"; height?: number; target?: VectorLike };

function typeField<Type extends string>(type: Type): Field<Type> {
  return (what, value = type) =>
    value === type ? type : refuse(what, `"${type}" (for another type, assign a new camera)`, value);
}

const CAMERA_3D: Fields<Camera3D> = {
  type: typeField("3d"),
  position: pointField({ z: 10 }),
  target: pointField({}),
  fov: (what, fov = 50) =>
    typeof fov === "number" && fov > 0 && fov < 180 ? fov : refuse(what, "degrees between 0 and 180", fov),
};

const CAMERA_2D: Fields<Camera2D> = {
  type: typeField("2d"),
  target: pointField({}),
  height: (what, height) =>
    height === undefined || (typeof height === "number" && height > 0 && height < Infinity)
      ? height
      : refuse(what, "a number above 0", height),
};

export const cameraField: Field<Camera> = (what, options = {}, onChange) => {
  if (!isObject(options)) refuse(what, 'an object such as { type: "2d" }', options);
  const { type = "3d" } = options;
  if (type === "2d") return live(what, options, CAMERA_2D, onChange);
  if (type !== "3d") refuse(`${what}.type`, '"3d" or "2d"', type);
  const camera = live(what, options, CAMERA_3D, onChange);
  const { position: from, target: to } = camera;
  if (from.x === to.x && from.y === to.y && from.z === to.z) {
    throw new TypeError(`${what}.position: expected a point away from ${what}.target, found the same point`);
  }
  return camera;
};

// A ground, boxes, spheres and triangles for `stage.add`. They take the stage's lighting and fog, and the particles' lights.
import type { StageObject } from "sparkdrift/regl";
import { material, type Props, type Surface } from "./material.js";
import { facetedMesh, groundMesh, solidMesh } from "./meshes.js";

interface Vector {
  x?: number;
  y?: number;
  z?: number;
}

interface ShapeOptions {
  /** Of its centre. */
  position?: Vector;
  /** `#rrggbb`. */
  color?: string;
  /** How bright its highlights are, from 0 to 1. */
  gloss?: number;
}

/** To move one, change its `position` and call `stage.wake()`. */
export interface Shape extends StageObject {
  readonly position: Required<Vector>;
}

const AXES = ["x", "y", "z"] as const;
const solid = material(solidMesh);
const flat = material(groundMesh);

function shape(
  { position: { x = 0, y = 0, z = 0 } = {}, color = "#8d93a1", gloss = 0.2 }: ShapeOptions,
  form: Pick<Surface, "inner" | "rounding"> & Partial<Surface>,
  commandFor = solid,
): Shape {
  const position = { x, y, z };
  const rgb = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);
  const centre = [x, y, z];
  const props: Props = { pass: null, centre, color: rgb, gloss, turn: 0, tile: 0, isGround: false, ...form };
  const across = Math.hypot(form.inner[0], form.inner[2]) + form.rounding;
  const reach = { x: across, y: form.inner[1] + form.rounding, z: across };
  const bounds = { min: { ...position }, max: { ...position } };
  return {
    position,
    still: true,
    techniques: ["color", "normals"],
    get bounds() {
      for (const axis of AXES) {
        bounds.min[axis] = position[axis] - reach[axis];
        bounds.max[axis] = position[axis] + reach[axis];
      }
      return bounds;
    },
    draw(pass) {
      props.pass = pass;
      centre[0] = position.x;
      centre[1] = position.y;
      centre[2] = position.z;
      commandFor(pass.regl)(props);
    },
  };
}

/**
 * A level disc that fades out towards its `radius`, paved with tiles of the width `tile`, or plain with 0. Add it
 * before whatever shows through its rim.
 */
export function ground(options: ShapeOptions & { radius?: number; tile?: number } = {}): Shape {
  const { radius = 20, tile = 1 } = options;
  return shape(
    { gloss: 0.05, ...options },
    { inner: [radius, 0, radius], rounding: 0, tile, isGround: true },
    flat,
  );
}

/** `size` is its full extents, and `turn` is in degrees about y. Its edges are slightly rounded, to catch the light. */
export function box(options: ShapeOptions & { size?: Vector; turn?: number } = {}): Shape {
  const { size: { x = 1, y = 1, z = 1 } = {}, turn = 0 } = options;
  const rounding = 0.05 * Math.min(x, y, z);
  const inner = [x, y, z].map((side) => side / 2 - rounding);
  return shape(options, { inner, rounding, turn: (turn * Math.PI) / 180 });
}

export function sphere(options: ShapeOptions & { radius?: number } = {}): Shape {
  return shape(options, { inner: [0, 0, 0], rounding: options.radius ?? 0.5 });
}

/** Their faces run counter-clockwise. */
export function triangles(options: ShapeOptions & { positions: Float32Array; indices: Uint32Array }): Shape {
  const { positions, indices } = options;
  const reach = positions.reduce((most, part) => Math.max(most, Math.abs(part)), 0);
  const shrunk = positions.map((part) => part / reach);
  return shape(
    options,
    { inner: [reach, reach, reach], rounding: 0 },
    material(() => facetedMesh(shrunk, indices)),
  );
}

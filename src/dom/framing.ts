import type { ReadyEffect } from "../effects/ready.js";
import type { Camera } from "../stage/camera.js";

/** A subject is whole in a box at least this wide for its height. A narrower one sees it from farther. */
const LEAST_ASPECT = 1.1;
/** A backdrop reaches the sides of a box up to this wide for its height. A wider one sees a band of it. */
const GREATEST_ASPECT = 1.9;
const DEGREES = 180 / Math.PI;

/** A unit is a CSS pixel, from the centre. */
export const PIXEL_CAMERA: Camera = { type: "2d", height: undefined, target: { x: 0, y: 0, z: 0 } };

type Meta = Partial<ReadyEffect["meta"]>;

function viewOf({
  focus,
  standing,
}: Meta): [x: number, y: number, rise: number, distance: number, fov: number] {
  if (focus) return [focus.x, focus.y, 0.55 * focus.height, 1.5 * focus.height, 35];
  return standing ? [0, 1.7, 1.1, 6.8, 50] : [0, 0, 0, 10, 50];
}

/** The camera that shows an effect in a box of this width for its height. A 2D effect is in CSS pixels. */
export function cameraFor(meta: Meta, dimensions: number, aspect: number): Camera {
  if ((meta.camera ?? `${dimensions}d`) === "2d") return PIXEL_CAMERA;
  const [x, y, rise, distance, fov] = viewOf(meta);
  const zoom = meta.backdrop ? Math.min(GREATEST_ASPECT / aspect, 1) : Math.max(LEAST_ASPECT / aspect, 1);
  return {
    type: "3d",
    position: { x, y: y + rise, z: distance },
    target: { x, y, z: 0 },
    fov: 2 * DEGREES * Math.atan(zoom * Math.tan(fov / 2 / DEGREES)),
  };
}

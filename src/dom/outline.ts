// An element's box with its rounded corners, as the shapes of colliders.
import type { Behavior } from "../format/generated/public.js";
import type { CameraMatrices } from "../stage/camera-matrices.js";

export type Shape = Extract<Behavior, { type: "collider" }>["shape"];

/** A box in the plane that the camera looks at, y up. Radii are across and up, for each of `CORNERS`. */
export interface RoundedBox {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
  radii: (readonly [number, number])[];
}

/** Counter-clockwise from the top right, with the signs of x and y there. */
const CORNERS = [
  ["borderTopRightRadius", 1, 1],
  ["borderTopLeftRadius", -1, 1],
  ["borderBottomLeftRadius", -1, -1],
  ["borderBottomRightRadius", 1, -1],
] as const;

/** The discs or straight pieces that make a corner. */
const PIECES = 6;
/** Where an outline begins and ends along the line of sight, in distances from the eye to the plane. */
const DEPTHS = [0.05, 4];

/** In CSS pixels, before any transform. Radii that would overlap shrink together, as CSS has it. */
export function radiiOf(style: CSSStyleDeclaration, width: number, height: number): [number, number][] {
  const radii = CORNERS.map(([name]) => {
    const [across, up = across] = style[name].split(" ");
    const toPixels = (text: string, side: number): number =>
      (parseFloat(text) || 0) * (text.endsWith("%") ? side / 100 : 1);
    return [toPixels(across, width), toPixels(up, height)];
  });
  const room = radii.map((radius, index) => {
    const axis = index % 2;
    return (axis ? height : width) / (radius[axis] + radii[(index + 1) % 4][axis]);
  });
  const shrink = Math.min(1, ...room);
  return radii.map(([across, up]) => [
    Math.min(across * shrink, width / 2),
    Math.min(up * shrink, height / 2),
  ]);
}

/**
 * For a 2D camera: solids, which also put out a particle that is born inside. Two boxes make a cross, or four where
 * the corners differ. An elliptic corner is the discs that touch it from inside, centred along its major axis.
 */
export function solidsOf({ x, y, halfWidth, halfHeight, radii: given }: RoundedBox): Shape[] {
  // A nearly round corner is one disc. The boxes must end where it does, or they leave a ledge.
  const radii = given.map(([a, b]) =>
    Math.abs(a - b) > Math.min(a, b) / 50 ? [a, b] : [Math.min(a, b), Math.min(a, b)],
  );
  const box = (left: number, right: number, bottom: number, top: number): Shape => ({
    type: "box",
    position: { x: x + (left + right) / 2, y: y + (bottom + top) / 2 },
    size: { x: Math.max(right - left, 0), y: Math.max(top - bottom, 0), z: 1e5 },
  });
  const [w, h] = [halfWidth, halfHeight];
  if (radii.every(([a, b]) => a * b === 0)) return [box(-w, w, -h, h)];
  const [topRight, topLeft, bottomLeft, bottomRight] = radii;
  const isEven = radii.every((radius) => String(radius) === String(topRight));
  const shapes = [
    box(topLeft[0] - w, w - topRight[0], isEven ? -h : 0, h),
    box(-w, isEven ? w : 0, bottomLeft[1] - h, h - topLeft[1]),
  ];
  if (!isEven)
    shapes.push(
      box(bottomLeft[0] - w, w - bottomRight[0], -h, 0),
      box(0, w, bottomRight[1] - h, h - topRight[1]),
    );
  CORNERS.forEach(([, right, up], corner) => {
    const [a, b] = radii[corner];
    const [major, minor] = [Math.max(a, b), Math.min(a, b)];
    const focalSquared = major * major - minor * minor;
    for (let piece = 0; minor > 0 && piece <= (major > minor ? PIECES : 0); piece++) {
      const along = ((piece / PIECES) * focalSquared) / major;
      shapes.push({
        type: "sphere",
        radius: minor * Math.sqrt(1 - (along && (along * along) / focalSquared)),
        position: { x: x + right * (w - a + (a > b ? along : 0)), y: y + up * (h - b + (a > b ? 0 : along)) },
      });
    }
  });
  return shapes;
}

/** For a 3D camera: the outline, drawn out along the lines of sight. The box is in clip coordinates. */
export function sleeveOf({ x, y, halfWidth, halfHeight, radii }: RoundedBox, camera: CameraMatrices): Shape {
  const positions: number[] = [];
  const indices: number[] = [];
  const eye = camera.position;
  CORNERS.forEach(([, right, up], corner) => {
    const [a, b] = radii[corner];
    for (let piece = 0; piece <= (a * b > 0 ? PIECES : 0); piece++) {
      const angle = ((corner + piece / PIECES) * Math.PI) / 2;
      const point = camera.unproject(
        x + right * (halfWidth - a) + a * Math.cos(angle),
        y + up * (halfHeight - b) + b * Math.sin(angle),
      );
      for (const depth of DEPTHS)
        positions.push(
          ...[point.x, point.y, point.z].map((to, axis) => eye[axis] + depth * (to - eye[axis])),
        );
    }
  });
  const count = positions.length / 3;
  for (let at = 0; at < count; at += 2)
    indices.push(...[0, 1, 2, 2, 1, 3].map((step) => (at + step) % count));
  return { type: "mesh", positions, indices };
}

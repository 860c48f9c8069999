// Shapes made of many pieces: a piece is picked by its weight, then a place in it.
import type { ShapeOf } from "../format/generated/checked.js";
import { pixelBytes } from "../format/values.js";
import { add, ratio, root } from "./arithmetic.js";
import type { Scope } from "./scope.js";
import type { Place } from "./shapes.js";
import { once, pickRow, weighRows } from "./tables.js";
import { along, perAxis, times, unit, type Vec } from "./vectors.js";

/** `Math.hypot` is not the same on every engine. */
function length([x, y, z]: number[]): number {
  return Math.sqrt(x * x + y * y + z * z);
}

function difference(a: number[], b: number[]): number[] {
  return a.map((value, axis) => value - b[axis]);
}

/** Each row: a corner, the edge to the second corner, the edge from that to the third, and the normal. */
const triangles = /* @__PURE__ */ once(({ positions, indices }: ShapeOf<"mesh">) => {
  const rows: number[] = [];
  const corner = (index: number): number[] => {
    const at = (indices ? indices[index] : index) * 3;
    return positions.slice(at, at + 3);
  };
  for (let first = 0; first < (indices?.length ?? positions.length / 3); first += 3) {
    const [a, b, c] = [corner(first), corner(first + 1), corner(first + 2)];
    const [u, v] = [difference(b, a), difference(c, b)];
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    rows.push(length(normal), ...a, ...u, ...v, ...normal);
  }
  return weighRows(rows, 13);
});

/** Each row: a point, and the way to the next. */
const segments = /* @__PURE__ */ once(({ points, closed }: ShapeOf<"path">) => {
  const corners = (closed ? [...points, points[0]] : points).map(({ x, y, z }) => [x, y, z]);
  const rows = corners.slice(1).flatMap((to, index) => {
    const way = difference(to, corners[index]);
    return [length(way), ...corners[index], ...way];
  });
  return weighRows(rows, 7);
});

/** Each row: a pixel's lower left corner, from the image's centre, and its colour. */
const pixels = /* @__PURE__ */ once(({ width, height, data }: ShapeOf<"image">) => {
  const bytes = pixelBytes(data);
  const rows: number[] = [];
  for (let at = 0; at < bytes.length; at += 4) {
    const x = ((at / 4) % width) - width / 2;
    const y = height / 2 - 1 - Math.floor(at / 4 / width);
    if (bytes[at + 3] > 0)
      rows.push(bytes[at + 3], x, y, bytes[at] / 255, bytes[at + 1] / 255, bytes[at + 2] / 255);
  }
  return weighRows(rows, 6);
});

function pickPiece(rows: ReturnType<typeof weighRows>, scope: Scope): (firstField: number) => Vec {
  const field = pickRow(rows, scope.random("piece"));
  return (first) => perAxis((axis) => field(first + axis));
}

export function onMesh(shape: ShapeOf<"mesh">, scope: Scope): Place {
  const triangle = pickPiece(triangles(shape), scope);
  const edgePoint = along(triangle(3), triangle(6), scope.random("across"));
  return {
    position: along(triangle(0), edgePoint, root(scope.random("along"))),
    direction: unit(triangle(9)),
  };
}

export function onPath(shape: ShapeOf<"path">, scope: Scope): Place {
  const segment = pickPiece(segments(shape), scope);
  return { position: along(segment(0), segment(3), scope.random("along")) };
}

export function onImage(shape: ShapeOf<"image">, scope: Scope): Place {
  const pixel = pickPiece(pixels(shape), scope);
  const [x, y] = pixel(0);
  const pixelSize = shape.size === undefined ? 1 : ratio(scope.value("size", shape.size), shape.width);
  return {
    position: times([add(x, scope.random("x")), add(y, scope.random("y")), 0], pixelSize),
    tint: shape.useColor ? pixel(2) : undefined,
  };
}

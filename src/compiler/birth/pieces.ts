// Shapes made of many pieces: a piece is picked by its weight, then a position in it.
import type { ShapeOf } from "../../format/generated/checked.js";
import { add, div, ratio, root, sub } from "../ir/arithmetic.js";
import { apply, type Term } from "../ir/graph.js";
import type { Scope } from "../scope.js";
import { once, pickRow, weighRows } from "../ir/tables.js";
import { along, perAxis, times, unit, type Vec } from "../ir/vectors.js";
import { evenTable, sampleEvenly } from "./even.js";

export interface ShapeSample {
  position: Vec;
  /** A unit vector; +y when the shape has none of its own. */
  direction?: Vec;
  tint?: Vec;
}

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
  return weighRows(Float32Array.from(rows), 13);
});

/** Each row: a point, and the vector to the next. */
const segments = /* @__PURE__ */ once(({ points, closed }: ShapeOf<"path">) => {
  const corners = (closed ? [...points, points[0]] : points).map(({ x, y, z }) => [x, y, z]);
  const rows = corners.slice(1).flatMap((to, index) => {
    const step = difference(to, corners[index]);
    return [length(step), ...corners[index], ...step];
  });
  return weighRows(Float32Array.from(rows), 7);
});

/** Each row, as integers: a pixel's column and row in 16 bits each, and its red, green and blue in 8. */
const pixels = /* @__PURE__ */ once(({ width, data }: ShapeOf<"image">) => {
  let count = 0;
  for (let at = 3; at < data.length; at += 4) if (data[at] > 0) count++;
  const table = new Float32Array(count * 3);
  const integers = new Int32Array(table.buffer);
  for (let pixel = 0, row = 0; pixel < data.length >> 2; pixel++) {
    const at = pixel << 2;
    if (data[at + 3] === 0) continue;
    table[row++] = data[at + 3];
    integers[row++] = (pixel % width) | ((pixel / width) << 16);
    integers[row++] = data[at] | (data[at + 1] << 8) | (data[at + 2] << 16);
  }
  return weighRows(table, 3);
});

const evenPixels = /* @__PURE__ */ once(evenTable);

function pickPiece(rows: ReturnType<typeof weighRows>, share: Term): (firstField: number) => Vec {
  const field = pickRow(rows, share);
  return (first) => perAxis((axis) => field(first + axis));
}

/** Shares that pick a triangle, a place on its far edge, and how far toward that from its first corner. */
export function meshDraws(scope: Scope): Record<"piece" | "across" | "outward", Term> {
  return {
    piece: scope.random("piece"),
    across: scope.random("across"),
    outward: root(scope.random("along")),
  };
}

export function onMesh(shape: ShapeOf<"mesh">, scope: Scope): ShapeSample {
  const { piece, across, outward } = meshDraws(scope);
  const triangle = pickPiece(triangles(shape), piece);
  const edgePoint = along(triangle(3), triangle(6), across);
  return {
    position: along(triangle(0), edgePoint, outward),
    direction: unit(triangle(9)),
  };
}

export function onPath(shape: ShapeOf<"path">, scope: Scope): ShapeSample {
  const segment = pickPiece(segments(shape), scope.random("piece"));
  return { position: along(segment(0), segment(3), scope.random("along")) };
}

export function onImage(shape: ShapeOf<"image">, scope: Scope): ShapeSample {
  const pixelSize = shape.size === undefined ? 1 : ratio(scope.value("size", shape.size), shape.width);
  if (shape.even) {
    const { position, tint } = sampleEvenly(evenPixels(shape), scope);
    return { position: times(position, pixelSize), tint: shape.useColor ? tint : undefined };
  }
  const field = pickRow(pixels(shape), scope.random("piece"));
  const bits = (index: number, shift: number, mask: number): Term =>
    apply("bitField", { a: field(index), shift, mask }).result;
  // Of the pixel's lower left corner, from the image's centre.
  const x = sub(bits(0, 0, 0xffff), shape.width / 2);
  const y = sub(shape.height / 2 - 1, bits(0, 16, 0xffff));
  return {
    position: times([add(x, scope.random("x")), add(y, scope.random("y")), 0], pixelSize),
    tint: shape.useColor ? perAxis((channel) => div(bits(1, 8 * channel, 0xff), 255)) : undefined,
  };
}

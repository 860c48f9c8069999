// The triangles of mesh particles. The built-in ones are one unit across.
import type { Model, Render } from "../../format/generated/checked.js";
import type { DrawMesh } from "./batch.js";

type Vector = number[];

function unit(vector: Vector): Vector {
  const length = Math.hypot(...vector) || 1;
  return vector.map((part) => part / length);
}

function faceNormal([a, b, c]: Vector[]): Vector {
  const edge = (to: Vector, axis: number): number => to[axis % 3] - a[axis % 3];
  return [0, 1, 2].map(
    (axis) => edge(b, axis + 1) * edge(c, axis + 2) - edge(b, axis + 2) * edge(c, axis + 1),
  );
}

function fromModel({ positions, normals, uvs, indices }: Model): DrawMesh {
  const order = indices ?? Array.from({ length: positions.length / 3 }, (_, index) => index);
  const at = (numbers: number[], index: number): Vector => numbers.slice(index * 3, index * 3 + 3);
  const vertices = new Float32Array(order.length * 8);
  order.forEach((index, corner) => {
    const face = at(order, Math.floor(corner / 3));
    const normal = normals ? at(normals, index) : faceNormal(face.map((each) => at(positions, each)));
    // Without uvs, a material still needs coordinates: they are projected along z.
    const [u, v] = uvs?.slice(index * 2, index * 2 + 2) ?? at(positions, index).map((part) => part + 0.5);
    vertices.set([...at(positions, index), u, ...unit(normal), v], corner * 8);
  });
  return { vertices, isTextured: uvs !== undefined };
}

/** The corners of an octahedron's faces, each split in four so many times, on the unit sphere. */
function ball(splits: number): Vector[] {
  let faces = [0, 1, 2, 3, 4, 5, 6, 7].map((octant) => {
    const [x, y, z] = [1, 2, 4].map((bit) => (octant & bit ? -1 : 1));
    const corners = [
      [x, 0, 0],
      [0, y, 0],
      [0, 0, z],
    ];
    return x * y * z > 0 ? corners : corners.reverse();
  });
  const middle = (a: Vector, b: Vector): Vector => unit(a.map((part, axis) => part + b[axis]));
  for (let split = 0; split < splits; split++) {
    faces = faces.flatMap(([a, b, c]) => {
      const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
      return [
        [a, ab, ca],
        [ab, b, bc],
        [ca, bc, c],
        [ab, bc, ca],
      ];
    });
  }
  return faces.flat();
}

function dented(corners: Vector[], extent: Vector): Model {
  const depth = ([x, y, z]: Vector): number => 0.4 + 0.1 * Math.sin(5 * x + 9 * y + 14 * z + 1);
  return {
    positions: corners.flatMap((corner) => corner.map((part, axis) => part * extent[axis] * depth(corner))),
  };
}

function cube(): Model {
  const square = [0, 1, 3, 0, 3, 2].map((corner) => [corner & 1, corner >> 1]);
  const face = (axis: number, side: number): number[] =>
    square.flatMap(([right, up]) => {
      const [u, v, w] = [right - 0.5, up - 0.5, side / 2];
      return axis === 0 ? [w, v, -side * u] : axis === 1 ? [u, w, -side * v] : [side * u, v, w];
    });
  const faces = [0, 1, 2].flatMap((axis) => [face(axis, 1), face(axis, -1)]);
  return { positions: faces.flat(), uvs: faces.flatMap(() => square.flat()) };
}

function sphere(): Model {
  const normals = ball(2).flat();
  return { positions: normals.map((part) => part / 2), normals };
}

/**
 * A surface about y, from the radius and height `from` at v = 0 to those of `to` at v = 1. u runs counter-clockwise as
 * seen from +y, through these degrees, and passes +z half way.
 */
function revolved(from: Vector, to: Vector, degrees: number, rows: number): Model {
  const columns = degrees / 7.5;
  const [outward, upward] = [to[1] - from[1], from[0] - to[0]];
  const model = {
    positions: [] as number[],
    normals: [] as number[],
    uvs: [] as number[],
    indices: [] as number[],
  };
  for (let row = 0; row <= rows; row++) {
    const [radius, height] = from.map((part, axis) => part + ((to[axis] - part) * row) / rows);
    for (let column = 0; column <= columns; column++) {
      const angle = ((column / columns - 0.5) * degrees * Math.PI) / 180;
      const [x, z] = [Math.sin(angle), Math.cos(angle)];
      model.positions.push(radius * x, height, radius * z);
      model.normals.push(outward * x, upward, outward * z);
      model.uvs.push(column / columns, row / rows);
      const [here, above] = [row * (columns + 1) + column, (row + 1) * (columns + 1) + column];
      if (row < rows && column < columns)
        model.indices.push(here, here + 1, above + 1, here, above + 1, above);
    }
  }
  return model;
}

// Where the radius changes, several rows keep a texture from bending at the quads' diagonals.
const SURFACES = {
  ring: () => revolved([0.25, 0], [0.5, 0], 360, 2),
  arc: () => revolved([0.25, 0], [0.5, 0], 180, 2),
  cylinder: () => revolved([0.5, -0.5], [0.5, 0.5], 360, 1),
  cone: () => revolved([0.5, -0.5], [0, 0.5], 360, 6),
};

const MODELS = {
  ...SURFACES,
  cube,
  sphere,
  rock: () => dented(ball(1), [1, 0.75, 0.9]),
  shard: () => dented(ball(0), [0.5, 1, 0.2]),
};
const built: Partial<Record<keyof typeof MODELS, DrawMesh>> = {};

export function meshOf(mesh: Render["mesh"]): DrawMesh {
  return typeof mesh === "object"
    ? fromModel(mesh)
    : (built[mesh] ??= { ...fromModel(MODELS[mesh]()), isOpen: mesh in SURFACES });
}

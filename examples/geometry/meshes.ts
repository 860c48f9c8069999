// A vertex is a normal and a corner, and lies at corner × inner + normal × rounding. So one mesh makes every
// rounded box, and a sphere is a box that is all rounding.

export interface Mesh {
  vertices: number[];
  /** Without them, the vertices are taken in order. */
  triangles?: number[];
}

/** Facets in a quarter turn. */
const FACETS = 10;

/** Angles round a circle, with the quarter that each is in. Where two quarters meet, the angle comes twice. */
function arcs(quarters: number): { angle: number; middle: number }[] {
  return Array.from({ length: quarters * (FACETS + 1) }, (_, index) => {
    const quarter = Math.floor(index / (FACETS + 1));
    const turns = quarter + (index % (FACETS + 1)) / FACETS;
    return { angle: (turns * Math.PI) / 2, middle: ((quarter + 0.5) * Math.PI) / 2 };
  });
}

function direction(around: number, down: number): number[] {
  return [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)];
}

export function solidMesh(): Mesh {
  const [columns, rows] = [arcs(4), arcs(2)];
  const at = (column: number, row: number): number => row * columns.length + (column % columns.length);
  const quad = (a: number, b: number, c: number, d: number): number[] => [a, b, c, a, c, d];
  const vertices = rows.flatMap((down) =>
    columns.flatMap((around) => [
      ...direction(around.angle, down.angle),
      ...direction(around.middle, down.middle).map(Math.sign),
    ]),
  );
  const sides = rows
    .slice(1)
    .flatMap((_, row) =>
      columns.flatMap((_, x) => quad(at(x, row), at(x, row + 1), at(x + 1, row + 1), at(x + 1, row))),
    );
  const cap = (row: number, [a, b, c, d]: number[]): number[] =>
    quad(
      ...([a, b, c, d].map((quarter) => at(quarter * (FACETS + 1), row)) as [number, number, number, number]),
    );
  return { vertices, triangles: [...sides, ...cap(0, [0, 1, 2, 3]), ...cap(rows.length - 1, [3, 2, 1, 0])] };
}

export function groundMesh(): Mesh {
  const corners = [
    [-1, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
  ];
  return { vertices: corners.flatMap(([x, z]) => [0, 1, 0, x, 0, z]), triangles: [0, 1, 2, 0, 2, 3] };
}

/** Any triangles, each with its face's normal. */
export function facetedMesh(positions: Float32Array, indices: Uint32Array): Mesh {
  const vertices: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => {
      const at = 3 * indices[first + corner];
      return [positions[at], positions[at + 1], positions[at + 2]];
    });
    const normal = [1, 2, 0].map((u) => {
      const v = (u + 1) % 3;
      return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    });
    const length = Math.hypot(...normal);
    if (length === 0) continue;
    for (const corner of [a, b, c]) vertices.push(...normal.map((part) => part / length), ...corner);
  }
  return { vertices };
}

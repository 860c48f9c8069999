// A level of 100,000 triangles: a round hall with a paved floor, a stepped dais, a ring of columns and a low wall.
export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
}

type Point = readonly [x: number, y: number, z: number];
/** A point of an outline: its distance from the axis, and its height. */
type Outline = readonly (readonly [radius: number, y: number])[];

export const HALL_RADIUS = 12;
export const DAIS_HEIGHT = 1.2;
const COLUMNS = 10;
/** Of the floor's grid, along each side. There are six to a paving stone. */
const CELLS = 210;

// prettier-ignore
const DAIS: Outline = [
  [3.4, -0.2], [3.4, 0.3], [2.8, 0.3], [2.8, 0.6], [2.2, 0.6], [2.2, 0.9], [1.6, 0.9], [1.6, DAIS_HEIGHT], [0, DAIS_HEIGHT],
];
// prettier-ignore
const COLUMN: Outline = [
  [0.75, -0.2], [0.75, 0.3], [0.62, 0.34], [0.66, 0.44], [0.62, 0.54], [0.48, 0.6], [0.48, 2], [0.45, 4], [0.4, 6],
  [0.55, 6.1], [0.7, 6.4], [0.7, 6.6], [0, 6.6],
];
// prettier-ignore
const WALL: Outline = [[HALL_RADIUS, -0.2], [HALL_RADIUS, 1.4], [HALL_RADIUS - 0.6, 1.4], [HALL_RADIUS - 0.6, -0.2]];

/** Rows of stones, each a little higher or lower than the next, with grooves between them. */
function pavingHeight(column: number, row: number): number {
  const course = Math.floor(row / 6);
  const shifted = column + 3 * (course % 2);
  if (row % 6 === 0 || shifted % 6 === 0) return -0.05;
  return 0.02 * Math.sin(12.9 * course + 7.3 * Math.floor(shifted / 6) ** 2);
}

export function buildHall(): Triangles {
  const [positions, indices]: number[][] = [[], []];

  function addGrid(columns: number, rows: number, pointAt: (column: number, row: number) => Point): void {
    const first = positions.length / 3;
    for (let row = 0; row <= rows; row++)
      for (let column = 0; column <= columns; column++) {
        positions.push(...pointAt(column, row));
        const [near, far] = [row, row + 1].map((each) => first + each * (columns + 1) + column);
        if (row < rows && column < columns) indices.push(near, far, near + 1, near + 1, far, far + 1);
      }
  }

  function addTurned(outline: Outline, sides: number, x = 0, z = 0): void {
    addGrid(sides, outline.length - 1, (side, row) => {
      const [[radius, y], angle] = [outline[row], (2 * Math.PI * (side % sides)) / sides];
      return [x + radius * Math.cos(angle), y, z + radius * Math.sin(angle)];
    });
  }

  const across = (cell: number): number => HALL_RADIUS * ((2 * cell) / CELLS - 1);
  addGrid(CELLS, CELLS, (column, row) => [across(column), pavingHeight(column, row), across(row)]);
  addTurned(DAIS, 96);
  addTurned(WALL, 128);
  for (let index = 0; index < COLUMNS; index++) {
    const angle = (2 * Math.PI * index) / COLUMNS;
    addTurned(COLUMN, 40, 7 * Math.cos(angle), 7 * Math.sin(angle));
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

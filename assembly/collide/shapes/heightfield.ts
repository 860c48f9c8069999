// x, y, z: the centre. u, w: the full width and depth. v: the scale of the heights. xx to zz: its axes.
// grid: the heights in its vectors' x, with the field's z along the grid's y.
import { anchorOf, fromOwnAxes, inOwnAxes } from "../records";
import { Collider } from "../../layout";
import { sub } from "../../ops/arithmetic";
import { gridPoint, inCells } from "../../ops/grid";
import { lengthOf, times, vector, withW, xOf, yOf, zOf } from "../../vector";

/** Cells in one unit of length, along the axis that has more. */
export function cellDensity(field: Collider): f32 {
  const grid = field.grid;
  return max((grid.sizeX - 1) / max<f32>(field.u, 1e-12), (grid.sizeY - 1) / max<f32>(field.w, 1e-12));
}

/** The distance is to the plane that touches the ground straight below or above the point. */
export function probeHeightfield(field: Collider, point: v128): v128 {
  const grid = field.grid;
  const local = inOwnAxes(field, sub(point, anchorOf(field)));
  const width = max<f32>(field.u, 1e-12);
  const depth = max<f32>(field.w, 1e-12);
  const across = xOf(local) / width;
  const down = zOf(local) / depth;
  const cells = inCells(grid, vector(across + 0.5, down + 0.5, 0));
  const column = <i32>xOf(cells);
  const row = <i32>yOf(cells);
  const s = xOf(cells) - <f32>column;
  const t = yOf(cells) - <f32>row;

  const corner = xOf(gridPoint(grid, column, row, 0));
  const riseX = xOf(gridPoint(grid, column + 1, row, 0)) - corner;
  const riseZ = xOf(gridPoint(grid, column, row + 1, 0)) - corner;
  const twist = xOf(gridPoint(grid, column + 1, row + 1, 0)) - corner - riseX - riseZ;
  const scale = field.v;
  const height = scale * (corner + riseX * s + (riseZ + twist * s) * t);
  const slopeX: f32 = abs(across) < 0.5 ? (scale * (riseX + twist * t) * (grid.sizeX - 1)) / width : 0;
  const slopeZ: f32 = abs(down) < 0.5 ? (scale * (riseZ + twist * s) * (grid.sizeY - 1)) / depth : 0;

  const upward = vector(-slopeX, 1, -slopeZ);
  const cosine = <f32>1 / lengthOf(upward);
  return withW(fromOwnAxes(field, times(upward, cosine)), (yOf(local) - height) * cosine);
}

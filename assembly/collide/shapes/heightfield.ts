// x, y, z: the centre. u, w: the full width and depth. v: the scale of the heights. xx to zz: its axes.
// table: a grid with the heights in its vectors' x, with the field's z along the grid's y.
import { anchorOf, fromOwnAxes, inOwnAxes } from "../records";
import { Collider, Grid } from "../../layout";
import { roundDown, sub } from "../../ops/arithmetic";
import { gridPoint, inCells } from "../../ops/grid";
import { along, lengthOf, times, vector, withW, wOf, xOf, yOf, zOf } from "../../vector";

/** Cells in one unit of length, along the axis that has more. */
export function cellDensity(field: Collider): f32 {
  const grid = changetype<Grid>(field.table);
  return max((grid.sizeX - 1) / max<f32>(field.u, 1e-12), (grid.sizeY - 1) / max<f32>(field.w, 1e-12));
}

/** A point in the field's own space, in cells. */
function cellsAt(field: Collider, local: v128): v128 {
  const across = xOf(local) / max<f32>(field.u, 1e-12);
  const down = zOf(local) / max<f32>(field.w, 1e-12);
  return inCells(changetype<Grid>(field.table), vector(across + 0.5, down + 0.5, 0));
}

/** The probe of `local` against the plane that touches the ground straight below or above `sample`, in its own space. */
function probeTangent(field: Collider, local: v128, sample: v128): v128 {
  const grid = changetype<Grid>(field.table);
  const width = max<f32>(field.u, 1e-12);
  const depth = max<f32>(field.w, 1e-12);
  const cells = cellsAt(field, sample);
  const column = <i32>xOf(cells);
  const row = <i32>yOf(cells);
  const s = xOf(cells) - <f32>column;
  const t = yOf(cells) - <f32>row;

  const corner = xOf(gridPoint(grid, column, row, 0));
  const riseX = xOf(gridPoint(grid, column + 1, row, 0)) - corner;
  const riseZ = xOf(gridPoint(grid, column, row + 1, 0)) - corner;
  const twist = xOf(gridPoint(grid, column + 1, row + 1, 0)) - corner - riseX - riseZ;
  const scale = field.v;
  const slopeX: f32 =
    abs(xOf(sample)) < width * 0.5 ? (scale * (riseX + twist * t) * (grid.sizeX - 1)) / width : 0;
  const slopeZ: f32 =
    abs(zOf(sample)) < depth * 0.5 ? (scale * (riseZ + twist * s) * (grid.sizeY - 1)) / depth : 0;
  const aside = sub(local, sample);
  const height =
    scale * (corner + riseX * s + (riseZ + twist * s) * t) + slopeX * xOf(aside) + slopeZ * zOf(aside);

  const upward = vector(-slopeX, 1, -slopeZ);
  const cosine = <f32>1 / lengthOf(upward);
  return withW(times(upward, cosine), (yOf(local) - height) * cosine);
}

/** A ball may touch a slope beside it before the ground below it, so it looks a radius each way too. */
function probeAround(field: Collider, local: v128, nearest: v128): v128 {
  for (let side = 0; side < 4; side++) {
    const step = side & 1 ? field.margin : -field.margin;
    const sample = along(local, side & 2 ? vector(1, 0, 0) : vector(0, 0, 1), step);
    const probed = probeTangent(field, local, sample);
    const foot = along(local, withW(probed, 0), -wOf(probed));
    const isOnCell = i32x4.all_true(
      f32x4.eq(roundDown(cellsAt(field, foot)), roundDown(cellsAt(field, sample))),
    );
    if (isOnCell && wOf(probed) > 0 && wOf(probed) < wOf(nearest)) nearest = probed;
  }
  return nearest;
}

/** The distance is to the plane that touches the ground straight below or above the point. */
export function probeHeightfield(field: Collider, point: v128): v128 {
  const local = inOwnAxes(field, sub(point, anchorOf(field)));
  let probed = probeTangent(field, local, local);
  if (field.margin > 0 && field.side > 0) probed = probeAround(field, local, probed);
  return withW(fromOwnAxes(field, probed), wOf(probed));
}

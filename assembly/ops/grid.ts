import { Grid } from "../layout";
import { Lanes, Output, Setting } from "../vm/operands";
import { splat, write } from "../simd";
import { between, vector, xOf, yOf, zOf } from "../vector";
import { least, most, mul, roundDown, sub } from "./arithmetic";

/** A position from 0 to 1 on each axis, in cells. Positions beyond the grid, and NaN, land on its edge. */
export function inCells(grid: Grid, position: v128): v128 {
  const last = sub(v128.load(changetype<usize>(grid)), splat(1));
  return mul(least(splat(1), most(splat(0), position)), last);
}

export function gridPoint(grid: Grid, x: i32, y: i32, z: i32): v128 {
  const sizeX = <i32>grid.sizeX;
  const sizeY = <i32>grid.sizeY;
  const index = (min(z, <i32>grid.sizeZ - 1) * sizeY + min(y, sizeY - 1)) * sizeX + min(x, sizeX - 1);
  return v128.load(changetype<usize>(grid) + offsetof<Grid>() + (index << 4));
}

function sampleSlice(grid: Grid, x: i32, y: i32, z: i32, share: v128): v128 {
  const lower = between(gridPoint(grid, x, y, z), gridPoint(grid, x + 1, y, z), xOf(share));
  const upper = between(gridPoint(grid, x, y + 1, z), gridPoint(grid, x + 1, y + 1, z), xOf(share));
  return between(lower, upper, yOf(share));
}

function sample(grid: Grid, position: v128): v128 {
  const cells = inCells(grid, position);
  const share = sub(cells, roundDown(cells));
  const x = <i32>xOf(cells);
  const y = <i32>yOf(cells);
  const z = <i32>zOf(cells);
  const near = sampleSlice(grid, x, y, z, share);
  return zOf(share) == 0 ? near : between(near, sampleSlice(grid, x, y, z + 1, share), zOf(share));
}

function shifted(lanes: v128): v128 {
  return v128.shuffle<f32>(lanes, lanes, 1, 2, 3, 0);
}

/** Trilinear interpolation in a grid of vectors, which spans 0 to 1 on each axis. */
export function sampleGrid(
  gx: Output,
  gy: Output,
  gz: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  grid: Setting,
): void {
  const table = changetype<Grid>(i32x4.extract_lane(grid, 0));
  let xs = x;
  let ys = y;
  let zs = z;
  // Each round swaps the first lane's position for its value and moves that to the back.
  for (let round = 0; round < 4; round++) {
    const value = sample(table, vector(xOf(xs), xOf(ys), xOf(zs)));
    xs = shifted(f32x4.replace_lane(xs, 0, xOf(value)));
    ys = shifted(f32x4.replace_lane(ys, 0, yOf(value)));
    zs = shifted(f32x4.replace_lane(zs, 0, zOf(value)));
  }
  write(gx, xs);
  write(gy, ys);
  write(gz, zs);
}

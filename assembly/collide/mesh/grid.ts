// A coarse distance field around a mesh, which clears most particles without a search of its hierarchy. Each cell has
// a byte: how many cells it is, along the longest axis, from one that a triangle may touch.
import { allocate, free } from "../../heap";
import { Mesh } from "../../layout";
import { add, div, least, magnitude, most, mul, roundDown, sub } from "../../ops/arithmetic";
import { splat } from "../../simd";
import { dot, sumOfSizes, times, vector, wOf, xOf, yOf, zOf } from "../../vector";

const MOST_CELLS: f32 = 131072;
const CELLS_PER_TRIANGLE: f32 = 64;
/** A cell that is further than this has this. */
const FURTHEST = 8;
/** Visits to cells while marking, for each cell. Beyond that, as under a heap of huge triangles, the grid says nothing. */
const VISITS_PER_CELL = 32;
/** Adding it to a whole number leaves that in the low bits. */
const INTEGER_BITS: f32 = 8388608;

let visitsLeft = 0;

function cellCount(mesh: Mesh): usize {
  return <usize>(xOf(mesh.cells) * yOf(mesh.cells) * zOf(mesh.cells));
}

function distancesOf(mesh: Mesh): usize {
  return changetype<usize>(mesh) + mesh.distances;
}

/** Lays the grid out after the first `bytes` of a mesh whose bounds are set. */
export function fitGrid(mesh: Mesh, triangles: i32): void {
  const size = sub(mesh.high, mesh.low);
  const allowed = min(MOST_CELLS, <f32>(triangles + 16) * CELLS_PER_TRIANGLE);
  mesh.density = 1024 / max(sumOfSizes(size), <f32>1e-20);
  do {
    mesh.density *= 0.9;
    mesh.cells = add(roundDown(times(size, mesh.density)), splat(1));
  } while (xOf(mesh.cells) * yOf(mesh.cells) * zOf(mesh.cells) > allowed);
  visitsLeft = <i32>cellCount(mesh) * VISITS_PER_CELL + 8 * triangles;
  mesh.distances = mesh.bytes;
  mesh.bytes += cellCount(mesh) + 16;
}

function cellOf(mesh: Mesh, point: v128): v128 {
  return least(roundDown(times(sub(point, mesh.low), mesh.density)), sub(mesh.cells, splat(1)));
}

/** Sets the bytes of the cells that both its bounds and its plane touch. */
export function markTriangle(mesh: Mesh, plane: v128, low: v128, high: v128): void {
  const first = cellOf(mesh, low);
  const last = cellOf(mesh, high);
  const size: f32 = 1 / mesh.density;
  const reach = sumOfSizes(plane) * size * 0.501 + mesh.rounding;
  const origin = add(mesh.low, splat(size * 0.5));
  for (let z = zOf(first); z <= zOf(last) && visitsLeft >= 0; z++) {
    for (let y = yOf(first); y <= yOf(last); y++) {
      const row = distancesOf(mesh) + <usize>((z * yOf(mesh.cells) + y) * xOf(mesh.cells));
      for (let x = xOf(first); x <= xOf(last); x++, visitsLeft--) {
        const centre = add(origin, times(vector(x, y, z), size));
        if (abs(dot(centre, plane) - wOf(plane)) <= reach) store<u8>(row + <usize>x, 1);
      }
    }
  }
}

/** Each byte becomes the least of itself and its neighbours `stride` apart. Rows wrap, which only brings cells nearer. */
function erode(to: usize, from: usize, bytes: usize, stride: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const beside = i8x16.min_u(v128.load(from + at - stride), v128.load(from + at + stride));
    v128.store(to + at, i8x16.min_u(v128.load(from + at), beside));
  }
}

/** Works the distances out, once all triangles are marked. */
export function finishGrid(mesh: Mesh): void {
  const distances = distancesOf(mesh);
  const bytes = cellCount(mesh);
  const row = <usize>xOf(mesh.cells);
  const slab = row * <usize>yOf(mesh.cells);
  const span = bytes + slab + 16;
  const room = visitsLeft < 0 ? 0 : allocate(slab + 2 * span);
  if (!room) return memory.fill(distances, 0, bytes);
  // Two copies take turns at holding 1 for each cell that is still clear, as the marks grow by a cell in each round.
  memory.fill(room, 1, slab + 2 * span);
  let clear = room + slab;
  let other = clear + span;
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(clear + at, v128.xor(v128.load(distances + at), i8x16.splat(1)));
  memory.fill(distances, 0, bytes);
  for (let round = 0; round < FURTHEST; round++) {
    for (let at: usize = 0; at < bytes; at += 16)
      v128.store(distances + at, i8x16.add(v128.load(distances + at), v128.load(clear + at)));
    erode(other, clear, bytes, 1);
    erode(clear, other, bytes, row);
    erode(other, clear, bytes, slab);
    const eroded = other;
    other = clear;
    clear = eroded;
  }
  free(room);
}

/** In cells. A point outside the grid is no nearer to a triangle than its nearest in the grid. NaN lands in the first. */
function cellsAlong(position: v128, low: f32, cells: f32, density: v128): v128 {
  return least(most(splat(0), mul(sub(position, splat(low)), density)), splat(cells - 0.001));
}

/** From the nearer face of its cell. */
function insetOf(cells: v128): v128 {
  return magnitude(sub(cells, f32x4.nearest(cells)));
}

/** No triangle is nearer than this to each of four points, in the mesh's own space. */
export function clearanceIn(mesh: Mesh, x: v128, y: v128, z: v128): v128 {
  const low = mesh.low;
  const cells = mesh.cells;
  const density = splat(mesh.density);
  const u = inline.always(cellsAlong(x, xOf(low), xOf(cells), density));
  const v = inline.always(cellsAlong(y, yOf(low), yOf(cells), density));
  const w = inline.always(cellsAlong(z, zOf(low), zOf(cells), density));
  const row = add(mul(roundDown(w), splat(yOf(mesh.cells))), roundDown(v));
  const cell = add(mul(row, splat(xOf(mesh.cells))), roundDown(u));
  const index = i32x4.sub(add(cell, splat(INTEGER_BITS)), splat(INTEGER_BITS));
  const distances = distancesOf(mesh);
  let steps = v128.load8_lane(distances + i32x4.extract_lane(index, 0), splat(0), 0);
  steps = v128.load8_lane(distances + i32x4.extract_lane(index, 1), steps, 4);
  steps = v128.load8_lane(distances + i32x4.extract_lane(index, 2), steps, 8);
  steps = v128.load8_lane(distances + i32x4.extract_lane(index, 3), steps, 12);
  const inset = least(least(inline.always(insetOf(u)), inline.always(insetOf(v))), inline.always(insetOf(w)));
  const inGrid = div(add(f32x4.convert_i32x4_s(steps), sub(inset, splat(1.002))), density);
  const beyondX = most(sub(splat(xOf(mesh.low)), x), sub(x, splat(xOf(mesh.high))));
  const beyondY = most(sub(splat(yOf(mesh.low)), y), sub(y, splat(yOf(mesh.high))));
  const beyondZ = most(sub(splat(zOf(mesh.low)), z), sub(z, splat(zOf(mesh.high))));
  return most(inGrid, most(most(beyondX, beyondY), beyondZ));
}

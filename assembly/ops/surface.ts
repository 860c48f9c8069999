// Births on a skinned or morphed mesh. Only the three vertices of each birth's triangle are posed, each in one vector.
import { Emitter, Patch, Surface } from "../layout";
import { splat, write } from "../simd";
import { inverseScale } from "../step/space";
import { along, between, cross, lengthOf, times, unrotate, wOf, xOf, yOf, zOf } from "../vector";
import { Immediate, Lanes, Output } from "../vm/operands";
import { add, mul, ratio, sub } from "./arithmetic";

const TRIANGLE_BYTES: usize = 16;

/** The first row whose running share is above this one, or the last. */
function triangleAt(patch: Patch, share: f32): usize {
  let row = patch.triangles;
  for (let left = patch.count; left > 1; left -= left >> 1) {
    const skip = (left >> 1) * TRIANGLE_BYTES;
    if (load<f32>(row + skip - TRIANGLE_BYTES) <= share) row += skip;
  }
  return row;
}

function tripleAt(address: usize): v128 {
  return v128.load32_lane(address + 8, v128.load64_zero(address), 2);
}

function moved(surface: Surface, bone: i32, point: v128): v128 {
  const matrix = surface.pose + 16 + (bone << 6);
  const x = along(v128.load(matrix, 48), v128.load(matrix), xOf(point));
  return along(along(x, v128.load(matrix, 16), yOf(point)), v128.load(matrix, 32), zOf(point));
}

/** From the mesh's origin, so that a small triangle far from the world's keeps the digits of its normal. */
function posed(surface: Surface, vertex: i32): v128 {
  let point = tripleAt(surface.positions + 12 * vertex);
  for (let target = 0; target < surface.morphCount; target++) {
    const influence = load<f32>(surface.influences + (target << 2));
    if (influence != 0)
      point = along(
        point,
        tripleAt(surface.morphs + 12 * (target * surface.vertexCount + vertex)),
        influence,
      );
  }
  if (!surface.joints) return moved(surface, 0, point);
  let sum = splat(0);
  for (let at = vertex << 2, end = at + 4; at < end; at++) {
    const weight = load<f32>(surface.weights + (at << 2));
    if (weight != 0) sum = along(sum, moved(surface, load<u16>(surface.joints + (at << 1)), point), weight);
  }
  return sum;
}

/** The mesh is posed for the end of the update, so this is the emitter's pose at that time. */
function toTargetAxes(a: v128, emitter: Emitter): v128 {
  return mul(unrotate(a, emitter.targetRotation), emitter.mirror);
}

function writeLane(x: usize, y: usize, z: usize, at: usize, a: v128): void {
  store<f32>(x + at, xOf(a));
  store<f32>(y + at, yOf(a));
  store<f32>(z + at, zOf(a));
}

function nextLanes(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 3, 0);
}

/**
 * A point and its triangle's unit normal, in the world or, if `isLocal`, in the emitter's space. `isOn` has all bits
 * where the emitter has a surface; the other lanes are 0. The point is `outward` of the way from the first corner to
 * the place that is `across` the opposite edge.
 */
export function onSurface(
  x: Output,
  y: Output,
  z: Output,
  normalX: Output,
  normalY: Output,
  normalZ: Output,
  isOn: Output,
  owner: Lanes,
  piece: Lanes,
  across: Lanes,
  outward: Lanes,
  layer: Immediate,
  isLocal: Immediate,
): void {
  write(isOn, splat(0));
  for (let at: usize = 0; at < 16; at += 4) {
    const emitter = changetype<Emitter>(i32x4.extract_lane(owner, 0));
    let point = splat(0);
    let normal = splat(0);
    if (emitter && emitter.surface) {
      const surface = emitter.surface;
      const patch = changetype<usize>(surface) + offsetof<Surface>() + layer * offsetof<Patch>();
      const triangle = triangleAt(changetype<Patch>(patch), xOf(piece));
      const a = posed(surface, load<i32>(triangle, 4));
      const b = posed(surface, load<i32>(triangle, 8));
      const c = posed(surface, load<i32>(triangle, 12));
      const origin = v128.load(surface.pose);
      point = add(origin, between(a, between(b, c, xOf(across)), xOf(outward)));
      normal = cross(sub(b, a), sub(c, a));
      normal = ratio(normal, splat(lengthOf(normal) * wOf(origin)));
      if (isLocal) {
        point = times(toTargetAxes(sub(point, emitter.targetPosition), emitter), inverseScale(emitter));
        normal = toTargetAxes(normal, emitter);
      }
      store<i32>(isOn + at, -1);
    }
    writeLane(x, y, z, at, point);
    writeLane(normalX, normalY, normalZ, at, normal);
    owner = nextLanes(owner);
    piece = nextLanes(piece);
    across = nextLanes(across);
    outward = nextLanes(outward);
  }
}

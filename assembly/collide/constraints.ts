// Gives a vector chosen components along up to three normals, one after the other, by Gram-Schmidt.
import { splat } from "../simd";
import { along, dot, times } from "../vector";

/** Below this squared sine, two normals count as parallel: meeting both would magnify a vector a hundred times. */
const PARALLEL: f32 = 1e-4;

export class constraints {
  /** Orthonormal, or 0. They span the normals that have been met. */
  static first: v128 = f32x4.splat(0);
  static second: v128 = f32x4.splat(0);
  static count: i32 = 0;
}

/** `normal` is one along which the vector is already right, or 0. */
export function beginConstraints(normal: v128): void {
  constraints.first = normal;
  constraints.second = splat(0);
  constraints.count = i32(dot(normal, normal) > 0);
}

/**
 * The direction that adds 1 along this normal and nothing along the earlier ones, or 0 if there is none. Later
 * directions then keep off this normal too.
 */
export function directionFor(normal: v128): v128 {
  const first = constraints.first;
  const second = constraints.second;
  const free = along(along(normal, first, -dot(normal, first)), second, -dot(normal, second));
  const length2 = dot(free, free);
  if (constraints.count == 3 || length2 < PARALLEL) return splat(0);
  if (constraints.count++ == 0) constraints.first = normal;
  else constraints.second = times(free, 1 / sqrt(length2));
  return times(free, 1 / length2);
}

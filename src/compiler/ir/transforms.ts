import { mul, ratio, sineCosine, sub } from "./arithmetic.js";
import { applyInOrder, nextOutput, type Term } from "./graph.js";
import {
  along,
  cross,
  dot,
  isZero,
  minus,
  ONES,
  plus,
  scaled,
  times,
  vectorFrom,
  vectorIfNeeded,
  ZERO,
  type Vec,
} from "./vectors.js";

export interface Quaternion {
  axis: Vec;
  w: Term;
}

/** Three orthonormal axes: a rotation, perhaps mirrored. */
export interface Basis {
  axes: readonly [Vec, Vec, Vec];
  /** Unless this is 0, the axes are the identity's wherever none of these is needed. */
  needs: number;
}

/** One space, as seen from another: its points are rotated and scaled, and then moved. */
export interface Transform {
  origin: Vec;
  /** None for the identity. */
  basis: Basis | undefined;
  scale: Term;
}

export const IDENTITY: Transform = { origin: ZERO, basis: undefined, scale: 1 };
export const NO_ROTATION: Quaternion = { axis: ZERO, w: 1 };
export const UNIT_AXES: Basis["axes"] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The quaternion need not have length 1. */
export function basisOf({ axis, w }: Quaternion, mirror: Vec, needs: number): Basis {
  const first = applyInOrder("basis", [axis[0], axis[1], axis[2], w, mirror[0], mirror[1], mirror[2]]);
  return {
    axes: [vectorFrom(first), vectorFrom(nextOutput(first, 3)), vectorFrom(nextOutput(first, 6))],
    needs,
  };
}

export function rotate(basis: Basis | undefined, a: Vec, scale: Term = 1): Vec {
  if (!basis || isZero(a)) return times(a, scale);
  const { axes, needs } = basis;
  const x = axes[0];
  const y = axes[1];
  const z = axes[2];
  const inputs = [a[0], a[1], a[2], x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2], scale];
  const rotated = vectorFrom(applyInOrder("transform", inputs));
  return needs ? vectorIfNeeded(needs, rotated, times(a, scale)) : rotated;
}

export function transposed(basis: Basis | undefined): Basis | undefined {
  if (!basis) return basis;
  const [x, y, z] = basis.axes;
  // prettier-ignore
  return { axes: [[x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]]], needs: basis.needs };
}

export function multiplied(outer: Quaternion, inner: Quaternion): Quaternion {
  return {
    axis: plus(along(times(inner.axis, outer.w), outer.axis, inner.w), cross(outer.axis, inner.axis)),
    w: sub(mul(outer.w, inner.w), dot(outer.axis, inner.axis)),
  };
}

/** The rotation as a mirror shows it. `mirror` is 1 or -1 for each axis. */
export function mirrored({ axis, w }: Quaternion, mirror: Vec): Quaternion {
  return { axis: times(scaled(axis, mirror), mul(mul(mirror[0], mirror[1]), mirror[2])), w };
}

/** Degrees, in XYZ order. */
export function fromEuler(degrees: Vec): Quaternion {
  const [x, y, z] = degrees.map((angle) => sineCosine(ratio(angle, 720)));
  const aboutXY = multiplied({ axis: [x.sine, 0, 0], w: x.cosine }, { axis: [0, y.sine, 0], w: y.cosine });
  return multiplied(aboutXY, { axis: [0, 0, z.sine], w: z.cosine });
}

export function transformVector({ basis, scale }: Transform, a: Vec): Vec {
  return rotate(basis, a, scale);
}

export function transformPoint(transform: Transform, a: Vec): Vec {
  return plus(transform.origin, transformVector(transform, a));
}

export function untransformVector({ basis, scale }: Transform, a: Vec): Vec {
  return rotate(transposed(basis), a, ratio(1, scale));
}

export function untransformPoint(transform: Transform, a: Vec): Vec {
  return untransformVector(transform, minus(a, transform.origin));
}

export function inverse(transform: Transform): Transform {
  const { basis, scale } = transform;
  return { origin: untransformPoint(transform, ZERO), basis: transposed(basis), scale: ratio(1, scale) };
}

/** The transform of something that is placed inside `outer`. */
export function placed(outer: Transform, position: Vec, degrees: Vec): Transform {
  const origin = transformPoint(outer, position);
  if (isZero(degrees)) return { ...outer, origin };
  const [x, y, z] = basisOf(fromEuler(degrees), ONES, 0).axes.map((axis) => rotate(outer.basis, axis));
  return { origin, basis: { axes: [x, y, z], needs: 0 }, scale: outer.scale };
}

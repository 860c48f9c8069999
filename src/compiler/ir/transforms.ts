import { mul, ratio, sineCosine, sub } from "./arithmetic.js";
import { apply, type Term } from "./graph.js";
import {
  along,
  cross,
  dot,
  isZero,
  minus,
  ONES,
  plus,
  times,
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
export const UNIT_AXES: Basis["axes"] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The quaternion need not have length 1. */
export function basisOf({ axis, w }: Quaternion, mirror: Vec, needs: number): Basis {
  const inputs = {
    x: axis[0],
    y: axis[1],
    z: axis[2],
    w,
    mirrorX: mirror[0],
    mirrorY: mirror[1],
    mirrorZ: mirror[2],
  };
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = apply("basis", inputs);
  // prettier-ignore
  return { axes: [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]], needs };
}

export function rotate(basis: Basis | undefined, a: Vec, scale: Term = 1): Vec {
  if (!basis || isZero(a)) return times(a, scale);
  const { axes, needs } = basis;
  // prettier-ignore
  const { outX, outY, outZ } = apply("transform", {
    x: a[0], y: a[1], z: a[2],
    xx: axes[0][0], xy: axes[0][1], xz: axes[0][2],
    yx: axes[1][0], yy: axes[1][1], yz: axes[1][2],
    zx: axes[2][0], zy: axes[2][1], zz: axes[2][2],
    scale,
  });
  return needs ? vectorIfNeeded(needs, [outX, outY, outZ], times(a, scale)) : [outX, outY, outZ];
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

/** Degrees, in XYZ order. */
function fromEuler(degrees: Vec): Quaternion {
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

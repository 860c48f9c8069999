// Random directions, even by angle in 2D and by solid angle in 3D.
import {
  add,
  below,
  choose,
  lerp,
  most,
  mul,
  negate,
  ratio,
  root,
  sineCosine,
  sub,
} from "../ir/arithmetic.js";
import type { Scope } from "../scope.js";
import type { Term } from "../ir/graph.js";
import type { Quaternion } from "../ir/transforms.js";
import { along, times, type Vec } from "../ir/vectors.js";

/** About +y, at the edge of a cap that holds this share of the solid angle of a cone. */
export function inCone(halfAngle: Term, share: Term, azimuth: Term): Vec {
  // 1 - cos a = 2 sin²(a / 2) keeps its digits for a narrow cone.
  const half = halfAngle === 180 ? 1 : sineCosine(ratio(halfAngle, 720)).sine;
  const drop = mul(share, mul(2, mul(half, half)));
  const width = root(most(mul(drop, sub(2, drop)), 0));
  const { sine, cosine } = sineCosine(azimuth);
  return [mul(width, cosine), sub(1, drop), mul(width, sine)];
}

/** In the xy plane, counter-clockwise from +x. */
export function inPlane(turns: Term): Vec {
  const { sine, cosine } = sineCosine(turns);
  return [cosine, sine, 0];
}

export function anyDirection(scope: Scope, dimensions: number): Vec {
  const azimuth = scope.random("azimuth");
  return dimensions === 2 ? inPlane(azimuth) : inCone(180, scope.random("elevation"), azimuth);
}

/** The shortest rotation of +y to a unit vector, or none for a vector of length 0. To -y it is a half turn about z. The quaternion has any length. */
export function arcTo([x, y, z]: Vec): Quaternion {
  const across = add(mul(x, x), mul(z, z));
  // This is 1 + y, in a form that keeps its digits near -y.
  const w = choose(below(y, 0), ratio(across, sub(1, y)), add(1, y));
  return { axis: [z, 0, choose(below(w, 1e-12), 1, negate(x))], w };
}

/** Within a half angle, in degrees, of a unit vector. */
export function spreadAbout(axis: Vec, halfAngle: Term, scope: Scope, dimensions: number): Vec {
  if (halfAngle === 0) return axis;
  const [x, y, z] = axis;
  if (dimensions === 2) {
    const [cosine, sine] = inPlane(mul(ratio(halfAngle, 360), lerp(-1, 1, scope.random("azimuth"))));
    return along(times(axis, cosine), [negate(y), x, 0], sine);
  }
  // Two vectors at right angles to the axis, after Duff et al., "Building an Orthonormal Basis, Revisited".
  const sign = choose(below(z, 0), -1, 1);
  const a = ratio(-1, add(sign, z));
  const b = mul(mul(x, y), a);
  const first: Vec = [add(1, mul(mul(sign, mul(x, x)), a)), mul(sign, b), negate(mul(sign, x))];
  const second: Vec = [b, add(sign, mul(mul(y, y), a)), negate(y)];
  const [across, forward, sideways] = inCone(halfAngle, scope.random("elevation"), scope.random("azimuth"));
  return along(along(times(axis, forward), first, across), second, sideways);
}

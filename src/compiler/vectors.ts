import { add, mul, ratio, root, sub } from "./arithmetic.js";
import { gather, type Term } from "./terms.js";

export type Vec = readonly [x: Term, y: Term, z: Term];

export const ZERO: Vec = [0, 0, 0];

export function perAxis(component: (axis: 0 | 1 | 2) => Term): Vec {
  return [component(0), component(1), component(2)];
}

export function named([x, y, z]: Vec): { x: Term; y: Term; z: Term } {
  return { x, y, z };
}

export function gatherVector(address: Term, offset: number): Vec {
  return perAxis((axis) => gather(address, offset + axis * 4));
}

export function plus(a: Vec, b: Vec): Vec {
  return perAxis((axis) => add(a[axis], b[axis]));
}

export function minus(a: Vec, b: Vec): Vec {
  return perAxis((axis) => sub(a[axis], b[axis]));
}

export function times(a: Vec, factor: Term): Vec {
  return perAxis((axis) => mul(a[axis], factor));
}

/** a + direction · distance */
export function along(a: Vec, direction: Vec, distance: Term): Vec {
  return plus(a, times(direction, distance));
}

export function dot(a: Vec, b: Vec): Term {
  return add(add(mul(a[0], b[0]), mul(a[1], b[1])), mul(a[2], b[2]));
}

export function cross(a: Vec, b: Vec): Vec {
  return perAxis((axis) =>
    sub(mul(a[(axis + 1) % 3], b[(axis + 2) % 3]), mul(a[(axis + 2) % 3], b[(axis + 1) % 3])),
  );
}

export function lengthOf(a: Vec): Term {
  return root(dot(a, a));
}

/** A vector of length 0 stays so. */
export function unit(a: Vec): Vec {
  const length = lengthOf(a);
  return perAxis((axis) => ratio(a[axis], length));
}

export function inDimensions(a: Vec, dimensions: number): Vec {
  return dimensions === 2 ? [a[0], a[1], 0] : a;
}

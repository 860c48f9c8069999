import { add, mul, ratio, root, sub } from "./arithmetic.js";
import { applyInOrder, ifNeeded, nextOutput, type Term, type Value } from "./graph.js";

export type Vec = readonly [x: Term, y: Term, z: Term];

export const ZERO: Vec = [0, 0, 0];
export const ONES: Vec = [1, 1, 1];

export function perAxis(component: (axis: 0 | 1 | 2) => Term): Vec {
  return [component(0), component(1), component(2)];
}

export function named(a: Vec): { x: Term; y: Term; z: Term } {
  return { x: a[0], y: a[1], z: a[2] };
}

/** Three outputs of a node, from this one on. */
export function vectorFrom(first: Value): Vec {
  return [first, nextOutput(first, 1), nextOutput(first, 2)];
}

export function gatherVector(address: Term, offset: number): Vec {
  return vectorFrom(applyInOrder("gatherVector", [address, offset]));
}

export function vectorIfNeeded(needs: number, a: Vec, otherwise: Vec): Vec {
  return [
    ifNeeded(needs, a[0], otherwise[0]),
    ifNeeded(needs, a[1], otherwise[1]),
    ifNeeded(needs, a[2], otherwise[2]),
  ];
}

export function isZero(a: Vec): boolean {
  return a[0] === 0 && a[1] === 0 && a[2] === 0;
}

export function plus(a: Vec, b: Vec): Vec {
  return [add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2])];
}

export function minus(a: Vec, b: Vec): Vec {
  return [sub(a[0], b[0]), sub(a[1], b[1]), sub(a[2], b[2])];
}

export function times(a: Vec, factor: Term): Vec {
  return [mul(a[0], factor), mul(a[1], factor), mul(a[2], factor)];
}

/** Component by component. */
export function scaled(a: Vec, factors: Vec): Vec {
  return [mul(a[0], factors[0]), mul(a[1], factors[1]), mul(a[2], factors[2])];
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

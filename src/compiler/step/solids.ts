// The shapes of colliders, collectors and regions, placed in a layer's space.
import type { Obstacle as Shape, ObstacleOf, SolidOf } from "../../format/generated/checked.js";
import { BOX, CAPSULE, HEIGHTFIELD, MESH, PLANE, SPHERE } from "../../kernel/generated/abi.js";
import { add, mul, ratio, root, sub } from "../ir/arithmetic.js";
import {
  placed,
  rotate,
  transformPoint,
  transposed,
  UNIT_AXES,
  untransformPoint,
  type Basis,
  type Transform,
} from "../ir/transforms.js";
import type { Scope } from "../scope.js";
import { gridOf, once } from "../ir/tables.js";
import { addressOf, apply, type Term } from "../ir/graph.js";
import { dot, inDimensions, lengthOf, minus, named, times, unit, ZERO, type Vec } from "../ir/vectors.js";
import { trianglesOf } from "./triangles.js";

/** The file of each shape in assembly/collide/shapes/ says what the fields mean for it. */
export interface Body {
  shape: number;
  anchor: Vec;
  radius: Term;
  span: Vec;
  basis: Basis | undefined;
  table: Term;
  /** How far a turn about its anchor moves its surface, for each radian. None for a shape without end. */
  lever?(): Term;
  /** Negative inside, and never further from 0 than the true distance. A mesh looks no further than `within`. */
  distance(point: Vec, within?: Term): Term;
}

const UNUSED = { radius: 0, span: ZERO, table: 0 };
/** The depth of shapes in a 2D effect. */
const BOTTOMLESS = 1e12;

function plane(normal: Vec, through: Vec, basis: Basis | undefined): Body {
  const offset = dot(normal, through);
  return {
    ...UNUSED,
    span: through,
    basis,
    shape: PLANE,
    anchor: normal,
    radius: offset,
    distance: (point) => sub(dot(normal, point), offset),
  };
}

function box(size: Vec, { origin, basis, scale }: Transform, dimensions: number): Body {
  const [u, v, halfDepth] = times(size, mul(scale, 0.5));
  const w = dimensions === 2 ? BOTTOMLESS : halfDepth;
  const distance = (point: Vec): Term =>
    apply("boxDistance", { ...named(rotate(transposed(basis), minus(point, origin))), u, v, w }).result;
  const lever = (): Term => lengthOf([u, v, dimensions === 2 ? 0 : w]);
  return { ...UNUSED, shape: BOX, anchor: origin, span: [u, v, w], basis, distance, lever };
}

/** The grid, and the greatest rise from one point to the next along x and along z. */
const terrain = /* @__PURE__ */ once((heights: number[][]) => {
  const columns = heights[0].length;
  const all = heights.flat();
  const steepest = (neighbour: (index: number) => number): number =>
    all.reduce((most, height, index) => Math.max(most, Math.abs(height - all[neighbour(index)])), 0);
  return {
    table: gridOf([columns, heights.length, 1], (index) => [all[index]]),
    riseX: steepest((index) => (index % columns ? index - 1 : index)) * (columns - 1),
    riseZ: steepest((index) => (index < columns ? index : index - columns)) * (heights.length - 1),
  };
});

function heightfield(solid: SolidOf<"heightfield">, size: Vec, transform: Transform): Body {
  const { table, riseX, riseZ } = terrain(solid.heights);
  const [width, , depth] = size;
  const steepest: Vec = [ratio(riseX, width), 1, ratio(riseZ, depth)];
  const distance = (point: Vec): Term => {
    const [x, y, z] = untransformPoint(transform, point);
    const cell = { x: add(ratio(x, width), 0.5), y: add(ratio(z, depth), 0.5), z: 0 };
    const height = apply("sampleGrid", { ...cell, grid: addressOf(table) }).gx;
    return mul(sub(y, height), ratio(transform.scale, root(dot(steepest, steepest))));
  };
  const span = times([width, 1, depth], transform.scale);
  return {
    shape: HEIGHTFIELD,
    anchor: transform.origin,
    radius: 0,
    span,
    basis: transform.basis,
    table: addressOf(table),
    distance,
  };
}

function mesh(solid: ObstacleOf<"mesh">, { origin, basis, scale }: Transform, dimensions: number): Body {
  const table = trianglesOf(solid, dimensions);
  const radius = mul(table.extent, scale);
  const distance = (point: Vec, within?: Term): Term => {
    if (within === undefined) return 0;
    const local = named(rotate(transposed(basis), minus(point, origin)));
    return apply("meshDistance", { ...local, within, scale, table: addressOf(table) }).result;
  };
  return {
    shape: MESH,
    anchor: origin,
    radius,
    span: [scale, 0, 0],
    basis,
    table: addressOf(table),
    distance,
    lever: () => radius,
  };
}

export function bodyOf(solid: Shape, scope: Scope, outer: Transform, dimensions: number): Body {
  const flat = (name: string, vector: Shape["position"]): Vec =>
    inDimensions(scope.vector(name, vector), dimensions);
  const degrees = scope.vector("rotation", solid.rotation);
  const transform = placed(
    outer,
    inDimensions(scope.position(solid.position), dimensions),
    dimensions === 2 ? [0, 0, degrees[2]] : degrees,
  );
  const { basis } = transform;
  switch (solid.type) {
    case "plane": {
      const normal = rotate(basis, unit(flat("normal", solid.normal)));
      return plane(normal, transform.origin, basis);
    }
    case "sphere": {
      const radius = mul(scope.value("radius", solid.radius), transform.scale);
      const [centerX, centerY, centerZ] = transform.origin;
      const distance = (point: Vec): Term =>
        apply("sphereDistance", { ...named(point), centerX, centerY, centerZ, radius }).result;
      return { ...UNUSED, shape: SPHERE, anchor: transform.origin, radius, basis, distance, lever: () => 0 };
    }
    case "box":
      return box(scope.vector("size", solid.size), transform, dimensions);
    case "capsule": {
      const radius = mul(scope.value("radius", solid.radius), transform.scale);
      const anchor = transformPoint(transform, flat("from", solid.from));
      const span = minus(transformPoint(transform, flat("to", solid.to)), anchor);
      const [u, v, w] = span;
      const distance = (point: Vec): Term =>
        apply("capsuleDistance", { ...named(minus(point, anchor)), u, v, w, radius }).result;
      return { ...UNUSED, shape: CAPSULE, anchor, radius, span, basis, distance, lever: () => 0 };
    }
    case "heightfield": {
      // In 2D, the row at z = 0 goes on for ever.
      const [width, , depth] = scope.vector("size", solid.size);
      return heightfield(solid, [width, 0, dimensions === 2 ? BOTTOMLESS : depth], transform);
    }
    case "mesh":
      return mesh(solid, transform, dimensions);
  }
}

/** The planes that keep particles inside a plane's solid side or a box; undefined for a curved shape. */
export function wallsOf({ shape, anchor, span, basis }: Body): Body[] | undefined {
  if (shape === PLANE) return [plane(times(anchor, -1), span, basis)];
  if (shape !== BOX) return undefined;
  return span.flatMap((half, wallAxis) =>
    (half === BOTTOMLESS ? [] : [1, -1]).map((sign) => {
      const normal = rotate(basis, times(UNIT_AXES[wallAxis], sign));
      return plane(normal, minus(anchor, times(normal, half)), basis);
    }),
  );
}

// Colliders and collectors, as the records that the kernel sweeps against.
import type { BehaviorOf, Value } from "../../format/generated/checked.js";
import { BOUNCES, COLLECTED, DIES, PLANE, STICKS } from "../../kernel/generated/abi.js";
import { add, magnitude, most, mul } from "../ir/arithmetic.js";
import { integer, type Term } from "../ir/graph.js";
import { UNIT_AXES, type Transform } from "../ir/transforms.js";
import { vectorIfNeeded, type Vec } from "../ir/vectors.js";
import type { Scope } from "../scope.js";
import type { BoundBehavior } from "./behaviors.js";
import { bodyOf, wallsOf, type Body } from "./solids.js";

const RESPONSES = { bounce: BOUNCES, stick: STICKS, kill: DIES };

export type Solid = BehaviorOf<"collider" | "collector">;

/** A collider or a collector, or one wall of a container. */
export interface Obstacle {
  body: Body;
  /** -1 when particles are kept inside the body. */
  side: number;
  response: number;
  bounce: Term;
  friction: Term;
  energyLoss: Term;
  minImpact: Term;
  /** The particle's radius. */
  margin: Term;
}

/** A container of flat walls has a body for each, and any other solid has one. */
export function bodiesOf(
  { settings, dimensions }: BoundBehavior<Solid>,
  scope: Scope,
  space: Transform,
): Body[] {
  const body = bodyOf(settings.shape, scope.at("shape"), space, dimensions);
  return (settings.type === "collider" && settings.inside ? wallsOf(body) : undefined) ?? [body];
}

/** `atEnd` is the scope of its shape at the end of the step. */
export function obstaclesOf(
  bound: BoundBehavior<Solid>,
  atEnd: Scope,
  marginOf: (radius: Value) => Term,
): Obstacle[] {
  const { settings, scope, space } = bound;
  const bodies = bodiesOf(bound, atEnd, space.transform);
  if (settings.type === "collector")
    return [
      {
        body: bodies[0],
        side: 1,
        response: COLLECTED,
        bounce: 0,
        friction: 0,
        energyLoss: 0,
        minImpact: 0,
        margin: 0,
      },
    ];
  const material = {
    response: RESPONSES[settings.response],
    bounce: scope.value("bounce", settings.bounce),
    friction: scope.value("friction", settings.friction),
    energyLoss: scope.value("energyLoss", settings.energyLoss),
    minImpact: mul(scope.value("minImpact", settings.minImpact), space.transform.scale),
    margin: most(marginOf(settings.particleRadius), 0),
  };
  return bodies.map((body) => ({
    ...material,
    body,
    side: settings.inside && body.shape !== PLANE ? -1 : 1,
  }));
}

/** The point that a body turns about. */
export function pivotOf({ shape, anchor, span }: Body): Vec {
  return shape === PLANE ? span : anchor;
}

export function axesOf({ basis }: Body): readonly Vec[] {
  if (!basis) return UNIT_AXES;
  const { axes, needs } = basis;
  return needs ? axes.map((axis, index) => vectorIfNeeded(needs, axis, UNIT_AXES[index])) : axes;
}

/** Never less than the length, and quicker. */
export function sumOfSizes([x, y, z]: Vec): Term {
  return add(add(magnitude(x), magnitude(y)), magnitude(z));
}

/** The fields of the kernel's `Collider` from `x` on. */
export function poseOf(body: Body): Term[] {
  return [...body.anchor, body.radius, ...body.span, ...axesOf(body).flat()];
}

/** All the fields of the kernel's `Collider`. */
export function fieldsOf(obstacle: Obstacle, clearance: Term, isMoving: Term): Term[] {
  const { body, response, side, bounce, friction, energyLoss, minImpact, margin } = obstacle;
  const material = [integer(response), side, bounce, friction, energyLoss, minImpact];
  return [integer(body.shape), ...material, clearance, margin, body.table, isMoving, 0, ...poseOf(body)];
}

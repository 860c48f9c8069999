// Confines a force to its `region`; see `assembly/ops/regions.ts`.
import { BOX, CAPSULE, SPHERE } from "../../kernel/generated/abi.js";
import { below, mul, ratio, sub } from "../ir/arithmetic.js";
import { ALWAYS, apply, type Term } from "../ir/graph.js";
import { rotate, transposed } from "../ir/transforms.js";
import { along, dot, minus, named, plus, times, type Vec } from "../ir/vectors.js";
import type { Solid } from "../../format/generated/checked.js";
import type { BoundBehavior, Force } from "./behaviors.js";
import type { Pull, Sample } from "./force-op.js";
import { Integrator } from "./integrator.js";
import { bodyOf, type Body } from "./solids.js";

function regionOf({ settings, scope, space, dimensions }: BoundBehavior<Force>): Body | undefined {
  return hasRegion(settings)
    ? bodyOf(settings.region, scope.at("region"), space.transform, dimensions)
    : undefined;
}

export function isInRegion(bound: BoundBehavior<Force>, point: Vec): Term {
  const body = regionOf(bound);
  return body ? below(body.distance(point), 0) : ALWAYS;
}

/** Where the line start + t · way is in a body. */
function intervalIn(body: Body, start: Vec, way: Vec): { enter: Term; exit: Term } {
  const {
    shape,
    anchor,
    radius,
    span: [u, v, w],
  } = body;
  if (shape !== BOX && shape !== SPHERE && shape !== CAPSULE) {
    const height = body.distance(start);
    return apply("surfaceInterval", { height, rise: sub(body.distance(plus(start, way)), height) });
  }
  const axes = shape === BOX ? transposed(body.basis) : undefined;
  const [dx, dy, dz] = rotate(axes, way);
  const line = { ...named(rotate(axes, minus(start, anchor))), dx, dy, dz, u, v, w };
  return shape === BOX ? apply("boxInterval", line) : apply("capsuleInterval", { ...line, radius });
}

/** From 0 to 1: how much of its `pull` a force gives a step that the `others` act on too. `lead` is as for `totalPull`. */
export function shareInRegion(
  bound: BoundBehavior<Force>,
  pull: Pull,
  others: Pull,
  { position, velocity, dt }: Sample,
  lead: Term,
): Term {
  const body = regionOf(bound);
  if (!body) return 1;
  const frame = bound.space.velocity;
  const { f1, f2, half } = new Integrator(dt, others.drag);
  const start = along(along(position, frame, lead), minus(frame, velocity), half);
  const way = minus(along(times(velocity, f1), others.acceleration, f2), times(frame, dt));
  const net = minus(pull.acceleration, times(velocity, pull.drag));
  const { enter, exit } = intervalIn(body, start, way);
  const push = mul(ratio(dot(net, way), dot(way, way)), mul(dt, dt));
  return apply("shareInside", { enter, exit, push, damping: mul(pull.drag, dt) }).result;
}

export function hasRegion(settings: Force): settings is Force & { region: Solid } {
  return "region" in settings && settings.region !== undefined;
}

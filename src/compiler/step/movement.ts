// How a layer's own obstacles move during a step, beyond travelling with the frame in which they are swept: by an
// expression, by their emitter's turn, or because they are in both spaces.
import { isObject } from "../../format/check.js";
import { Expression } from "../../format/expression/expression.js";
import { Emitter, MOVING, PLANE, POSE_BYTES, STICKS, TURNING } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, below, choose, magnitude, most, mul, root, sub, where } from "../ir/arithmetic.js";
import { apply, owner, whenNeeded, type Term } from "../ir/graph.js";
import { timeOf } from "../ir/salt.js";
import { inverse, type Transform } from "../ir/transforms.js";
import { along, dot, lengthOf, minus, perAxis, type Vec } from "../ir/vectors.js";
import { readParam } from "../names.js";
import type { Scope } from "../scope.js";
import type { BoundBehavior } from "./behaviors.js";
import {
  axesOf,
  bodiesOf,
  obstaclesOf,
  pivotOf,
  poseOf,
  sumOfSizes,
  type Obstacle,
  type Solid,
} from "./obstacles.js";
import type { Body } from "./solids.js";

export interface MovingObstacle extends Obstacle {
  /** A condition. */
  isMoving: Term;
  /** How far its surface can be during the step from where it ends, near the particle. */
  sway: Term;
  /** Its pose at the start of the step, in the frame of the sweep. Of use only while it is moving. */
  start: readonly Term[];
}

/** The step that obstacles are seen from. */
interface View {
  context: Context;
  /** Of the particle's path. */
  middle: Vec;
  /** Seconds from the end of the particle's step to that of the emitter's. */
  later: Term;
  /** The particle's, in the layer's space. */
  scale: Term;
  /** Whether the sweep's frame travels with these obstacles' space. */
  isFrameShared: boolean;
}

/** `isMoving`, `sway` and `start`. */
const MOVEMENT_TERMS = 2 + POSE_BYTES / 4;

function hasExpression(value: unknown): boolean {
  return value instanceof Expression || (isObject(value) && Object.values(value).some(hasExpression));
}

function stepOf(): Term {
  return timeOf({ address: owner(), offset: Emitter.dt });
}

/** An obstacle's space at the start of the step, in the frame of the sweep. */
function startSpace({ settings, space }: BoundBehavior<Solid>, { context, isFrameShared }: View): Transform {
  const { isLocal, pose } = context;
  if (isLocal === (settings.space === "local")) return space.transform;
  const earlier = context.earlierPose(() => 1);
  const seen = isLocal ? inverse(earlier) : earlier;
  if (!isFrameShared) return seen;
  // For an emitter that only travels, this is the pose that it has now to the last bit.
  const carried = along(seen.origin, space.velocity, stepOf());
  const isTurning = context.field(Emitter.isTurning);
  const now = isLocal ? space.transform : pose;
  return { ...seen, origin: perAxis((axis) => choose(isTurning, carried[axis], now.origin[axis])) };
}

/** A bound on how far the turn between two poses moves a point, over its distance from the pivot. */
function turnBetween({ body, response }: Obstacle, start: Body): Term {
  const tilt = body.shape === PLANE ? lengthOf(minus(body.anchor, start.anchor)) : 0;
  // Only what sticks to a plane follows its spin about its normal.
  if (body.shape === PLANE && response !== STICKS) return tilt;
  const from = axesOf(start);
  const changes = axesOf(body).map((axis, index) => minus(axis, from[index]));
  return most(tilt, root(mul(changes.map((change) => dot(change, change)).reduce(add), 0.5)));
}

/** As `measure` in `assembly/collide/targets.ts` does for the world's colliders. */
function movementOf(obstacle: Obstacle, start: Body, middle: Vec): Term[] {
  const { body } = obstacle;
  const pivot = pivotOf(body);
  const turn = turnBetween(obstacle, start);
  const isPlane = body.shape === PLANE;
  const growth = isPlane
    ? 0
    : add(magnitude(sub(body.radius, start.radius)), sumOfSizes(minus(body.span, start.span)));
  const slack = add(sumOfSizes(minus(pivot, pivotOf(start))), growth);
  // A floor under an emitter that turns on it moves by rounding alone.
  const isMoving = below(isPlane ? mul(add(sumOfSizes(pivot), 1), 2e-6) : 0, add(slack, turn));
  const sway = add(add(slack, 1e-6), mul(turn, body.lever?.() ?? sumOfSizes(minus(middle, pivot))));
  return [isMoving, where(isMoving, sway), ...poseOf(start)];
}

/** A scope with the time and the params of one end of the step. */
function atEndOfStep(scope: Scope, context: Context, end: "start" | "end", time: () => Term): Scope {
  const { params, travellingParams } = context;
  const timed = scope.withName("time", time);
  if (!travellingParams) return timed;
  return timed.withReader(
    (name, channel, usual) => readParam(params, travellingParams[end], name, channel) ?? usual(),
  );
}

export function movingObstacles(bound: BoundBehavior<Solid>, view: View): MovingObstacle[] {
  const { context, middle, later, scale, isFrameShared } = view;
  const { settings, scope } = bound;
  const atEnd = atEndOfStep(scope, context, "end", () => add(timeOf(context.clock), later));
  const obstacles = obstaclesOf(bound, atEnd, (radius) => mul(scope.value("particleRadius", radius), scale));
  const measure = (): Term[] => {
    // This is the very time at which the last step ended, so that no collider skips what lies on it.
    const before = (): Term =>
      add(apply("clockBefore", { ...context.clock, step: Emitter.dt }).result, later);
    const starts = bodiesOf(bound, atEndOfStep(scope, context, "start", before), startSpace(bound, view));
    return obstacles.flatMap((obstacle, wall) => movementOf(obstacle, starts[wall], middle));
  };
  const still = Array<Term>(obstacles.length * MOVEMENT_TERMS).fill(0);
  const isFixed = context.isLocal === (settings.space === "local");
  const needs = isFixed ? 0 : TURNING | (isFrameShared ? 0 : MOVING);
  const terms = hasExpression(settings.shape) ? measure() : whenNeeded(needs, measure, still);
  return obstacles.map((obstacle, wall) => {
    const [isMoving, sway, ...start] = terms.slice(wall * MOVEMENT_TERMS, (wall + 1) * MOVEMENT_TERMS);
    return { ...obstacle, isMoving, sway, start };
  });
}

/** How far the emitter's turn moves the world past a point of the layer's space during the step. */
export function worldSway(context: Context, point: Vec): Term {
  const sway = (): Term[] => {
    const [now, before] = [context.pose.rotation, context.earlierPose(() => 1).rotation];
    // A quaternion changes by half the angle.
    const turn = mul(add(sumOfSizes(minus(now.axis, before.axis)), magnitude(sub(now.w, before.w))), 2);
    return [mul(where(context.field(Emitter.isTurning), turn), sumOfSizes(point))];
  };
  return context.isLocal ? whenNeeded(TURNING, sway, [0])[0] : 0;
}

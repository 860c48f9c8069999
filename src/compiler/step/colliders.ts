import type { BehaviorOf } from "../../format/generated/checked.js";
import { BOUNCES, COLLECTED, Collider, DIES, PLANE, ROTATED, STICKS } from "../../kernel/generated/abi.js";
import { add, least, mul, sub } from "../ir/arithmetic.js";
import { ALWAYS, apply, applyInOrder, ifNeeded, integer, listOf, type Term } from "../ir/graph.js";
import { rotate, UNIT_AXES } from "../ir/transforms.js";
import { along, dot, lengthOf, named, vectorFrom, type Vec } from "../ir/vectors.js";
import { ofType, type BoundBehavior } from "./behaviors.js";
import { bodyOf, wallsOf, type Body } from "./solids.js";

const RESPONSES = { bounce: BOUNCES, stick: STICKS, kill: DIES };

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
}

/** A particle's path through a step, in the layer's space. */
export interface Path {
  position: Vec;
  middle: Vec;
  velocity: Vec;
  acceleration: Vec;
  drag: Term;
  /** The velocity of the obstacles that it is tested against. */
  frame: Vec;
  /** Seconds from its start until they are where their bodies say. */
  lead: Term;
}

/** Of `assembly/ops/integrate.ts`, and half of the step. */
export type Factors = Record<"half" | "keep" | "f1" | "f2", Term>;

function obstaclesOf({
  settings,
  scope,
  space,
  dimensions,
}: BoundBehavior<BehaviorOf<"collider" | "collector">>): Obstacle[] {
  const body = bodyOf(settings.shape, scope.at("shape"), space.transform, dimensions);
  if (settings.type === "collector") {
    return [{ body, side: 1, response: COLLECTED, bounce: 0, friction: 0, energyLoss: 0, minImpact: 0 }];
  }
  const material = {
    response: RESPONSES[settings.response],
    bounce: scope.value("bounce", settings.bounce),
    friction: scope.value("friction", settings.friction),
    energyLoss: scope.value("energyLoss", settings.energyLoss),
    minImpact: mul(scope.value("minImpact", settings.minImpact), space.transform.scale),
  };
  const walls = settings.inside ? wallsOf(body) : [body];
  return walls
    ? walls.map((wall) => ({ ...material, body: wall, side: 1 }))
    : [{ ...material, body, side: -1 }];
}

export function obstaclesAmong(all: readonly BoundBehavior[]): Obstacle[] {
  return ofType(all, "collider", "collector").flatMap(obstaclesOf);
}

/** A plane is as quick to probe as to rule out, so it claims none. */
export function clearanceOf({ body, side }: Obstacle, middle: Vec): Term {
  return body.shape === PLANE ? 0 : mul(body.distance(middle), side);
}

/** The fields of the kernel's `Collider`. */
export function recordOf({ body, response, ...material }: Obstacle, clearance: Term): Term[] {
  const { shape, anchor, radius, span, basis, grid } = body;
  const [x, y, z] = UNIT_AXES.map((axis) => rotate(basis, axis));
  // prettier-ignore
  return listOf(Collider, {
    ...material, ...named(anchor), shape: integer(shape), response: integer(response), clearance, radius, grid,
    u: span[0], v: span[1], w: span[2],
    xx: x[0], xy: x[1], xz: x[2],
    yx: y[0], yy: y[1], yz: y[2],
    zx: z[0], zy: z[1], zz: z[2],
  });
}

export function motionOperands({
  velocity,
  acceleration,
}: Pick<Path, "velocity" | "acceleration">): Record<"vx" | "vy" | "vz" | "ax" | "ay" | "az", Term> {
  // prettier-ignore
  return { vx: velocity[0], vy: velocity[1], vz: velocity[2], ax: acceleration[0], ay: acceleration[1], az: acceleration[2] };
}

/** a · normal - less. While no emitter is rotated, most of the products drop out. */
function projection(a: Vec, normal: Vec, less: Term): Term {
  const apart = sub(dot(a, normal), less);
  if (normal.every((part) => typeof part === "number")) return apart;
  return ifNeeded(ROTATED, applyInOrder("project", [...a, ...normal, less]), apart);
}

/** The motion along a plane's normal, in the frame in which the plane stands still. */
function alongNormal(
  { anchor, radius }: Body,
  path: Path,
): Record<"position" | "velocity" | "acceleration" | "offset", Term> {
  const speed = dot(anchor, path.frame);
  return {
    position: projection(path.position, anchor, 0),
    velocity: projection(path.velocity, anchor, speed),
    acceleration: projection(path.acceleration, anchor, mul(speed, path.drag)),
    offset: sub(radius, mul(speed, path.lead)),
  };
}

/**
 * What is left of the path's acceleration for particles that lie on a plane, once it has held them up and friction
 * has braked them. Their path then misses the plane, so a heap of them costs no more than a swarm.
 */
export function supported(obstacles: readonly Obstacle[], path: Path, { keep, f1 }: Factors): Vec {
  let { acceleration } = path;
  let grip: Term = 0;
  for (const { body, response, friction } of obstacles) {
    if (body.shape !== PLANE || response !== BOUNCES) continue;
    const load = apply("support", alongNormal(body, { ...path, acceleration })).result;
    acceleration = along(acceleration, body.anchor, load);
    grip = add(grip, mul(friction, load));
  }
  if (grip === 0) return acceleration;
  const [frameX, frameY, frameZ] = path.frame;
  const motion = motionOperands({ velocity: path.velocity, acceleration });
  return vectorFrom(apply("brake", { grip, keep, f1, frameX, frameY, frameZ, ...motion }).brakedX);
}

export function passBoth(a: Term, b: Term): Term {
  return a === ALWAYS ? b : apply("passBoth", { a, b }).result;
}

/** How far the path can be from its middle, where its frame carries it along for this many seconds as well. */
export function radiusOf(path: Path, { half, f2 }: Factors, seconds: Term): Term {
  return add(
    apply("pathRadius", { half, f2, ...motionOperands(path) }).result,
    mul(lengthOf(path.frame), seconds),
  );
}

/** The mask of the paths that miss all the obstacles for sure. */
export function cleared(obstacles: readonly Obstacle[], path: Path, factors: Factors): Term {
  let mask: Term = ALWAYS;
  let clearance: Term = Infinity;
  for (const obstacle of obstacles) {
    if (obstacle.body.shape !== PLANE) clearance = least(clearance, clearanceOf(obstacle, path.middle));
    else
      mask = passBoth(mask, apply("missesPlane", { ...alongNormal(obstacle.body, path), ...factors }).result);
  }
  return clearance === Infinity
    ? mask
    : passBoth(mask, apply("isClear", { radius: radiusOf(path, factors, path.lead), clearance }).result);
}

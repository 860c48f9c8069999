// The tests that clear a path of a layer's own obstacles, for four particles at once.
import { BOUNCES, MESH, PLANE, ROTATED } from "../../kernel/generated/abi.js";
import { add, least, mul, sub } from "../ir/arithmetic.js";
import { ALWAYS, apply, applyInOrder, ifNeeded, type Term } from "../ir/graph.js";
import { along, dot, lengthOf, vectorFrom, type Vec } from "../ir/vectors.js";
import type { MovingObstacle } from "./movement.js";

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

/** As the kernel's `Collider` has it. A plane is as quick to probe as to rule out, so its distance is left out. */
export function clearanceOf(
  { body, side, margin, sway }: MovingObstacle,
  path: Path,
  factors: Factors,
): Term {
  const allowance = add(margin, sway);
  if (body.shape === PLANE) return sub(0, allowance);
  const within = body.shape === MESH ? add(radiusOf(path, factors, path.lead), allowance) : undefined;
  return sub(mul(body.distance(path.middle, within), side), allowance);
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
  { body: { anchor, radius } }: MovingObstacle,
  allowance: Term,
  path: Path,
): Record<"position" | "velocity" | "acceleration" | "offset", Term> {
  const speed = dot(anchor, path.frame);
  return {
    position: projection(path.position, anchor, 0),
    velocity: projection(path.velocity, anchor, speed),
    acceleration: projection(path.acceleration, anchor, mul(speed, path.drag)),
    offset: sub(add(radius, allowance), mul(speed, path.lead)),
  };
}

/**
 * What is left of the path's acceleration for particles that lie on a plane, once it has held them up and friction
 * has braked them. Their path then misses the plane, so a heap of them costs no more than a swarm.
 */
export function supported(obstacles: readonly MovingObstacle[], path: Path, { keep, f1 }: Factors): Vec {
  let { acceleration } = path;
  let grip: Term = 0;
  for (const obstacle of obstacles) {
    const { body, response, friction, margin } = obstacle;
    if (body.shape !== PLANE || response !== BOUNCES) continue;
    const load = apply("support", alongNormal(obstacle, margin, { ...path, acceleration })).result;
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
export function cleared(obstacles: readonly MovingObstacle[], path: Path, factors: Factors): Term {
  let mask: Term = ALWAYS;
  let clearance: Term = Infinity;
  for (const obstacle of obstacles) {
    if (obstacle.body.shape !== PLANE) clearance = least(clearance, clearanceOf(obstacle, path, factors));
    else
      mask = passBoth(
        mask,
        apply("missesPlane", {
          ...alongNormal(obstacle, add(obstacle.margin, obstacle.sway), path),
          ...factors,
        }).result,
      );
  }
  return clearance === Infinity
    ? mask
    : passBoth(mask, apply("isClear", { radius: radiusOf(path, factors, path.lead), clearance }).result);
}

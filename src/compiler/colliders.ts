import type { BehaviorOf } from "../format/generated/checked.js";
import { BOUNCES, COLLECTED, Collider, DIES, PLANE, STICKS } from "../kernel/generated/abi.js";
import { add, least, mul } from "./arithmetic.js";
import { ofType, type Acting } from "./behaviors.js";
import { bodyOf, wallsOf, type Body } from "./solids.js";
import { apply, integer, listOf, type Term } from "./terms.js";
import { along, dot, named, ZERO, type Vec } from "./vectors.js";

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

function obstaclesOf({
  settings,
  scope,
  frame,
  dimensions,
}: Acting<BehaviorOf<"collider" | "collector">>): Obstacle[] {
  const body = bodyOf(settings.shape, scope.at("shape"), frame, dimensions);
  if (settings.type === "collector") {
    return [{ body, side: 1, response: COLLECTED, bounce: 0, friction: 0, energyLoss: 0, minImpact: 0 }];
  }
  const material = {
    response: RESPONSES[settings.response],
    bounce: scope.value("bounce", settings.bounce),
    friction: scope.value("friction", settings.friction),
    energyLoss: scope.value("energyLoss", settings.energyLoss),
    minImpact: mul(scope.value("minImpact", settings.minImpact), frame.scale),
  };
  const walls = settings.inside ? wallsOf(body) : [body];
  return walls
    ? walls.map((wall) => ({ ...material, body: wall, side: 1 }))
    : [{ ...material, body, side: -1 }];
}

/** The velocity that all the obstacles share, or none if they differ. */
export function commonRide(all: Acting[]): Vec {
  const rides = new Set(ofType(all, "collider", "collector").map(({ ride }) => ride));
  return rides.size === 1 ? [...rides][0] : ZERO;
}

export function obstaclesAmong(all: Acting[]): Obstacle[] {
  return ofType(all, "collider", "collector").flatMap(obstaclesOf);
}

/** A plane is as quick to probe as to rule out, so it claims none. */
function clearance({ body, side }: Obstacle, middle: Vec): Term {
  return body.shape === PLANE ? 0 : mul(body.distance(middle), side);
}

export function asOperands(obstacles: Obstacle[], middle: Vec): Term[] {
  return obstacles.flatMap((obstacle) => {
    const { body, response, ...material } = obstacle;
    const [u, v, w] = body.span;
    const [qx, qy, qz] = body.rotation.axis;
    const shape = {
      shape: integer(body.shape),
      ...named(body.anchor),
      radius: body.radius,
      u,
      v,
      w,
      grid: body.grid,
    };
    return listOf(Collider, {
      ...material,
      ...shape,
      clearance: clearance(obstacle, middle),
      qx,
      qy,
      qz,
      qw: body.rotation.w,
      response: integer(response),
    });
  });
}

/**
 * What is left of an acceleration for particles that lie on a plane, once it has held them up and friction
 * has braked them. Their path then misses the plane, so a heap of them costs no more than a swarm.
 */
export function supported(
  obstacles: Obstacle[],
  position: Vec,
  velocity: Vec,
  pull: Vec,
  { keep, f1 }: Record<"keep" | "f1", Term>,
): Vec {
  let acceleration = pull;
  let grip: Term = 0;
  for (const { body, response, friction } of obstacles) {
    if (body.shape !== PLANE || response !== BOUNCES) continue;
    const normal = body.anchor;
    const inputs = {
      place: dot(normal, position),
      offset: body.radius,
      velocity: dot(normal, velocity),
      acceleration: dot(normal, acceleration),
    };
    const load = apply("support", inputs).result;
    acceleration = along(acceleration, normal, load);
    grip = add(grip, mul(friction, load));
  }
  if (grip === 0) return acceleration;
  const [[vx, vy, vz], [ax, ay, az]] = [velocity, acceleration];
  const { brakedX, brakedY, brakedZ } = apply("brake", { vx, vy, vz, ax, ay, az, grip, keep, f1 });
  return [brakedX, brakedY, brakedZ];
}

/** The verdicts on whether paths miss all the obstacles for sure. */
export function cleared(
  obstacles: Obstacle[],
  path: Record<"position" | "middle" | "velocity" | "acceleration", Vec>,
  factors: Record<"half" | "f1" | "f2", Term>,
): Term {
  const verdicts: Term[] = [];
  let nearest: Term = Infinity;
  for (const obstacle of obstacles) {
    const { shape, anchor, radius: offset } = obstacle.body;
    if (shape === PLANE) {
      const [place, velocity, acceleration] = [path.position, path.velocity, path.acceleration].map(
        (vector) => dot(anchor, vector),
      );
      verdicts.push(apply("missesPlane", { place, velocity, acceleration, offset, ...factors }).result);
    } else nearest = least(nearest, clearance(obstacle, path.middle));
  }
  if (nearest !== Infinity) {
    const [[vx, vy, vz], [ax, ay, az], { half, f2 }] = [path.velocity, path.acceleration, factors];
    verdicts.push(apply("missesSolids", { clearance: nearest, vx, vy, vz, ax, ay, az, half, f2 }).result);
  }
  return verdicts.reduce((a, b) => apply("passBoth", { a, b }).result);
}

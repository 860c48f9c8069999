// Every force adds to one equation, dv/dt = acceleration - drag · v, which a step then solves exactly.
import type { Behavior, BehaviorOf, Vector } from "../../format/generated/checked.js";
import { behavior } from "../../format/table/behaviors.js";
import { add, below, choose, clamp, mul, ratio, where } from "../ir/arithmetic.js";
import { addressOf, ALWAYS, apply, type OpName, type Term } from "../ir/graph.js";
import { gridOf, once } from "../ir/tables.js";
import { IDENTITY, placed, transformVector, untransformPoint, type Transform } from "../ir/transforms.js";
import { inDimensions, lengthOf, named, perAxis, plus, times, ZERO, type Vec } from "../ir/vectors.js";
import { ofType, type BoundBehavior } from "./behaviors.js";
import { callForce, takesOnto, type Sample } from "./force-op.js";
import { bodyOf } from "./solids.js";

type Force = Exclude<Behavior, { type: "collider" | "collector" }>;

export interface Pull {
  acceleration: Vec;
  drag: Term;
}

/** A force's acceleration is in the axes of `space`. */
interface SpacedPull extends Partial<Pull> {
  space: Transform;
}

const STANDARD_GRAVITY = { x: 0, y: -9.8, z: 0 };

function inRegion({ settings, scope, space, dimensions }: BoundBehavior<Force>, point: Vec): Term {
  if (!settings.region) return ALWAYS;
  return below(bodyOf(settings.region, scope.at("region"), space.transform, dimensions).distance(point), 0);
}

const fieldGrid = /* @__PURE__ */ once<number[], Map<string, Float32Array>>(() => new Map());

/** By its vectors, so that a world's field keeps its table while its other keys change. */
function fieldTable({ resolution: { x, y, z }, vectors }: BehaviorOf<"vectorField">): Float32Array {
  const tables = fieldGrid(vectors);
  const table =
    tables.get(`${x} ${y}`) ?? gridOf([x, y, z], (index) => vectors.slice(index * 3, index * 3 + 3));
  tables.set(`${x} ${y}`, table);
  return table;
}

function fromField(
  settings: BehaviorOf<"vectorField">,
  { scope, space, dimensions }: BoundBehavior,
  position: Vec,
): SpacedPull {
  const box = placed(
    space.transform,
    scope.position(settings.position),
    scope.vector("rotation", settings.rotation),
  );
  const size = scope.vector("size", settings.size);
  const local = untransformPoint(box, position);
  const cell = perAxis((axis) => add(ratio(local[axis], size[axis]), 0.5));
  const { gx, gy, gz } = apply("sampleGrid", { ...named(cell), grid: addressOf(fieldTable(settings)) });
  return {
    space: box,
    acceleration: times(inDimensions([gx, gy, gz], dimensions), scope.value("strength", settings.strength)),
  };
}

/** The op that a type of force calls, unless the compiler builds it from primitives. */
export function opOf(type: string, dimensions: number): OpName | undefined {
  if (
    [
      "gravity",
      "drag",
      "wind",
      "vectorField",
      "flock",
      "fluid",
      "speedLimit",
      "collider",
      "collector",
    ].includes(type)
  )
    return undefined;
  if (type === "turbulence" && dimensions === 2) return "flatTurbulence";
  return type === "repeller" ? "attractor" : (type as OpName);
}

function fromPrimitives(bound: BoundBehavior<Force>, space: Transform, position: Vec): SpacedPull {
  const { settings, scope, dimensions } = bound;
  const flat = (name: string, vector: Vector): Vec => inDimensions(scope.vector(name, vector), dimensions);
  switch (settings.type) {
    case "gravity": {
      const isGiven = (settings.x ?? settings.y ?? settings.z) !== undefined;
      const { x = 0, y = 0, z = 0 } = isGiven ? settings : STANDARD_GRAVITY;
      return { space, acceleration: flat("", { x, y, z }) };
    }
    case "drag":
      return { space, drag: scope.value("rate", settings.rate) };
    case "wind": {
      const drag = scope.value("rate", settings.rate);
      return { space, acceleration: times(flat("velocity", settings.velocity), drag), drag };
    }
    case "vectorField":
      return fromField(settings, bound, position);
    case "flock":
    case "fluid": {
      const { ax, ay, az } = apply("crowdPull", { crowd: bound.crowd() });
      return { space: IDENTITY, acceleration: [ax, ay, az] };
    }
    default:
      return { space };
  }
}

/**
 * The sum of the forces among these behaviours. `lead` is the seconds from the sample until their spaces are where
 * their transforms say. Each space's forces are summed in it, so that a particle is rotated into it and back once.
 */
export function totalPull(all: readonly BoundBehavior[], own: Vec, sample: Sample, lead: Term): Pull {
  const sums = new Map<Transform, Vec>();
  let drag: Term = 0;
  for (const bound of all as BoundBehavior<Force>[]) {
    const { settings, dimensions } = bound;
    if ("shape" in settings) continue;
    const space = behavior.variants[settings.type].axes ? bound.space.upright : bound.space.transform;
    const travel = times(bound.space.velocity, lead);
    const position = plus(sample.position, travel);
    const op = opOf(settings.type, dimensions);
    // An op that takes `onto` does the sum itself.
    const isSummed = op !== undefined && takesOnto(op) && !settings.region && settings.type !== "repeller";
    const onto = isSummed ? (sums.get(space) ?? ZERO) : ZERO;
    const axis = { x: 0, y: dimensions - 2, z: 3 - dimensions };
    const pull = op
      ? { space, ...callForce(op, bound, space, sample, travel, onto, { axis }) }
      : fromPrimitives(bound, space, position);
    const inside = inRegion(bound, position);
    const acceleration = times(pull.acceleration ?? ZERO, settings.type === "repeller" ? -1 : 1);
    const sum = isSummed ? ZERO : (sums.get(pull.space) ?? ZERO);
    sums.set(
      pull.space,
      perAxis((index) => add(sum[index], where(inside, acceleration[index]))),
    );
    drag = add(drag, where(inside, pull.drag ?? 0));
  }
  let acceleration = own;
  for (const [space, sum] of sums) acceleration = plus(acceleration, transformVector(space, sum));
  return { acceleration, drag };
}

/** What the speed limits among these behaviours multiply a velocity by, after `factor`. */
export function limitFactor(
  all: readonly BoundBehavior[],
  { position, velocity, dt }: Sample,
  factor: Term = 1,
): Term {
  for (const bound of ofType(all, "speedLimit")) {
    const { settings, scope, space } = bound;
    const speed = mul(lengthOf(velocity), factor);
    const max =
      settings.max === undefined ? Infinity : mul(scope.value("max", settings.max), space.transform.scale);
    const allowed = clamp(speed, mul(scope.value("min", settings.min), space.transform.scale), max);
    factor = mul(factor, choose(where(inRegion(bound, position), below(0, dt)), ratio(allowed, speed), 1));
  }
  return factor;
}

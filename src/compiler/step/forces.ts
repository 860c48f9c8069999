// Every force adds to one equation, dv/dt = acceleration - drag · v, which a step then solves exactly.
import type { BehaviorOf, Vector } from "../../format/generated/checked.js";
import { behavior } from "../../format/table/behaviors.js";
import { add, below, choose, clamp, div, mul, ratio, where } from "../ir/arithmetic.js";
import { addressOf, apply, type OpName, type Term } from "../ir/graph.js";
import { gridOf, once } from "../ir/tables.js";
import {
  IDENTITY,
  placed,
  transformVector,
  untransformPoint,
  untransformVector,
  type Transform,
} from "../ir/transforms.js";
import { along, inDimensions, lengthOf, named, perAxis, plus, times, ZERO, type Vec } from "../ir/vectors.js";
import { viewport } from "../names.js";
import { ofType, type BoundBehavior, type Force } from "./behaviors.js";
import { callForce, takesOnto, type Pull, type Sample } from "./force-op.js";
import { homePull } from "./home.js";
import { hasRegion, isInRegion, shareInRegion } from "./regions.js";
import { stiffnessOf } from "./springs.js";

/** A force's acceleration is in the axes of `space`. */
interface SpacedPull extends Partial<Pull> {
  space: Transform;
  /** As `stiffnessOf` gives it. */
  stiffness?: Vec;
}

const STANDARD_GRAVITY = { x: 0, y: -9.8, z: 0 };

/** Its index among an attractor's choices. */
const LINEAR_FALLOFF = 1;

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
      "pointer",
      "home",
      "edges",
      "speedLimit",
      "collider",
      "collector",
    ].includes(type)
  )
    return undefined;
  if (type === "turbulence" && dimensions === 2) return "flatTurbulence";
  return type === "repeller" ? "attractor" : (type as OpName);
}

/** An attractor with a linear falloff, in the world's x and y. */
function toPointer(
  { settings, scope }: BoundBehavior<BehaviorOf<"pointer">>,
  space: Transform,
  sample: Sample,
): Vec {
  const [x, y] = untransformPoint(space, sample.position);
  const [vx, vy] = untransformVector(space, sample.velocity);
  // prettier-ignore
  const { ax, ay } = apply("attractor", {
    ontoX: 0, ontoY: 0, ontoZ: 0, x, y, z: 0, vx, vy, vz: 0,
    centerX: viewport("pointerX"), centerY: viewport("pointerY"), centerZ: 0,
    strength: mul(scope.value("strength", settings.strength), viewport("hasPointer")), sense: 1, softening: 0,
    radius: scope.value("radius", settings.radius), dt: sample.dt, falloff: LINEAR_FALLOFF,
  });
  return [ax, ay, 0];
}

function fromPrimitives(bound: BoundBehavior<Force>, space: Transform, sample: Sample): SpacedPull {
  const { position, dt } = sample;
  const { settings, scope, dimensions } = bound;
  const flat = (name: string, vector: Vector): Vec => inDimensions(scope.vector(name, vector), dimensions);
  switch (settings.type) {
    case "gravity": {
      const isGiven = (settings.x ?? settings.y ?? settings.z) !== undefined;
      const { x = 0, y = 0, z = 0 } = isGiven ? settings : STANDARD_GRAVITY;
      const stiffness = stiffnessOf(scope, { x, y, z }, space.scale, dt);
      return { space, acceleration: flat("", { x, y, z }), stiffness };
    }
    case "drag":
      return { space, drag: scope.value("rate", settings.rate) };
    case "wind": {
      const drag = scope.value("rate", settings.rate);
      const stiffness = stiffnessOf(scope.at("velocity"), settings.velocity, mul(drag, space.scale), dt);
      return { space, acceleration: times(flat("velocity", settings.velocity), drag), drag, stiffness };
    }
    case "vectorField":
      return fromField(settings, bound, position);
    case "pointer":
      return { space, acceleration: toPointer({ ...bound, settings }, space, sample) };
    case "home":
      return { space: IDENTITY, ...homePull({ ...bound, settings }, sample) };
    case "flock":
    case "fluid": {
      const { ax, ay, az } = apply("crowdPull", { crowd: bound.crowd() });
      return { space: IDENTITY, acceleration: [ax, ay, az] };
    }
    default:
      return { space };
  }
}

/** `ontoIn` gives the sum so far in a space, for an op that adds to it. */
function pullOf(
  bound: BoundBehavior<Force>,
  sample: Sample,
  lead: Term,
  ontoIn: (space: Transform) => Vec,
): SpacedPull {
  const { settings, dimensions } = bound;
  const space = behavior.variants[settings.type].axes ? bound.space.upright : bound.space.transform;
  const travel = times(bound.space.velocity, lead);
  const op = opOf(settings.type, dimensions);
  if (!op) return fromPrimitives(bound, space, { ...sample, position: plus(sample.position, travel) });
  const axis = { x: 0, y: dimensions - 2, z: 3 - dimensions };
  return { space, ...callForce(op, bound, space, sample, travel, ontoIn(space), { axis }) };
}

/**
 * The sum of the forces among these behaviours. `lead` is the seconds from the sample until their spaces are where
 * their transforms say. Each space's forces are summed in it, so that a particle is rotated into it and back once.
 * Those in regions come last, as the others decide the way through them.
 */
export function totalPull(all: readonly BoundBehavior[], own: Vec, sample: Sample, lead: Term): Pull {
  const forces = all.filter(
    (bound): bound is BoundBehavior<Force> => !("shape" in bound.settings) && bound.settings.type !== "edges",
  );
  const sums = new Map<Transform, Vec>();
  const sumIn = (space: Transform): Vec => sums.get(space) ?? ZERO;
  let drag: Term = 0;
  let stiffness = ZERO;
  for (const bound of forces.filter(({ settings }) => !hasRegion(settings))) {
    const pull = pullOf(bound, sample, lead, sumIn);
    const op = opOf(bound.settings.type, bound.dimensions);
    sums.set(pull.space, plus(op && takesOnto(op) ? ZERO : sumIn(pull.space), pull.acceleration ?? ZERO));
    drag = add(drag, pull.drag ?? 0);
    stiffness = plus(stiffness, pull.stiffness ?? ZERO);
  }
  let acceleration = own;
  for (const [space, sum] of sums) acceleration = plus(acceleration, transformVector(space, sum));
  const everywhere = { acceleration, drag };
  for (const bound of forces.filter(
    ({ settings }) => hasRegion(settings) && settings.type !== "speedLimit",
  )) {
    const { space, ...given } = pullOf(bound, sample, lead, () => ZERO);
    const pull = { acceleration: transformVector(space, given.acceleration ?? ZERO), drag: given.drag ?? 0 };
    const share = shareInRegion(bound, pull, everywhere, sample, lead);
    acceleration = along(acceleration, pull.acceleration, share);
    drag = add(drag, mul(pull.drag, share));
    stiffness = along(stiffness, given.stiffness ?? ZERO, share);
  }
  return { acceleration: perAxis((axis) => div(acceleration[axis], add(stiffness[axis], 1))), drag };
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
    factor = mul(factor, choose(where(isInRegion(bound, position), below(0, dt)), ratio(allowed, speed), 1));
  }
  return factor;
}

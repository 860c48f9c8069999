// Every force adds to one equation, dv/dt = acceleration - drag · v, which a step then solves exactly.
import type { Behavior, BehaviorOf, Value, Vector } from "../format/generated/checked.js";
import { behavior } from "../format/table/behaviors.js";
import { add, ALWAYS, below, choose, clamp, mul, negate, ratio, sub, where } from "./arithmetic.js";
import { ofType, type Acting } from "./behaviors.js";
import { placed, pointIn, pointOut, vectorIn, vectorOut } from "./frames.js";
import { drawFor, keyOfStep, salted } from "./salt.js";
import { bodyOf } from "./solids.js";
import { gridOf, once } from "./tables.js";
import { apply, callOf, operandsOf, type OpName, type Term } from "./terms.js";
import {
  along,
  inDimensions,
  lengthOf,
  minus,
  named,
  perAxis,
  plus,
  times,
  ZERO,
  type Vec,
} from "./vectors.js";

type Force = Exclude<Behavior, { type: "collider" | "collector" }>;

export interface Pull {
  acceleration: Vec;
  drag: Term;
}

/** Where and for how long forces act. */
export interface Moment {
  /** Half way through the step, which makes forces that depend on the place second order. */
  middle: Vec;
  dt: Term;
  /** Seconds from the end of `dt` to the end of the world's step. */
  later: Term;
}

const STANDARD_GRAVITY = { x: 0, y: -9.8, z: 0 };
/** Seconds after which turbulence repeats, at a speed of 1. */
const TURBULENCE_PERIOD = 256;

function inRegion({ settings, scope, frame, dimensions }: Acting<Force>, point: Vec): Term {
  return settings.region
    ? below(bodyOf(settings.region, scope.at("region"), frame, dimensions).distance(point), 0)
    : ALWAYS;
}

/** The operands that a force's op may ask for by name, beside its own keys. */
function surroundings(
  { scope, clock, seed, frame, dimensions }: Acting<Force>,
  keys: Record<string, unknown>,
  { middle, dt }: Moment,
): Record<string, Term> {
  const position = keys.position ? scope.vector("position", keys.position as Vector) : ZERO;
  const center = pointOut(frame, position);
  // An op subtracts the centre itself, which is all it takes where the behaviour's space is only moved.
  const isOnlyMoved = frame.scale === 1 && frame.rotation.axis.every((part) => part === 0);
  const place = isOnlyMoved ? middle : vectorIn(frame, minus(middle, center));
  const [centerX, centerY, centerZ] = inDimensions(isOnlyMoved ? center : ZERO, dimensions);
  const rate = ratio(scope.value("speed", (keys.speed as Value | undefined) ?? 1), TURBULENCE_PERIOD);
  const firstPhase = sub(drawFor(seed, `${scope.path}.phase`), mul(mul(dt, 0.5), rate));

  return {
    ...named(inDimensions(place, dimensions)),
    centerX,
    centerY,
    centerZ,
    dt,
    dimensions,
    ontoX: 0,
    ontoY: 0,
    ontoZ: 0,
    phase: add(apply("clockPhase", { emitter: clock, rate, wraps: 1 }).result, firstPhase),
    stepKey: keyOfStep(salted(scope.key, scope.path), clock),
  };
}

/**
 * Calls a force's op in the behaviour's own space. An operand takes the key of its name: `axisX` is the x of
 * `axis`, a choice is its index, and a value that was left out is infinite.
 */
function byOp(op: OpName, acting: Acting<Force>, moment: Moment, defaults: object = {}): Vec {
  const { settings, scope, frame, dimensions } = acting;
  const keys: Record<string, unknown> = { ...defaults, ...settings };
  const inputs = surroundings(acting, keys, moment);
  const operands = operandsOf(op).filter(({ isWritten }) => !isWritten);
  const operand = (name: string): Term => {
    const kind = behavior.variants[settings.type].keys[name]?.kind;
    if (kind?.is === "choice") return kind.choices.indexOf(keys[name] as string);
    if (kind) return keys[name] === undefined ? Infinity : scope.value(name, keys[name] as Value);
    const vector = name.slice(0, -1);
    return inputs[name] ?? scope.vector(vector, keys[vector] as Vector)["XYZ".indexOf(name.slice(-1))];
  };
  const call = callOf(op, Object.fromEntries(operands.map(({ name }) => [name, operand(name)])));
  return vectorOut(
    frame,
    inDimensions(
      perAxis((axis) => ({ call, output: `a${"xyz"[axis]}` })),
      dimensions,
    ),
  );
}

const fieldGrid = /* @__PURE__ */ once(({ resolution: { x, y, z }, vectors }: BehaviorOf<"vectorField">) =>
  gridOf([x, y, z], (index) => vectors.slice(index * 3, index * 3 + 3)),
);

function fromField(
  settings: BehaviorOf<"vectorField">,
  { scope, frame, dimensions }: Acting,
  middle: Vec,
): Vec {
  const box = placed(
    frame,
    scope.vector("position", settings.position),
    scope.vector("rotation", settings.rotation),
  );
  const size = scope.vector("size", settings.size);
  const local = pointIn(box, middle);
  const place = perAxis((axis) => add(ratio(local[axis], size[axis]), 0.5));
  const { gx, gy, gz } = apply("sampleGrid", { ...named(place), grid: { table: fieldGrid(settings) } });
  return vectorOut(
    box,
    times(inDimensions([gx, gy, gz], dimensions), scope.value("strength", settings.strength)),
  );
}

function pullOf(acting: Acting<Force>, moment: Moment): Partial<Pull> {
  const { settings, scope, upright, dimensions } = acting;
  switch (settings.type) {
    case "gravity": {
      const isGiven = (settings.x ?? settings.y ?? settings.z) !== undefined;
      const { x = 0, y = 0, z = 0 } = isGiven ? settings : STANDARD_GRAVITY;
      return { acceleration: vectorOut(upright, inDimensions(scope.vector("", { x, y, z }), dimensions)) };
    }
    case "drag":
      return { drag: scope.value("rate", settings.rate) };
    case "wind": {
      const drag = scope.value("rate", settings.rate);
      const velocity = vectorOut(
        upright,
        inDimensions(scope.vector("velocity", settings.velocity), dimensions),
      );
      return { acceleration: times(velocity, drag), drag };
    }
    case "repeller": {
      const attraction = byOp("attractor", acting, moment);
      return { acceleration: perAxis((axis) => negate(attraction[axis])) };
    }
    case "vortex":
      return {
        acceleration: byOp("vortex", acting, moment, {
          axis: { x: 0, y: dimensions - 2, z: 3 - dimensions },
        }),
      };
    case "turbulence":
      return { acceleration: byOp(dimensions === 2 ? "flatTurbulence" : "turbulence", acting, moment) };
    case "vectorField":
      return { acceleration: fromField(settings, acting, moment.middle) };
    case "flock":
    case "fluid":
      return { acceleration: perAxis((axis) => acting.crowdPull[axis]) };
    case "speedLimit":
      return {};
    default:
      return { acceleration: byOp(settings.type, acting, moment) };
  }
}

/** A force that comes straight from an op with `onto` operands does the sum itself. */
function added(total: Vec, force: Vec): Vec {
  const [first] = force;
  if (typeof first !== "object" || !("call" in first) || !("ontoX" in first.call.inputs))
    return plus(total, force);
  const [ontoX, ontoY, ontoZ] = total;
  const call = callOf(first.call.op, { ...first.call.inputs, ontoX, ontoY, ontoZ });
  return perAxis((axis) => (force[axis] === 0 ? total[axis] : { call, output: `a${"xyz"[axis]}` }));
}

export function totalPull(all: Acting[], own: Vec, moment: Moment): Pull {
  const forces = all.filter((acting): acting is Acting<Force> => !("shape" in acting.settings));
  return forces.reduce<Pull>(
    (total, acting) => {
      // Where the particle is relative to a behaviour that is still on its way.
      const middle = along(moment.middle, acting.ride, add(mul(moment.dt, 0.5), moment.later));
      const { acceleration = ZERO, drag = 0 } = pullOf(acting, { ...moment, middle });
      const inside = inRegion(acting, middle);
      return {
        acceleration: added(
          total.acceleration,
          perAxis((axis) => where(inside, acceleration[axis])),
        ),
        drag: add(total.drag, where(inside, drag)),
      };
    },
    { acceleration: own, drag: 0 },
  );
}

/** The velocity itself when no speed limit applies. */
export function limited(all: Acting[], velocity: Vec, position: Vec, dt: Term): Vec {
  return ofType(all, "speedLimit").reduce((current, acting) => {
    const { settings, scope, frame } = acting;
    const speed = lengthOf(current);
    const max = settings.max === undefined ? Infinity : mul(scope.value("max", settings.max), frame.scale);
    const allowed = clamp(speed, mul(scope.value("min", settings.min), frame.scale), max);
    return times(current, choose(where(inRegion(acting, position), below(0, dt)), ratio(allowed, speed), 1));
  }, velocity);
}

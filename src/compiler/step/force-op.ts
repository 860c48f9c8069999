// Calls a force's op by the names of its operands, so that a new force needs no code here. The op works in the
// behaviour's own space, and may write any of `FORCE_OUTPUTS`.
import type { Value, Vector } from "../../format/generated/checked.js";
import { direction, extent, vector } from "../../format/kinds.js";
import { behavior } from "../../format/table/behaviors.js";
import { OPS } from "../../kernel/generated/abi.js";
import { ratio, sub } from "../ir/arithmetic.js";
import { applyNamed, signatureOf, type OpName, type Term } from "../ir/graph.js";
import { untransformVector, type Transform } from "../ir/transforms.js";
import { inDimensions, minus, plus, type Vec } from "../ir/vectors.js";
import type { BoundBehavior } from "./behaviors.js";

/** An acceleration, and a rate of drag. */
const FORCE_OUTPUTS = ["ax", "ay", "az", "damping"];
/** Seconds after which a `phase` repeats, at a `speed` of 1. */
const PERIOD = 256;

/** A particle half way through its step, in the layer's space. */
export interface Sample {
  position: Vec;
  velocity: Vec;
  dt: Term;
}

/** The terms of dv/dt = acceleration - drag · v. */
export interface Pull {
  acceleration: Vec;
  drag: Term;
}

interface Call {
  bound: BoundBehavior;
  keys: Record<string, unknown>;
  space: Transform;
  sample: Sample;
  /** How far the space moves between the sample and the end of the step. */
  travel: Vec;
  onto: Vec;
  operands: readonly string[];
}

/** The origin is left out of the particle's position and put into the centre, which is per emitter. */
function centreOf({ bound, keys, space, travel }: Call): Vec {
  const position = bound.scope.position(keys.position as Vector | undefined);
  return inDimensions(
    plus(untransformVector(space, minus(space.origin, travel)), position),
    bound.dimensions,
  );
}

/** An op that takes the centre subtracts it itself, which saves a pass. Any other gets a position relative to it. */
function coordinate(call: Call, axis: number): Term {
  const position = inDimensions(untransformVector(call.space, call.sample.position), call.bound.dimensions)[
    axis
  ];
  return call.operands.includes(`center${"XYZ"[axis]}`) ? position : sub(position, centreOf(call)[axis]);
}

function velocity({ space, sample, bound }: Call, axis: number): Term {
  return inDimensions(
    untransformVector(space, minus(sample.velocity, bound.space.velocity)),
    bound.dimensions,
  )[axis];
}

/** The operands that an op may ask for beside its keys. */
const SURROUNDINGS: Record<string, (call: Call) => Term> = {
  x: (call) => coordinate(call, 0),
  y: (call) => coordinate(call, 1),
  z: (call) => coordinate(call, 2),
  centerX: (call) => centreOf(call)[0],
  centerY: (call) => centreOf(call)[1],
  centerZ: (call) => centreOf(call)[2],
  vx: (call) => velocity(call, 0),
  vy: (call) => velocity(call, 1),
  vz: (call) => velocity(call, 2),
  ontoX: ({ onto }) => onto[0],
  ontoY: ({ onto }) => onto[1],
  ontoZ: ({ onto }) => onto[2],
  dt: ({ sample }) => sample.dt,
  sense: ({ bound }) => (bound.settings.type === "repeller" ? -1 : 1),
  phase: ({ bound, keys }) =>
    bound.phase(ratio(bound.scope.value("speed", (keys.speed as Value | undefined) ?? 1), PERIOD)),
  stepKey: ({ bound }) => bound.stepKey(),
};

/** `axisX` is the x of `axis`, a choice is its index, and a value that was left out is infinite. */
function operandOf(call: Call, name: string): Term {
  const { bound, keys } = call;
  const kind = behavior.variants[bound.settings.type].keys[name]?.kind;
  if (kind?.is === "choice") return kind.choices.indexOf(keys[name] as string);
  if (kind) return keys[name] === undefined ? Infinity : bound.scope.value(name, keys[name] as Value);
  if (name in SURROUNDINGS) return SURROUNDINGS[name](call);
  const key = name.slice(0, -1);
  return bound.scope.vector(key, keys[key] as Vector)["XYZ".indexOf(name.slice(-1))];
}

export function takesOnto(op: OpName): boolean {
  return signatureOf(op).inputs.includes("ontoX");
}

/** The acceleration is in the axes of `space`, with `onto` added if the op takes it. */
export function callForce(
  op: OpName,
  bound: BoundBehavior,
  space: Transform,
  sample: Sample,
  travel: Vec,
  onto: Vec,
  defaults: object = {},
): Pull {
  const call = {
    bound,
    keys: { ...defaults, ...bound.settings },
    space,
    sample,
    travel,
    onto,
    operands: signatureOf(op).inputs,
  };
  const { ax = 0, ay = 0, az = 0, damping: drag = 0 } = applyNamed(op, (name) => operandOf(call, name));
  return { acceleration: inDimensions([ax, ay, az], bound.dimensions), drag };
}

/** For the build: what is wrong with an op as that of a type of force, if anything is. */
export function problemWithForce(type: string, op: OpName): string | undefined {
  const { keys } = behavior.variants[type];
  if (!(op in OPS)) return `there is no op "${op}" in assembly/ops/`;
  const isVector = (name: string): boolean => [vector, direction, extent].includes(keys[name]?.kind);
  const { inputs, outputs } = signatureOf(op);
  for (const name of inputs) {
    if (Object.hasOwn(keys, name)) {
      if (isVector(name))
        return `"${name}" is not a value or a choice. Of a vector, take "${name}X" and so on`;
      if (!["number", "union", "choice"].includes(keys[name].kind.is))
        return `"${name}" is not a value or a choice`;
    } else if (!Object.hasOwn(SURROUNDINGS, name) && !(/[XYZ]$/.test(name) && isVector(name.slice(0, -1))))
      return `"${name}" is neither one of its keys nor one of ${Object.keys(SURROUNDINGS).join(", ")}`;
  }
  const output = outputs.find((name) => !FORCE_OUTPUTS.includes(name));
  return output && `its output "${output}" is not one of ${FORCE_OUTPUTS.join(", ")}`;
}

// A mesh's rotation and its size along each axis.
import type { ChangingSize, Value } from "../../format/generated/checked.js";
import { isOriented, isSurface } from "../../format/rules.js";
import { MIRRORED, ROTATED } from "../../kernel/generated/abi.js";
import { arcTo } from "../birth/directions.js";
import type { Context } from "../context.js";
import { add, choose, equal, finite, most, mul, ratio, sineCosine, sub } from "../ir/arithmetic.js";
import { apply, whenNeeded, type Term } from "../ir/graph.js";
import {
  basisOf,
  fromEuler,
  mirrored,
  multiplied,
  NO_ROTATION,
  rotate,
  transposed,
  type Quaternion,
} from "../ir/transforms.js";
import { lengthOf, ONES, perAxis, scaled, times, unit, type Vec } from "../ir/vectors.js";
import { birthRotationOf } from "../state.js";
import { headingOf } from "../step/heading.js";
import { valueOverLife } from "./channels.js";
import type { ShownParticle } from "./shown.js";

export interface AxisAngle {
  /** In degrees. */
  rotation: Term;
  axis: Vec;
}

const UP: Vec = [0, 1, 0];

function vectorOverLife(
  name: string,
  given: Record<"x" | "y" | "z", Value | ChangingSize>,
  { state, scope }: ShownParticle,
): Vec {
  const [x, y, z] = (["x", "y", "z"] as const).map((axis) =>
    finite(valueOverLife(axis, given[axis], state, scope.at("render").at(name))),
  );
  return [x, y, z];
}

/** The factors of its size. */
export function meshScaleOf({ layer: { render } }: Context, shown: ShownParticle): Vec | undefined {
  if (render.mode !== "mesh" || !render.scale) return undefined;
  const given = vectorOverLife("scale", render.scale, shown);
  return perAxis((axis) => most(given[axis], 0));
}

/** 1 for a mirror of -1, and 0 for one of 1. */
export function isMirrored(mirror: Term): Term {
  return mul(sub(1, mirror), 0.5);
}

/** What is left of a mirror once x is flipped: nothing, or a half turn about one axis. */
function halfTurnOf(mirror: Vec): Quaternion {
  const [y, z] = [isMirrored(mirror[1]), isMirrored(mirror[2])];
  return { axis: [mul(y, z), mul(sub(1, y), z), mul(y, sub(1, z))], w: mul(sub(1, y), sub(1, z)) };
}

function about(axis: Vec, degrees: Term): Quaternion {
  const { sine, cosine } = sineCosine(ratio(degrees, 720));
  return { axis: times(unit(axis), sine), w: cosine };
}

function asAxisAngle({ axis, w }: Quaternion): AxisAngle {
  return { axis, rotation: mul(apply("arcTangent", { y: lengthOf(axis), x: w }).result, 360 / Math.PI) };
}

function spinAxisOf({ layer: { render } }: Context, { scope }: ShownParticle): Vec {
  return scope.at("render").vector("axis", render.axis ?? { x: [-1, 1], y: [-1, 1], z: [-1, 1] });
}

/** The axes in which a particle was born, as they now lie in the world, but for their mirror. */
export function birthAxesOf({ isLocal }: Context, { state, pose, mirror }: ShownParticle): Quaternion {
  const stored = birthRotationOf(state);
  return isLocal ? multiplied(pose.rotation, mirrored(stored, mirror)) : stored;
}

/** The model takes its `turn`, then its `rotation`, then the turn of +y to its velocity, and then its emitter's axes. */
function orientedRotation(context: Context, shown: ShownParticle): AxisAngle {
  const { render } = context.layer;
  const { state, mirror } = shown;
  const turn = render.turn ? fromEuler(vectorOverLife("turn", render.turn, shown)) : NO_ROTATION;
  const spin = about(
    render.axis || !(render.align || isSurface(render.mesh)) ? spinAxisOf(context, shown) : UP,
    shown.rotation,
  );
  const spinsFirst = isSurface(render.mesh) && !render.axis && !render.align;
  let own = spinsFirst ? multiplied(turn, spin) : multiplied(spin, turn);
  if (render.align) {
    const axes = basisOf(birthRotationOf(state), context.isLocal ? ONES : mirror, 0);
    own = multiplied(arcTo(unit(rotate(transposed(axes), headingOf(state)))), own);
  }
  return asAxisAngle(
    multiplied(birthAxesOf(context, shown), multiplied(mirrored(own, mirror), halfTurnOf(mirror))),
  );
}

/** Its own rotation, its mirror's and, in local space, its emitter's are together one about some axis. */
function tumblingRotation(context: Context, shown: ShownParticle, flip: Term): AxisAngle {
  const { isLocal, layer } = context;
  const { rotation, pose, mirror } = shown;
  const own = spinAxisOf(context, shown);
  const axis = isLocal || layer.render.axis ? rotate(pose.basis, own) : scaled(own, mirror);
  const combine = (): Term[] => {
    const outer = isLocal ? multiplied(pose.rotation, halfTurnOf(mirror)) : halfTurnOf(mirror);
    const whole = asAxisAngle(multiplied(about(axis, mul(rotation, flip)), outer));
    return [...whole.axis, whole.rotation];
  };
  const [x, y, z, angle] = whenNeeded(isLocal ? ROTATED | MIRRORED : MIRRORED, combine, [...axis, rotation]);
  return { rotation: angle, axis: [x, y, z] };
}

export function meshRotationOf(context: Context, shown: ShownParticle, flip: Term): AxisAngle {
  return isOriented(context.layer.render)
    ? orientedRotation(context, shown)
    : tumblingRotation(context, shown, flip);
}

/** The axis of a rotation with this length, which is made just large enough to keep its direction. */
export function withLength(axis: Vec, length: Term): Vec {
  const [x, y, z] = unit(axis);
  return times([x, y, add(z, choose(equal(lengthOf(axis), 0), 1, 0))], most(length, 1e-12));
}

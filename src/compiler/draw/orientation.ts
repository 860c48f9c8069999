// A particle's rotation and axis in the world. A mirror is drawn as a flip of the particle's own x, which a negative
// size stands for, and whatever rotation is left over.
import { MIRRORED, ROTATED } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, mul, ratio, sineCosine, sub } from "../ir/arithmetic.js";
import { apply, whenNeeded, type Term } from "../ir/graph.js";
import { multiplied, rotate, transformVector, type Quaternion } from "../ir/transforms.js";
import { lengthOf, scaled, times, unit, ZERO, type Vec } from "../ir/vectors.js";
import { vectorOf, VELOCITY } from "../state.js";
import type { ShownParticle } from "./shown.js";

export interface Orientation {
  /** 1 or -1. */
  flip: Term;
  rotation: Term;
  /** As `DrawStyle.axis` describes it. */
  axis: Vec;
}

/** 1 for a mirror of -1, and 0 for one of 1. */
function isMirrored(mirror: Term): Term {
  return mul(sub(1, mirror), 0.5);
}

/** The angle of something in the xy plane. A mirror of y is one of x and a half turn. */
export function mirroredAngle({ rotation, mirror }: ShownParticle): Term {
  return add(mul(rotation, mul(mirror[0], mirror[1])), mul(isMirrored(mirror[1]), 180));
}

function axisOf({ layer, isLocal }: Context, { state, scope, space, pose, mirror }: ShownParticle): Vec {
  const { mode, axis } = layer.render;
  if (mode === "point" || mode === "ribbon") return ZERO;
  if (mode === "stretched" || (mode === "flat" && !axis))
    return transformVector(space, vectorOf(state, VELOCITY));
  if (axis) return rotate(pose.basis, scope.at("render").vector("axis", axis));
  if (mode !== "mesh") return ZERO;
  const own = scope.at("render").vector("axis", { x: [-1, 1], y: [-1, 1], z: [-1, 1] });
  return isLocal ? rotate(pose.basis, own) : scaled(own, mirror);
}

/** What is left of a mirror once x is flipped: nothing, or a half turn about one axis. */
function halfTurnOf(mirror: Vec): Quaternion {
  const [y, z] = [isMirrored(mirror[1]), isMirrored(mirror[2])];
  return { axis: [mul(y, z), mul(sub(1, y), z), mul(y, sub(1, z))], w: mul(sub(1, y), sub(1, z)) };
}

/** A mesh's own rotation, its mirror's and, in local space, its emitter's are together one about some axis. */
function meshOrientation(
  { isLocal }: Context,
  { rotation, pose, mirror }: ShownParticle,
  axis: Vec,
  flip: Term,
): Orientation {
  const combine = (): Term[] => {
    const { sine, cosine } = sineCosine(ratio(rotation, 720));
    const outer = isLocal ? multiplied(pose.rotation, halfTurnOf(mirror)) : halfTurnOf(mirror);
    const whole = multiplied({ axis: times(unit(axis), mul(sine, flip)), w: cosine }, outer);
    return [
      ...whole.axis,
      mul(apply("arcTangent", { y: lengthOf(whole.axis), x: whole.w }).result, 360 / Math.PI),
    ];
  };
  const [x, y, z, angle] = whenNeeded(isLocal ? ROTATED | MIRRORED : MIRRORED, combine, [...axis, rotation]);
  return { flip, rotation: angle, axis: [x, y, z] };
}

export function orientationOf(context: Context, shown: ShownParticle): Orientation {
  const { mode, axis: given } = context.layer.render;
  const { mirror, rotation } = shown;
  const axis = axisOf(context, shown);
  // What faces the camera shows nothing of a mirror of z.
  const flip = mul(mul(mirror[0], mirror[1]), mode === "mesh" || mode === "flat" ? mirror[2] : 1);
  if (mode === "mesh") return meshOrientation(context, shown, axis, flip);
  // Where the axis is the image's top, it has been mirrored already.
  const isTopFixed = mode === "flat" ? given?.y === 0 : axis === ZERO;
  return { flip, axis, rotation: add(mul(rotation, flip), isTopFixed ? mul(isMirrored(mirror[1]), 180) : 0) };
}

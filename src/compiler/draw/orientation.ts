// A particle's rotation and axis in the world. A mirror is drawn as a flip of the particle's own x, which a negative
// size stands for, and whatever rotation is left over.
import type { Vector } from "../../format/generated/checked.js";
import type { Context } from "../context.js";
import { add, mul } from "../ir/arithmetic.js";
import type { Term } from "../ir/graph.js";
import { basisOf, rotate, transformVector } from "../ir/transforms.js";
import { unit, ZERO, type Vec } from "../ir/vectors.js";
import { vectorOf, VELOCITY } from "../state.js";
import { birthAxesOf, isMirrored, meshRotationOf } from "./mesh-pose.js";
import type { ShownParticle } from "./shown.js";

export interface Orientation {
  /** 1 or -1. */
  flip: Term;
  rotation: Term;
  /** As `DrawStyle.axis` describes it. */
  axis: Vec;
}

/** The angle of something in the xy plane. A mirror of y is one of x and a half turn. */
export function mirroredAngle({ rotation, mirror }: ShownParticle): Term {
  return add(mul(rotation, mul(mirror[0], mirror[1])), mul(isMirrored(mirror[1]), 180));
}

function axisOf({ layer }: Context, { state, scope, space, pose }: ShownParticle): Vec {
  const { mode, axis } = layer.render;
  if (mode === "point" || mode === "ribbon") return ZERO;
  if (mode === "stretched" || (mode === "flat" && !axis))
    return transformVector(space, vectorOf(state, VELOCITY));
  return axis ? rotate(pose.basis, scope.at("render").vector("axis", axis)) : ZERO;
}

/** The unit vector that a blade spans, in the world. */
export function bladeAxisOf(context: Context, shown: ShownParticle, axis: Vector): Vec {
  const axes = basisOf(birthAxesOf(context, shown), shown.mirror, 0);
  return rotate(axes, unit(shown.scope.at("render").vector("axis", axis)));
}

export function orientationOf(context: Context, shown: ShownParticle): Orientation {
  const { mode, axis: given } = context.layer.render;
  const { mirror, rotation } = shown;
  // What faces the camera shows nothing of a mirror of z.
  const flip = mul(mul(mirror[0], mirror[1]), mode === "mesh" || mode === "flat" ? mirror[2] : 1);
  if (mode === "mesh") return { flip, ...meshRotationOf(context, shown, flip) };
  const axis = axisOf(context, shown);
  // Where the axis is the image's top, it has been mirrored already.
  const isTopFixed = mode === "flat" ? given?.y === 0 : axis === ZERO;
  return { flip, axis, rotation: add(mul(rotation, flip), isTopFixed ? mul(isMirrored(mirror[1]), 180) : 0) };
}

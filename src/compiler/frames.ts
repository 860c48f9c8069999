import { mul, negate, ratio, sineCosine, sub } from "./arithmetic.js";
import { apply, type Term } from "./terms.js";
import { along, cross, dot, minus, named, plus, times, ZERO, type Vec } from "./vectors.js";

/** A unit quaternion. */
export interface Rotation {
  axis: Vec;
  w: Term;
}

/** One space, as seen from another: its points are scaled, then turned, then moved. */
export interface Frame {
  origin: Vec;
  rotation: Rotation;
  scale: Term;
}

export const UNTURNED: Rotation = { axis: ZERO, w: 1 };
export const SAME_FRAME: Frame = { origin: ZERO, rotation: UNTURNED, scale: 1 };

export function turn(a: Vec, { axis, w }: Rotation): Vec {
  if ([a, axis].some((vector) => vector.every((component) => component === 0))) return a;
  const { turnedX, turnedY, turnedZ } = apply("turn", {
    ...named(a),
    qx: axis[0],
    qy: axis[1],
    qz: axis[2],
    qw: w,
  });
  return [turnedX, turnedY, turnedZ];
}

export function undone({ axis, w }: Rotation): Rotation {
  return { axis, w: negate(w) };
}

export function combined(outer: Rotation, inner: Rotation): Rotation {
  return {
    axis: plus(along(times(inner.axis, outer.w), outer.axis, inner.w), cross(outer.axis, inner.axis)),
    w: sub(mul(outer.w, inner.w), dot(outer.axis, inner.axis)),
  };
}

/** Degrees, in XYZ order. */
export function fromEuler(degrees: Vec): Rotation {
  const [x, y, z] = degrees.map((angle) => sineCosine(ratio(angle, 720)));
  const aboutXY = combined({ axis: [x.sine, 0, 0], w: x.cosine }, { axis: [0, y.sine, 0], w: y.cosine });
  return combined(aboutXY, { axis: [0, 0, z.sine], w: z.cosine });
}

export function vectorOut(frame: Frame, a: Vec): Vec {
  return turn(times(a, frame.scale), frame.rotation);
}

export function pointOut(frame: Frame, a: Vec): Vec {
  return plus(frame.origin, vectorOut(frame, a));
}

export function vectorIn(frame: Frame, a: Vec): Vec {
  return times(turn(a, undone(frame.rotation)), ratio(1, frame.scale));
}

export function pointIn(frame: Frame, a: Vec): Vec {
  return vectorIn(frame, minus(a, frame.origin));
}

export function inverse(frame: Frame): Frame {
  return { origin: pointIn(frame, ZERO), rotation: undone(frame.rotation), scale: ratio(1, frame.scale) };
}

/** The frame of something that is placed inside `outer`. */
export function placed(outer: Frame, position: Vec, degrees: Vec): Frame {
  return {
    origin: pointOut(outer, position),
    rotation: combined(outer.rotation, fromEuler(degrees)),
    scale: outer.scale,
  };
}

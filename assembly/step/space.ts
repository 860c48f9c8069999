// Between an emitter's space and the world's, for one particle at a time.
import { Emitter } from "../layout";
import { mul } from "../ops/arithmetic";
import { rotate, times, unrotate } from "../vector";

/** Mirrors, scales and rotates. */
export function toWorldAxes(local: v128, emitter: Emitter): v128 {
  return rotate(mul(times(local, emitter.scale), emitter.mirror), emitter.rotation);
}

/** Undoes the rotation and the mirroring, but not the scale. */
export function toEmitterAxes(a: v128, emitter: Emitter): v128 {
  return mul(unrotate(a, emitter.rotation), emitter.mirror);
}

export function inverseScale(emitter: Emitter): f32 {
  return emitter.scale == 0 ? 0 : 1 / emitter.scale;
}

import { ROTATED } from "../kernel/generated/abi.js";
import type { Context, Pose } from "./context.js";
import { add, mul, sub } from "./ir/arithmetic.js";
import { apply, whenNeeded, type Term } from "./ir/graph.js";

/** A particle's rotation in degrees, with the twist of the pose about z if the layer inherits it. */
export function withInheritedRotation({ layer }: Context, { rotation, mirror }: Pose, own: Term): Term {
  if (!layer.inheritRotation) return own;
  const turned = (): Term[] => {
    const [z, w] = [rotation.axis[2], rotation.w];
    const twist = apply("arcTangent", { y: mul(mul(z, w), 2), x: sub(mul(w, w), mul(z, z)) }).result;
    // Drawing reverses the angles of a mirrored particle, but the emitter turns after it is mirrored.
    return [add(own, mul(twist, mul(mul(mirror[0], mirror[1]), 180 / Math.PI)))];
  };
  return whenNeeded(ROTATED, turned, [own])[0];
}

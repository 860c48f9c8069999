// The last velocity that a particle had, so that an arrow that has stuck or come to rest still points as it flew.
import type { Context } from "../context.js";
import { below, choose } from "../ir/arithmetic.js";
import { dot, perAxis, type Vec } from "../ir/vectors.js";
import { HEADING, vectorOf, VELOCITY, type State } from "../state.js";

export function keepsHeading({ layer: { render } }: Context): boolean {
  return render.mode === "mesh" && render.align === "velocity";
}

export function headingOf(state: State): Vec {
  const velocity = vectorOf(state, VELOCITY);
  const isMoving = below(1e-12, dot(velocity, velocity));
  return perAxis((axis) => choose(isMoving, velocity[axis], state[HEADING[axis]]));
}

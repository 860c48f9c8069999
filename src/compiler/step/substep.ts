import type { Term } from "../ir/graph.js";
import type { Vec } from "../ir/vectors.js";
import type { State } from "../state.js";
import type { Integrator } from "./integrator.js";

/** One particle's part of a step. */
export interface Substep {
  /** Its seconds in the step, and those for which it moves, which are none if it is stuck. */
  dt: Term;
  moving: Term;
  /** Seconds from its end to that of the emitter's step. */
  later: Term;
  /** The age at which the particle's life or energy runs out. */
  lastAge: Term;
  key(): Term;
}

export interface Moved {
  /** The attributes that motion changes. */
  state: State;
  /** As `sweep` leaves it. */
  lastAge: Term;
  /** Of the hit that has killed the particle, where `lastAge` is negative. */
  normal: Vec;
  acceleration: Vec;
  drag: Term;
  /** Where the layer has no obstacle of its own: the same motion while the world has none, as operands of `coast`. */
  coasting?: ReturnType<Integrator["coasting"]>;
}

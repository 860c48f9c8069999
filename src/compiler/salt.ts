import { apply, integer, type Term } from "./terms.js";

/** FNV-1a. */
export function saltOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++)
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return hash;
}

export function salted(key: Term, name: string): Term {
  return apply("hash", { key, salt: integer(saltOf(name)) }).result;
}

/** Uniform in [0, 1), and unrelated to the draws of other names. */
export function drawFor(key: Term, name: string): Term {
  return apply("random", { key, salt: integer(saltOf(name)) }).result;
}

/** Far from any simple fraction, so that no two steps share a phase. */
const STEP_PHASE_RATE = 0.7548777;

/** A key that changes with each step of an emitter's clock. */
export function keyOfStep(key: Term, emitter: Term): Term {
  return apply("hash", {
    key,
    salt: apply("clockPhase", { emitter, rate: STEP_PHASE_RATE, wraps: 1 }).result,
  }).result;
}

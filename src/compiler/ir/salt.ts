import { apply, integer, type Term } from "./graph.js";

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

/** Where an f64 of seconds is in the kernel's memory. */
export interface Clock {
  address: Term;
  offset: number;
}

/** The fraction of the clock's time · rate. */
export function phaseOf(clock: Clock, rate: Term): Term {
  return apply("clockPhase", { ...clock, rate, wraps: 1 }).result;
}

export function timeOf(clock: Clock): Term {
  return apply("clockPhase", { ...clock, rate: 1, wraps: 0 }).result;
}

/** Far from any simple fraction, so that no two steps share a phase. */
const STEP_PHASE_RATE = 0.7548777;

/** A key that changes with each step of a clock. */
export function keyOfStep(key: Term, clock: Clock): Term {
  return apply("hash", { key, salt: phaseOf(clock, STEP_PHASE_RATE) }).result;
}

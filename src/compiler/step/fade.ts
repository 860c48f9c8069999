// The end of particles that live for ever, after their emitter is stopped. The kernel gives each a `deadline`.
import { FADE_SECONDS, STOPPED } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { clamp, mul, sub } from "../ir/arithmetic.js";
import { ifNeeded, type Term } from "../ir/graph.js";
import type { Optional, State } from "../state.js";

export function fadeAttributes({ layer }: Context): Record<string, Optional> {
  return layer.life === "forever" ? { deadline: { needs: STOPPED, idle: Infinity } } : {};
}

/** 1, until it falls to 0 at the deadline. */
export function fadeOf({ age, deadline }: State): Term {
  if (deadline === Infinity) return 1;
  return ifNeeded(STOPPED, clamp(mul(sub(deadline, age), 1 / FADE_SECONDS), 0, 1), 1);
}

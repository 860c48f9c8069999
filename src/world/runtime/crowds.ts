// Writes into the kernel's memory the behaviours that look at neighbours.
import type { Behavior, BehaviorOf } from "../../format/generated/checked.js";
import { largest } from "../../format/values.js";
import type { Arena } from "../../kernel/arena.js";
import { BYTES, Crowd, FLUID_STEP } from "../../kernel/generated/abi.js";
import type { WriteAmount } from "./amounts.js";

/** Steps are cut for this stiffness when an expression gives it, and the kernel holds it to that. */
const STIFFEST_EXPRESSION = 4;

export function isCrowd(behavior: Behavior): behavior is BehaviorOf<"flock" | "fluid"> {
  return behavior.type === "flock" || behavior.type === "fluid";
}

/** The longest step at which a behaviour is stable. */
export function longestStepOf(behavior: Behavior): number {
  if (behavior.type !== "fluid") return Infinity;
  const stiffness = largest(behavior.stiffness);
  return FLUID_STEP / Math.sqrt(Math.max(stiffness === Infinity ? STIFFEST_EXPRESSION : stiffness, 1));
}

export function writeCrowd(
  arena: Arena,
  write: WriteAmount,
  behavior: BehaviorOf<"flock" | "fluid">,
  path: string,
  isLocal: boolean,
): number {
  const { memory } = arena;
  const values =
    behavior.type === "flock"
      ? [behavior.separation, behavior.alignment, behavior.cohesion]
      : [behavior.stiffness, behavior.viscosity];
  const crowd = arena.allocate(BYTES.Crowd);
  const fields = [Crowd.radius, Crowd.first, Crowd.second, Crowd.third];
  [behavior.radius, ...values].forEach((value, at) =>
    memory.setInt(crowd + fields[at], write(value, `${path}.${at}`)),
  );
  memory.setInt(crowd + Crowd.pull, arena.allocate(BYTES.Buffer));
  memory.setFlag(crowd + Crowd.isLocal, isLocal);
  memory.setFlag(crowd + Crowd.isFluid, behavior.type === "fluid");
  return crowd;
}

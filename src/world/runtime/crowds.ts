// Writes into the kernel's memory the behaviours that look at neighbours.
import { crowdColumns } from "../../compiler/behaviors.js";
import type { CompiledLayer } from "../../compiler/layer.js";
import { Expression } from "../../format/expression/expression.js";
import type { CheckedEffect } from "../../format/read.js";
import { largest } from "../../format/values.js";
import { BYTES, Crowd, FLUID_STEP } from "../../kernel/generated/abi.js";
import type { Arena } from "../../kernel/heap.js";
import type { Kernel } from "../../kernel/kernel.js";
import { amountWriter } from "./amounts.js";

/** Steps are cut for this stiffness when an expression gives it, and the kernel holds it to that. */
const STIFFEST_EXPRESSION = 4;

/** The address of the first `Crowd`, and the longest step that all of them are stable at. */
export function writeCrowds(
  kernel: Kernel,
  arena: Arena,
  effect: CheckedEffect,
  index: number,
  { behaviors, layout }: CompiledLayer,
): { first: number; longestStep: number } {
  const { memory } = kernel;
  const layer = effect.layers[index];
  let first = 0;
  let longestStep = Infinity;
  behaviors.forEach((behavior, place) => {
    if (behavior.type !== "flock" && behavior.type !== "fluid") return;
    const isOwn = place < layer.behaviors.length;
    const write = amountWriter(kernel, arena, isOwn ? effect : undefined);
    const values =
      behavior.type === "flock"
        ? [behavior.separation, behavior.alignment, behavior.cohesion]
        : [behavior.stiffness, behavior.viscosity];
    const crowd = arena.allocate(BYTES.Crowd);
    const fields = [Crowd.radius, Crowd.first, Crowd.second, Crowd.third];
    [behavior.radius, ...values].forEach((value, at) =>
      memory.setInt(crowd + fields[at], write(value, `behaviors[${place}].${at}`)),
    );
    memory.setInt(crowd + Crowd.slot, layout.columns.indexOf(crowdColumns(behavior, place)[0]));
    memory.setInt(
      crowd + Crowd.scaling,
      Number(isOwn && behavior.space === "local") - Number(layer.space === "local"),
    );
    memory.setFlag(crowd + Crowd.isFluid, behavior.type === "fluid");
    memory.setInt(crowd + Crowd.next, first);
    first = crowd;
    if (behavior.type !== "fluid") return;
    const stiffness =
      behavior.stiffness instanceof Expression ? STIFFEST_EXPRESSION : largest(behavior.stiffness);
    longestStep = Math.min(longestStep, FLUID_STEP / Math.sqrt(Math.max(stiffness, 1)));
  });
  return { first, longestStep };
}

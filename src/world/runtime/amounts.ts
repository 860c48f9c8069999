import { compileAmount, type AmountUse } from "../../compiler/amount.js";
import { saltOf } from "../../compiler/ir/salt.js";
import { Expression } from "../../format/expression/expression.js";
import type { Value } from "../../format/generated/checked.js";
import { SHORTEST_PERIOD } from "../../format/limits.js";
import type { CheckedEffect } from "../../format/read.js";
import { largest, outcomes, smallest } from "../../format/values.js";
import type { Arena } from "../../kernel/arena.js";
import { Amount, BYTES, RANDOM_FREQUENCY } from "../../kernel/generated/abi.js";
import { installProgram, type Program } from "../../kernel/program.js";

/** Writes a value that the kernel draws for an emitter or an event, and gives its address. */
export type WriteAmount = (value: Value, name: string, use?: AmountUse) => number;

/** Where programs are kept, so that writing the same amounts again compiles none. Without an effect, for a world's behaviour. */
export interface AmountSource {
  programs: Map<string, Program>;
  /** Tells its names from the others in `programs`. */
  prefix: string;
  effect?: CheckedEffect;
}

/** The operators and functions that can make a value jump. */
const JUMPS = /[?<>=!&|%]|\b(fract|floor|ceil|round|trunc|mod|step|sign)\b/;
const SMOOTH_FREQUENCY = 240;

/** How often in a second a rate is sampled. A range or a pick is drawn once in each. */
function frequencyOf(value: Value): number {
  const source = value instanceof Expression ? value.source : "";
  if (/\btime\b/.test(source)) return JUMPS.test(source) ? 1 / SHORTEST_PERIOD : SMOOTH_FREQUENCY;
  return /\brandom\b/.test(source) ? RANDOM_FREQUENCY : 1;
}

export function amountWriter(arena: Arena, { programs, prefix, effect }: AmountSource): WriteAmount {
  const { memory } = arena;
  return (value, name, use = "setting") => {
    const amount = arena.allocate(BYTES.Amount);
    const items = outcomes<unknown>(value);
    memory.setInt(amount + Amount.salt, saltOf(name));
    memory.setDouble(amount + Amount.frequency, frequencyOf(value));
    if (items.some((item) => typeof item !== "number")) {
      const program = programs.get(prefix + name) ?? compileAmount(value, use, effect);
      programs.set(prefix + name, program);
      memory.setInt(amount + Amount.program, installProgram(program, arena));
    } else if (typeof value === "object" && "pick" in value) {
      memory.setInt(amount + Amount.picks, arena.store(Float64Array.from(items as number[])));
      memory.setInt(amount + Amount.pickCount, items.length);
    } else {
      memory.setDouble(amount + Amount.low, smallest(value));
      // The kernel rounds counts down, so the top of a range of them is raised to be included.
      memory.setDouble(
        amount + Amount.high,
        largest(value) + Number(use === "count" && Array.isArray(value)),
      );
    }
    return amount;
  };
}

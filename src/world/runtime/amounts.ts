import { AMOUNT_COLUMNS, compileAmount } from "../../compiler/amount.js";
import { paramsOffset } from "../../compiler/emitter-layout.js";
import { saltOf } from "../../compiler/salt.js";
import { once } from "../../compiler/tables.js";
import { integer } from "../../compiler/terms.js";
import { Expression } from "../../format/expression/expression.js";
import type { Value } from "../../format/generated/checked.js";
import type { CheckedEffect } from "../../format/read.js";
import { largest, smallest } from "../../format/values.js";
import { Amount, BYTES } from "../../kernel/generated/abi.js";
import type { Arena } from "../../kernel/heap.js";
import type { Kernel } from "../../kernel/kernel.js";
import { link } from "../../kernel/link.js";

/** Writes a value that the kernel draws for an emitter or an event, and gives its address. */
export type WriteAmount = (value: Value, name: string, isCount?: boolean) => number;

const compilerFor = /* @__PURE__ */ once((effect: CheckedEffect) =>
  once((expression: Expression) =>
    compileAmount(expression, { params: effect.params, paramsOffset: paramsOffset(effect) }),
  ),
);

/** Without an effect, for a world's behaviour. */
export function amountWriter(kernel: Kernel, arena: Arena, effect?: CheckedEffect): WriteAmount {
  const { memory } = kernel;
  return (value, name, isCount = false) => {
    const amount = arena.allocate(BYTES.Amount);
    memory.setInt(amount + Amount.salt, saltOf(name));
    if (value instanceof Expression) {
      const code = effect
        ? compilerFor(effect)(value)
        : compileAmount(value, { params: [], paramsOffset: 0 }, integer(0));
      memory.setInt(amount + Amount.program, link(code, kernel, arena, 0, AMOUNT_COLUMNS));
    } else if (typeof value === "object" && "pick" in value) {
      memory.setInt(amount + Amount.picks, arena.store(Float64Array.from(value.pick)));
      memory.setInt(amount + Amount.pickCount, value.pick.length);
    } else {
      memory.setDouble(amount + Amount.low, smallest(value));
      // The kernel rounds counts down, so the top of a range of them is raised to be included.
      memory.setDouble(amount + Amount.high, largest(value) + Number(isCount && Array.isArray(value)));
    }
    return amount;
  };
}

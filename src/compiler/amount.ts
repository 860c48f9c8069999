import type { Expression } from "../format/expression/expression.js";
import { World } from "../kernel/generated/abi.js";
import type { Code } from "../kernel/link.js";
import { mul } from "./arithmetic.js";
import { assemble } from "./assemble.js";
import { evaluate } from "./expressions.js";
import { namesIn, type Author } from "./names.js";
import { keyOfStep } from "./salt.js";
import { column, gather } from "./terms.js";

/** As `assembly/amount.ts` has them. */
export const AMOUNT_COLUMNS = ["owner", "key", "amount"];

/** An expression that is worked out for a whole emitter, half way through the step. */
export function compileAmount(
  expression: Expression,
  { params, paramsOffset }: Pick<Author, "params" | "paramsOffset">,
  owner = column("owner"),
): Code {
  const dt = gather({ symbol: "world" }, World.step);
  const instant = { dt, timeLeft: mul(dt, 0.5), key: keyOfStep(column("key"), owner) };
  return assemble({
    amount: evaluate(expression, namesIn({ owner, params, paramsOffset, attributes: [] }, {}, instant), ""),
  });
}

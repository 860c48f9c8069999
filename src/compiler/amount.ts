import type { Value } from "../format/generated/checked.js";
import { findParam } from "../format/params.js";
import type { CheckedEffect } from "../format/read.js";
import { Emitter, World } from "../kernel/generated/abi.js";
import type { Program } from "../kernel/program.js";
import { emitterClock } from "./context.js";
import { paramsOffset } from "./emitter-layout.js";
import type { Names } from "./expressions.js";
import { mul } from "./ir/arithmetic.js";
import { buildProgram, column, gather, owner, store, worldAddress, type Term } from "./ir/graph.js";
import { keyOfStep } from "./ir/salt.js";
import { namesIn, worldScope } from "./names.js";
import { Scope } from "./scope.js";

/** A `count` and a `rate` see the key and the moment that the kernel gives them. A `setting` sees the middle of the step. */
export type AmountUse = "count" | "rate" | "setting";

/** A value for a whole emitter, in the slots that `Amount.program` has. Without an effect, it is a world behaviour's. */
export function compileAmount(value: Value, use: AmountUse, effect?: CheckedEffect): Program {
  return buildProgram(() => {
    const owned = effect
      ? { ...worldScope(), clock: emitterClock(), params: effect.params, paramsOffset: paramsOffset(effect) }
      : worldScope();
    const dt = effect ? gather(owner(), Emitter.step) : gather(worldAddress(), World.step);
    const key = (): Term => column(0);
    const inStep = namesIn(
      owned,
      {},
      { dt, timeLeft: mul(dt, 0.5), key: () => keyOfStep(key(), owned.clock) },
    );
    const read: Names["read"] = (name, channel, fail) =>
      name === "time" && !findParam(owned.params, name) ? column(2) : inStep.read(name, channel, fail);
    const scope = new Scope({ key, names: use === "setting" ? inStep : { ...inStep, key, read } });
    store(1, use === "count" ? scope.wholeValue("", value) : scope.value("", value));
  });
}

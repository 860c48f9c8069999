import type { Value } from "../format/generated/checked.js";
import type { CheckedEffect } from "../format/read.js";
import { Emitter, World } from "../kernel/generated/abi.js";
import type { Program } from "../kernel/program.js";
import { emitterClock } from "./context.js";
import { paramsOffset } from "./emitter-layout.js";
import { mul } from "./ir/arithmetic.js";
import { buildProgram, column, gather, owner, store, worldAddress } from "./ir/graph.js";
import { keyOfStep } from "./ir/salt.js";
import { namesIn, worldScope } from "./names.js";
import { Scope } from "./scope.js";

/**
 * A value that is worked out for a whole emitter, half way through the step, in the slots that `Amount.program` has.
 * Without an effect, it is a world behaviour's.
 */
export function compileAmount(value: Value, isCount: boolean, effect?: CheckedEffect): Program {
  return buildProgram(() => {
    const names = effect
      ? { ...worldScope(), clock: emitterClock(), params: effect.params, paramsOffset: paramsOffset(effect) }
      : worldScope();
    const dt = effect ? gather(owner(), Emitter.step) : gather(worldAddress(), World.step);
    const instant = { dt, timeLeft: mul(dt, 0.5), key: () => keyOfStep(column(0), names.clock) };
    const scope = new Scope({ key: () => column(0), names: namesIn(names, {}, instant) });
    store(1, isCount ? scope.wholeValue("", value) : scope.value("", value));
  });
}

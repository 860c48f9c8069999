import { viewer } from "./draw/frustum";
import { world } from "./state";
import { team } from "./team";

export { nextStep, planSteps } from "./clock";
export { extreme } from "./draw/frustum";
export { present } from "./draw/present";
export { extract } from "./inspect";
export { aim } from "./pose";
export { burst, isolate, kill, replay, restart, step } from "./step";
export { serve } from "./team";

export function worldAddress(): usize {
  return changetype<usize>(world);
}

export function viewerAddress(): usize {
  return changetype<usize>(viewer);
}

export function teamAddress(): usize {
  return changetype<usize>(team);
}

/** The host may allocate from here on. */
export function heapBase(): usize {
  return __heap_base;
}

import { world } from "./state";

export { nextStep, planSteps } from "./clock";
export { extract, extreme, present } from "./inspect";
export { aim } from "./pose";
export { burst, isolate, kill, replay, restart, step } from "./step";

export function worldAddress(): usize {
  return changetype<usize>(world);
}

/** The host may allocate from here on. */
export function heapBase(): usize {
  return __heap_base;
}

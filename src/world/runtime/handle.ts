import type { Runtime } from "./runtime.js";

/** How a world, its emitters and its behaviours reach its runtime, until the world is disposed of. */
export class RuntimeHandle {
  runtime: Runtime | undefined;
  onWake: (() => void) | undefined;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  open(): Runtime {
    if (!this.runtime) throw new Error("This world was disposed of. Create another with createWorld().");
    if (this.runtime.scripts.isRunning) {
      throw new Error(
        "A script behaviour's hook runs inside a step, so it cannot use the world or its emitters.",
      );
    }
    return this.runtime;
  }

  /** For a call that may change what is drawn. */
  change(): Runtime {
    const runtime = this.open();
    runtime.rest.disturb();
    if (!runtime.isGuiding) this.onWake?.();
    return runtime;
  }

  /** For a call that ends something. Once the world is disposed of, there is nothing left to end. */
  cleanUp(): Runtime | undefined {
    return this.runtime && this.change();
  }
}

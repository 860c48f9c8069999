// Only a world that asks for threads imports this file, and with it the second binary.
import { startWorker, type WorkerHandle } from "./workers.js";

export { BINARY } from "../generated/shared-binary.js";

/** A chunk takes well under a millisecond, so a worker that holds one for this long is dead. */
const LONGEST_WAIT_MILLISECONDS = 5000;

/** The workers of one kernel. */
export class WorkerPool {
  /** With the caller's own; 1 once the workers have stopped. */
  threads = 1;
  #workers: WorkerHandle[] = [];
  #failure: Error | undefined;
  #waitingSince = 0;
  readonly #onBreak: () => void;

  constructor(onBreak: () => void) {
    this.#onBreak = onBreak;
  }

  /** An instance writes the kernel's static data afresh, so this must be over before the kernel is used. */
  async start(module: WebAssembly.Module, memory: WebAssembly.Memory, threads: number): Promise<void> {
    this.threads = threads;
    for (let thread = 1; thread < threads; thread++) {
      this.#workers.push(startWorker({ module, memory, thread }, (cause) => this.#fail(cause)));
    }
    try {
      await Promise.all(this.#workers.map(({ ready }) => ready));
    } catch (cause) {
      this.stop();
      throw new Error(`Sparkdrift could not start a worker thread: ${String(cause)}.`, { cause });
    }
  }

  /** The kernel asks again and again while it waits for a worker; `look` counts from 1. */
  hasGivenUp(look: number): boolean {
    if (look === 1) this.#waitingSince = performance.now();
    if (performance.now() - this.#waitingSince < LONGEST_WAIT_MILLISECONDS) return false;
    this.#fail(`it gave no answer for ${LONGEST_WAIT_MILLISECONDS / 1000} s`);
    return true;
  }

  /** Each failure is given once. */
  takeFailure(): Error | undefined {
    const failure = this.#failure;
    this.#failure = undefined;
    return failure;
  }

  stop(): void {
    this.threads = 1;
    for (const worker of this.#workers.splice(0)) worker.stop();
  }

  #fail(cause: unknown): void {
    if (this.threads === 1) return;
    const outcome = "The world carries on with one thread, and some particles may have missed a step.";
    this.#failure = new Error(`A worker thread of Sparkdrift died: ${String(cause)}. ${outcome}`, { cause });
    this.stop();
    this.#onBreak();
  }
}

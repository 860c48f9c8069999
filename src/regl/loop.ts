/** Calls `step` on each animation frame with the seconds since the last one, 0 after a start. */
export class Loop {
  readonly #step: (seconds: number) => void;
  #request: number | null = null;
  #last: number | null = null;

  constructor(step: (seconds: number) => void) {
    this.#step = step;
  }

  start(): void {
    if (this.#request !== null) return;
    this.#last = null;
    this.#request = requestAnimationFrame(this.#tick);
  }

  stop(): void {
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = null;
  }

  readonly #tick = (now: number): void => {
    const seconds = Math.max(now - (this.#last ?? now), 0) / 1000;
    this.#last = now;
    // Requested first, so that the step can stop the loop and an error in a listener cannot.
    this.#request = requestAnimationFrame(this.#tick);
    this.#step(seconds);
  };
}

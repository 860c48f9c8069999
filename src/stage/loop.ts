/**
 * Calls `step` on each animation frame with the seconds since the last one, which are 0 after a start or a sleep.
 * When `step` returns false, no frame is asked for until `wake`.
 */
export class Loop {
  isStarted = false;
  readonly #step: (seconds: number) => boolean;
  #request: number | null = null;
  #last: number | null = null;

  constructor(step: (seconds: number) => boolean) {
    this.#step = step;
  }

  wake(): void {
    if (this.isStarted) this.#request ??= requestAnimationFrame(this.#tick);
  }

  sleep(): void {
    if (this.#request !== null) cancelAnimationFrame(this.#request);
    this.#request = this.#last = null;
  }

  readonly #tick = (now: number): void => {
    const seconds = Math.max(now - (this.#last ?? now), 0) / 1000;
    this.#last = now;
    // Requested first, so that the step can stop the loop and an error in a listener cannot.
    this.#request = requestAnimationFrame(this.#tick);
    if (!this.#step(seconds)) this.sleep();
  };
}

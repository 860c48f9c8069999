import type { Reading } from "./panel.js";

/** Seconds that a reading covers. */
const PERIOD = 0.5;

/** Gathers frames into readings. */
export class Meter {
  #seconds = 0;
  #steps: number[] = [];

  get due(): boolean {
    return this.#seconds >= PERIOD;
  }

  add(seconds: number, simulate: number): void {
    this.#seconds += seconds;
    this.#steps.push(simulate);
  }

  take(count: number, draw: number): Reading {
    // The median, because a software rasteriser takes the processor away in the middle of some steps.
    const steps = this.#steps.toSorted((a, b) => a - b);
    const reading = {
      count,
      draw,
      simulate: steps[(steps.length - 1) >> 1],
      fps: steps.length / this.#seconds,
    };
    this.reset();
    return reading;
  }

  reset(): void {
    this.#seconds = 0;
    this.#steps = [];
  }
}

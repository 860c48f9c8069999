import type { Player } from "./player.js";

export interface Reading {
  particles: number;
  /** Milliseconds. */
  simulate: number;
  draw: number;
  fps: number;
}

/** Seconds that a reading covers. */
const PERIOD = 0.5;
/** A longer frame is played as this many seconds, as a world does by default. */
const LONGEST_FRAME = 0.1;
/** Seconds. */
const STILL_DELAY = 0.2;
/** A draw of more milliseconds than this, in several readings running, lowers the resolution. */
const SLOW_DRAW = 36;
const SLOW_READINGS = 2;
/** The fewest of the canvas's pixels to a CSS pixel. */
const LEAST_DENSITY = 0.6;

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The loop of a player: it plays while it is seen, takes readings, and trades pixels for speed where it must. */
export class Show {
  isPaused = prefersStillness();
  onReading: ((reading: Reading) => void) | undefined;
  readonly #player: Player;
  readonly #observer: IntersectionObserver;
  #request = 0;
  #last: number | null = null;
  #isStale = true;
  /** Seconds until the still is played again, or null if it is up to date. */
  #untilStill: number | null = null;
  /** The seconds that playing the last still took. */
  #stillTime = 0;
  #seconds = 0;
  #steps: number[] = [];
  #slowReadings = 0;
  #detail = 1;

  constructor(player: Player) {
    this.#player = player;
    if (this.isPaused) this.#playStill();
    else player.skip(false);
    this.#observer = new IntersectionObserver((entries) => {
      cancelAnimationFrame(this.#request);
      this.#last = null;
      if (entries.at(-1)?.isIntersecting) this.#request = requestAnimationFrame(this.#tick);
    });
    this.#observer.observe(player.canvas);
  }

  /** Has a paused scene drawn again. */
  refresh(): void {
    this.#isStale = true;
  }

  /** Has a paused scene played again to its best moment. One that is slow to play waits for the changes to end. */
  renewStill(): void {
    if (!this.isPaused) return;
    this.#untilStill = this.#stillTime > LONGEST_FRAME ? STILL_DELAY : 0;
  }

  #playStill(): void {
    const start = performance.now();
    this.#player.skip(true);
    this.#stillTime = (performance.now() - start) / 1000;
    this.#untilStill = null;
    this.#isStale = true;
  }

  end(): void {
    this.#observer.disconnect();
    cancelAnimationFrame(this.#request);
    this.#player.stage.dispose();
  }

  readonly #tick = (now: number): void => {
    this.#request = requestAnimationFrame(this.#tick);
    const player = this.#player;
    const seconds = (now - (this.#last ?? now)) / 1000;
    this.#last = now;
    const hasMoved = player.framing.ease(seconds);
    if (this.isPaused) {
      if (this.#untilStill !== null && (this.#untilStill -= seconds) <= 0) this.#playStill();
      if (!hasMoved && !this.#isStale) return;
      this.#isStale = false;
      const draw = player.timedDraw();
      this.onReading?.({ particles: player.count, simulate: 0, draw, fps: 0 });
      return;
    }
    this.#untilStill = null;
    const start = performance.now();
    player.advance(Math.min(seconds, LONGEST_FRAME));
    this.#steps.push(performance.now() - start);
    this.#seconds += seconds;
    if (this.#seconds < PERIOD) player.draw();
    else this.#read();
  };

  #read(): void {
    const player = this.#player;
    const steps = this.#steps.sort((a, b) => a - b);
    const draw = player.timedDraw();
    // The median, because a software rasteriser takes the processor away in the middle of some steps.
    const simulate = steps[(steps.length - 1) >> 1];
    this.onReading?.({ particles: player.count, simulate, draw, fps: steps.length / this.#seconds });
    this.#seconds = steps.length = 0;

    // A calibrated scene is slow for its count, which fewer pixels would not mend.
    this.#slowReadings = draw > SLOW_DRAW && !player.isCalibrated ? this.#slowReadings + 1 : 0;
    if (this.#slowReadings < SLOW_READINGS) return;
    this.#slowReadings = 0;
    // The time goes as the square of the detail.
    this.#detail = Math.min(
      Math.max(0.9 * Math.sqrt(SLOW_DRAW / draw) * this.#detail, LEAST_DENSITY / devicePixelRatio),
      1,
    );
    // The style sheet lays the canvas out at this share of its box, and scales it back up.
    player.canvas.style.setProperty("--detail", `${this.#detail}`);
    player.draw();
  }
}

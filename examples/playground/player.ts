import type { DrawBatch, World } from "sparkdrift";
import { Display } from "./display.js";
import { Orbit, type Frame } from "./orbit.js";
import { SCENES, type Settings } from "./scenes.js";
import { startSimulation, type Simulation } from "./simulation.js";

/** The world splits a longer update into steps, and the baseline does not. Below it, both do the same work. */
const MAX_STEP = 1 / 30;
/** Seconds until a scene is steady: the longest life. */
const WARM_UP = 3;
/** Milliseconds for which warming up may hold up one frame. */
const WARM_UP_SLICE = 400;

/** Plays the scene that the settings describe. */
export class Player {
  readonly orbit = new Orbit();
  readonly display: Display;
  readonly #canvas: HTMLCanvasElement;
  readonly #world: World;
  #settings: Settings;
  #simulation: Simulation;
  #warmUpLeft = WARM_UP;

  constructor(canvas: HTMLCanvasElement, world: World, settings: Settings) {
    this.#canvas = canvas;
    this.#world = world;
    this.#settings = settings;
    this.display = new Display(canvas, { batches: () => this.#batches() });
    this.#simulation = startSimulation(world, settings);
    this.orbit.jumpTo(SCENES[settings.scene].viewpoint);
  }

  get settings(): Readonly<Settings> {
    return this.#settings;
  }

  get count(): number {
    return this.#simulation.count;
  }

  change(change: Partial<Settings>): void {
    if (change.scene) this.orbit.jumpTo(SCENES[change.scene].viewpoint);
    this.#settings = { ...this.#settings, ...change };
    this.#simulation.dispose();
    this.#simulation = startSimulation(this.#world, this.#settings);
    this.#warmUpLeft = WARM_UP;
  }

  /** Runs ahead towards the steady state. Returns whether there was any way left to go. */
  warmUp(): boolean {
    if (this.#warmUpLeft <= 0) return false;
    const deadline = performance.now() + WARM_UP_SLICE;
    for (; this.#warmUpLeft > 0 && performance.now() < deadline; this.#warmUpLeft -= MAX_STEP) {
      this.#simulation.update(MAX_STEP);
    }
    return true;
  }

  /** Returns the milliseconds that the simulation took. */
  advance(seconds: number, frame: Frame): number {
    this.orbit.update(seconds, this.#canvas.clientWidth / this.#canvas.clientHeight, frame);
    const start = performance.now();
    this.#simulation.update(Math.min(seconds, MAX_STEP));
    return performance.now() - start;
  }

  draw(): void {
    this.display.draw(this.orbit, this.#gain());
  }

  timedDraw(): number {
    return this.display.timedDraw(this.orbit, this.#gain());
  }

  /** Makes up for the rise in light with the count that smaller particles leave over. */
  #gain(): number | null {
    const { light, count } = this.#settings;
    return light === "glow" ? 2.2 * (60_000 / count) ** 0.1 : null;
  }

  #batches(): DrawBatch[] {
    const { scenery, haze } = SCENES[this.#settings.scene];
    return [...(this.#settings.light === "plain" ? [haze] : []), ...scenery, ...this.#simulation.batches()];
  }
}

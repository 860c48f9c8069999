import { Color, type PointData } from "pixi.js";
import { Ranger } from "./ranger.js";
import { warmthAt } from "./scenery.js";

/** Seconds between the shots of one that walks by itself. */
const RELOAD = 2.2;

/** Walks a ranger round an ellipse, until the visitor takes over. */
export class Patrol {
  readonly ranger: Ranger;
  #round: [x: number, y: number, width: number, depth: number] | undefined;
  #angle: number;
  #goal: PointData | undefined;
  #sinceShot: number;
  readonly #light = new Color();

  constructor(coat: string, round: [number, number, number, number], angle: number, sinceShot: number) {
    this.ranger = new Ranger(coat);
    this.#round = round;
    this.#angle = angle;
    this.#sinceShot = sinceShot;
    this.ranger.position = this.#next(round);
  }

  walkTo(goal: PointData | undefined): void {
    this.#round = undefined;
    this.#goal = goal && { x: Math.min(Math.max(goal.x, 60), 940), y: Math.min(Math.max(goal.y, 190), 550) };
  }

  advance(seconds: number, shoot: (ranger: Ranger) => void): void {
    const { ranger } = this;
    if (this.#goal && Math.hypot(this.#goal.x - ranger.x, this.#goal.y - ranger.y) < 9)
      this.#goal = undefined;
    this.#sinceShot += seconds;
    if (this.#round) this.#goal ??= this.#next(this.#round);
    if (this.#round && this.#sinceShot > RELOAD) {
      this.#sinceShot = 0;
      shoot(ranger);
    }
    const { x, y } = (this.#sinceShot > 0.4 && this.#goal) || ranger;
    ranger.walk(seconds, x - ranger.x, y - ranger.y);
    const warmth = warmthAt(ranger.x, ranger.y);
    ranger.tint = this.#light.setValue([0.5 + 0.5 * warmth, 0.6 + 0.33 * warmth, 0.85]);
  }

  #next([x, y, width, depth]: number[]): PointData {
    this.#angle += 0.3;
    return { x: x + width * Math.cos(this.#angle), y: y + depth * Math.sin(this.#angle) };
  }
}

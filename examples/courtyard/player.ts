import { MathUtils, Vector3 } from "three";
import type { Golem } from "./golem.js";
import { BOUNDS, type Level } from "./level.js";

const SPEED = 3.2;
const GIRTH = 0.6;
/** Seconds from the start of a throw until the hand lets go. */
const WIND_UP = 0.15;
/** While it plays by itself, it walks to each point and throws at each target in turn. */
const TOUR = [
  [-1, -3],
  [-2.5, 1.5],
  [-1, 2.5],
  [2.5, 1.5],
  [2, -2],
].map(([x, z]) => new Vector3(x, 0, z));
const TARGETS = [
  [3.8, 5, -17],
  [2.5, 0, -6],
  [5.6, 3.4, -9],
  [-4.2, 2.4, -3.5],
  [0.5, 0, -9],
  [-3.8, 5.5, -17],
  [5.8, 2.4, -2.5],
].map(([x, y, z]) => new Vector3(x, y, z));

/** Walks the golem and has it throw. */
export class Player {
  readonly #golem: Golem;
  readonly #level: Level;
  readonly #throwAt: (target: Vector3) => void;
  readonly #step = new Vector3();
  #goal: Vector3 | undefined;
  #target = new Vector3();
  #sinceThrow = 0.6;
  #isAutomatic = true;
  #stops = 0;
  #throws = 0;

  constructor(golem: Golem, level: Level, throwAt: (target: Vector3) => void) {
    this.#golem = golem;
    this.#level = level;
    this.#throwAt = throwAt;
  }

  walkTo(goal: Vector3 | undefined): void {
    this.#isAutomatic = false;
    this.#goal = goal && BOUNDS.clampPoint(goal, goal);
  }

  /** Straight ahead, without a target. */
  attack(target = this.#golem.localToWorld(new Vector3(0, 1, 11))): void {
    this.walkTo(undefined);
    this.#windUp(target);
  }

  advance(seconds: number, keys: { x: number; y: number }): void {
    const { position, rotation } = this.#golem;
    if (keys.x || keys.y) this.walkTo(undefined);
    if (this.#goal && this.#goal.distanceTo(position) < 0.35) this.#goal = undefined;
    if (this.#isAutomatic) {
      this.#goal ??= TOUR[this.#stops++ % TOUR.length];
      if (this.#sinceThrow > 1.25) this.#windUp(TARGETS[this.#throws++ % TARGETS.length]);
    }
    const step = this.#goal ? this.#step.subVectors(this.#goal, position) : this.#step.set(keys.x, 0, keys.y);
    const isThrowing = this.#sinceThrow < 2 * WIND_UP;
    const speed = isThrowing || step.lengthSq() === 0 ? 0 : SPEED;
    if (isThrowing) step.subVectors(this.#target, position);
    if (step.lengthSq() > 0) {
      const turn =
        MathUtils.euclideanModulo(Math.atan2(step.x, step.z) - rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
      rotation.y += turn * (1 - Math.exp(-14 * seconds));
    }
    position.add(step.setLength(speed * seconds));
    for (const { x, z, radius } of this.#level.obstacles) {
      const depth = radius + GIRTH - step.set(position.x - x, 0, position.z - z).length();
      if (depth > 0) position.add(step.setLength(depth));
    }
    BOUNDS.clampPoint(position, position);
    this.#golem.animate(seconds, speed);
    if (this.#sinceThrow < WIND_UP && this.#sinceThrow + seconds >= WIND_UP) this.#throwAt(this.#target);
    this.#sinceThrow += seconds;
  }

  #windUp(target: Vector3): void {
    if (this.#sinceThrow < WIND_UP) return;
    this.#target = target;
    this.#sinceThrow = 0;
    this.#golem.swing();
  }
}

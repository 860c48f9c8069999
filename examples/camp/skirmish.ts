import { Graphics, type Container, type PointData } from "pixi.js";
import {
  bulletImpact2d,
  footstepDust2d,
  heal2d,
  hit2d,
  pickup2d,
  type ReadyEffect,
} from "sparkdrift/effects";
import type { ParticleObject, ParticleView } from "sparkdrift/pixi";
import type { Ranger } from "./ranger.js";

/** All that a skirmish plays, for `prepare`. */
export const SKIRMISH_EFFECTS = [bulletImpact2d, footstepDust2d, heal2d, hit2d, pickup2d];

/** In pixels: a step, how far a shot carries, and how far to the side of its line it still hits. */
const [STRIDE, RANGE, GIRTH] = [27, 230, 30];
/** Seconds until a coin is back. */
const RESPAWN = 5;

/** Where shots land, coins that heal, and the dust of the rangers' steps. */
export class Skirmish {
  readonly #view: ParticleView;
  readonly #actors: Container;
  readonly #walkers: { ranger: Ranger; lastStep: PointData }[];
  readonly #coins: { coin: Graphics; wait: number }[];

  constructor(view: ParticleView, actors: Container, rangers: Ranger[], coins: PointData[]) {
    this.#view = view;
    this.#actors = actors;
    this.#walkers = rangers.map((ranger) => ({ ranger, lastStep: { x: ranger.x, y: ranger.y } }));
    this.#coins = coins.map(({ x, y }) => {
      const coin = new Graphics({ x, y, zIndex: y })
        .circle(0, -14, 8)
        .fill("#ffa400")
        .circle(0, -14, 5)
        .fill("#ffd850");
      return { coin: actors.addChild(coin), wait: 0 };
    });
  }

  /** A shot hits the nearest ranger in its line, or else the ground. */
  land(shooter: Ranger): void {
    const facing = Math.sign(shooter.scale.x);
    const ahead = ({ x }: PointData): number => facing * (x - shooter.x);
    const [target] = this.#walkers
      .map(({ ranger }) => ranger)
      .filter(
        (ranger) => ahead(ranger) > 0 && ahead(ranger) < RANGE && Math.abs(ranger.y - shooter.y) < GIRTH,
      )
      .sort((a, b) => ahead(a) - ahead(b));
    if (target) this.#play(hit2d, target, 38);
    else this.#play(bulletImpact2d, { x: shooter.x + facing * RANGE, y: shooter.y });
  }

  advance(seconds: number): void {
    for (const { ranger, lastStep } of this.#walkers) {
      if (Math.hypot(ranger.x - lastStep.x, ranger.y - lastStep.y) < STRIDE) continue;
      Object.assign(lastStep, { x: ranger.x, y: ranger.y });
      const dust = this.#play(footstepDust2d, ranger);
      dust.scale.x = ranger.scale.x;
      dust.alpha = 0.6;
    }
    for (const item of this.#coins) {
      const { coin } = item;
      item.wait -= seconds;
      coin.visible = item.wait <= 0;
      coin.scale.x = 0.25 + 0.75 * Math.abs(Math.cos(3 * item.wait));
      if (!coin.visible) continue;
      for (const { ranger } of this.#walkers) {
        if (Math.hypot(ranger.x - coin.x, ranger.y - coin.y) > GIRTH) continue;
        item.wait = RESPAWN;
        this.#play(pickup2d, coin, 14);
        ranger.addChild(this.#view.play(heal2d, { scale: 0.85 }));
        break;
      }
    }
  }

  /** Above a point of the ground, and just in front of what stands there. */
  #play(effect: ReadyEffect, { x, y }: PointData, height = 0): ParticleObject {
    const object = this.#actors.addChild(this.#view.play(effect, { position: { x, y: y - height } }));
    object.zIndex = y + 0.5;
    return object;
  }
}

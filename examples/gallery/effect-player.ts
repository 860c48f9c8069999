import type { Emitter } from "sparkdrift";
import type { Stage } from "sparkdrift/regl";
import {
  BURST,
  REST_BEFORE_REPLAY,
  type EffectScene,
  type LayeredEffect,
  type Point,
} from "../scenes/scene.js";
import { fetchText } from "./fetch-text.js";
import { defaultsOf, type Params } from "./params.js";
import { openStage, Player } from "./player.js";

/** Seconds. */
const BETWEEN_CLICKS = 0.4;

const MOST_THREADS = 4;
/** Stills share a seed, so that two of them differ by their params alone. */
const STILL_SEED = 1;

/** Plays one emitter, and plays it again when it has finished. */
export class EffectPlayer extends Player<EffectScene> {
  /** The values of all the effect's params. */
  readonly params: Params;
  emitter: Emitter;
  /** Until the visitor takes over, the scene moves its own pointer. */
  isUnattended = true;
  readonly #companion: Emitter | undefined;
  #rest = 0;

  static async open(canvas: HTMLCanvasElement, scene: EffectScene): Promise<EffectPlayer> {
    const effect: LayeredEffect =
      scene.effect instanceof URL ? JSON.parse(await fetchText(scene.effect)) : scene.effect;
    // Half of the cores, so that the browser has the rest to draw with.
    const threads = scene.isHeavy ? Math.min(Math.ceil(navigator.hardwareConcurrency / 2), MOST_THREADS) : 1;
    const player = new EffectPlayer(canvas, await openStage(canvas, scene, threads), scene, effect);
    // A still is drawn once, and a layer is left out until its image has loaded.
    await player.stage.prepare(effect);
    return player;
  }

  private constructor(
    canvas: HTMLCanvasElement,
    stage: Stage,
    scene: EffectScene,
    public effect: LayeredEffect,
  ) {
    super(canvas, stage, scene);
    this.params = { ...defaultsOf(effect), ...scene.params };
    const { still, onEmitter } = scene.scenery ?? {};
    if (still) stage.play(still);
    this.#companion = onEmitter && stage.play(onEmitter);
    this.emitter = this.#play(scene.seed);
  }

  get count(): number {
    return this.emitter.count;
  }

  setParams(params: Params): void {
    Object.assign(this.params, params);
    this.emitter.setParams(params);
  }

  /** Begins again, with the same effect or another that has the same params. */
  restart(effect = this.effect, seed = this.scene.seed): void {
    this.emitter.kill();
    this.effect = effect;
    this.time = this.#rest = 0;
    this.emitter = this.#play(seed);
  }

  /** A still is played from the start, because most params act only on the particles that are born after them. */
  override skip(isStill: boolean): void {
    if (isStill) {
      this.isUnattended = true;
      this.restart(this.effect, this.scene.seed ?? STILL_SEED);
    }
    super.skip(isStill);
  }

  burstAt(point: Point): void {
    this.emitter.teleport(point);
    this.effect.layers.forEach((_, layer) => this.emitter.burst(BURST, layer));
  }

  protected step(seconds: number, before: number): void {
    const { circle, pointer } = this.scene;
    if (circle || (pointer === "follow" && this.isUnattended)) {
      this.emitter.moveTo(this.#place());
      this.#companion?.moveTo(this.#place());
    }
    const clicks = Math.ceil(this.time / BETWEEN_CLICKS) - Math.ceil(before / BETWEEN_CLICKS);
    if (pointer === "burst" && this.isUnattended && clicks > 0) this.burstAt(this.#place());
    this.stage.world.update(seconds);
    if (!pointer && this.emitter.finished && (this.#rest += seconds) > REST_BEFORE_REPLAY) this.restart();
  }

  #play(seed: number | undefined): Emitter {
    return this.stage.play(this.effect, {
      position: this.#place(),
      params: this.params,
      seed,
    });
  }

  #place(): Point {
    const { circle, pointer, view, position = {} } = this.scene;
    const { time } = this;
    if (circle) return { x: circle * Math.cos(time), z: circle * Math.sin(time) };
    if (!pointer || view.type !== "2d") return position;
    return { x: 0.4 * view.width * Math.sin(2.2 * time), y: 0.22 * view.height * Math.sin(4.4 * time) };
  }
}

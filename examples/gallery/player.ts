import type { Emitter } from "sparkdrift";
import { bloom, ssao } from "sparkdrift/filters";
import { createStage, type Stage } from "sparkdrift/regl";
import { BURST, NIGHT, type LayeredEffect, type Point, type Scene } from "../scenes/scene.js";
import { Framing } from "./framing.js";
import { defaultsOf, type Params } from "./params.js";

/** Seconds. */
const SKIP_STEP = 1 / 30;
const USUAL_MOMENT = 4;
const REST_BEFORE_REPLAY = 0.4;
const BETWEEN_CLICKS = 0.4;

const MOST_THREADS = 4;

async function effectOf({ effect }: Scene): Promise<LayeredEffect> {
  if (!(effect instanceof URL)) return effect;
  const response = await fetch(effect);
  if (!response.ok)
    throw new Error(`${effect.pathname}: expected an effect file, found HTTP ${response.status}.`);
  return response.json();
}

/** Plays a scene on a canvas. It has no loop: the page calls `advance` and `draw`. */
export class Player {
  readonly framing: Framing;
  /** The values of all the effect's params. */
  readonly params: Params;
  readonly bloom = bloom();
  readonly ssao: ReturnType<typeof ssao> | undefined;
  emitter: Emitter;
  /** Until the visitor takes over, the scene moves its own pointer. */
  isUnattended = true;
  readonly #companion: Emitter | undefined;
  #time = 0;
  #rest = 0;

  static async open(canvas: HTMLCanvasElement, scene: Scene): Promise<Player> {
    const effect = await effectOf(scene);
    const stage = await createStage(canvas, {
      background: scene.backdrop ? "transparent" : (scene.background ?? NIGHT),
      autoStart: false,
      antialias: Boolean(scene.build),
      seed: 1,
      // Half of the cores, so that the browser has the rest to draw with.
      threads: scene.isHeavy ? Math.min(Math.ceil(navigator.hardwareConcurrency / 2), MOST_THREADS) : 1,
    });
    canvas.style.background = scene.backdrop ? `url("${scene.backdrop}") center bottom / cover` : "";
    return new Player(canvas, stage, scene, effect);
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly stage: Stage,
    readonly scene: Scene,
    public effect: LayeredEffect,
  ) {
    this.params = { ...defaultsOf(effect), ...scene.params };
    const { still, onEmitter } = scene.scenery ?? {};
    if (still) stage.play(still);
    this.#companion = onEmitter && stage.play(onEmitter);
    this.framing = new Framing(scene.view, scene.drift);
    this.emitter = this.#play();
    scene.build?.(stage);
    this.bloom.enabled = scene.bloom ?? true;
    this.ssao = scene.build && ssao();
    stage.filters = this.ssao ? [this.ssao, this.bloom] : [this.bloom];
  }

  setParams(params: Params): void {
    Object.assign(this.params, params);
    this.emitter.setParams(params);
  }

  /** Begins again, with the same effect or another that has the same params. */
  restart(effect = this.effect): void {
    this.emitter.kill();
    this.effect = effect;
    this.#time = this.#rest = 0;
    this.emitter = this.#play();
  }

  /** Runs ahead to where the scene opens: its start, or for a still picture its best moment. */
  skip(isStill: boolean): void {
    const { start = 0, moment = USUAL_MOMENT } = this.scene;
    const end = isStill ? moment : start;
    do this.advance(Math.max(Math.min(SKIP_STEP, end - this.#time), 1e-4));
    while (this.#time < end - 1e-6);
  }

  burstAt(point: Point): void {
    this.emitter.teleport(point);
    this.effect.layers.forEach((_, layer) => this.emitter.burst(BURST, layer));
  }

  advance(seconds: number): void {
    const before = this.#time;
    this.#time += seconds;
    this.framing.drift(seconds);
    const { circle, pointer } = this.scene;
    if (circle || (pointer === "follow" && this.isUnattended)) {
      this.emitter.moveTo(this.#place());
      this.#companion?.moveTo(this.#place());
    }
    const clicks = Math.ceil(this.#time / BETWEEN_CLICKS) - Math.ceil(before / BETWEEN_CLICKS);
    if (pointer === "burst" && this.isUnattended && clicks > 0) this.burstAt(this.#place());
    this.stage.world.update(seconds);
    if (!pointer && this.emitter.finished && (this.#rest += seconds) > REST_BEFORE_REPLAY) this.restart();
  }

  draw(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.stage.camera = this.framing.camera(clientWidth / clientHeight || 1);
    this.stage.render();
  }

  /** Draws, waits for the GPU, and returns the milliseconds that both took. */
  timedDraw(): number {
    const gl = this.canvas.getContext("webgl")!;
    // Reading a pixel is the only wait that every browser honours.
    const finish = (): void => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    finish();
    const start = performance.now();
    this.draw();
    finish();
    return performance.now() - start;
  }

  #play(): Emitter {
    return this.stage.play(this.effect, {
      position: this.#place(),
      params: this.params,
      seed: this.scene.seed,
    });
  }

  #place(): Point {
    const { circle, pointer, view, position = {} } = this.scene;
    const time = this.#time;
    if (circle) return { x: circle * Math.cos(time), z: circle * Math.sin(time) };
    if (!pointer || view.type !== "2d") return position;
    return { x: 0.4 * view.width * Math.sin(2.2 * time), y: 0.22 * view.height * Math.sin(4.4 * time) };
  }
}

import { bloom, ssao } from "sparkdrift/filters";
import { createStage, type Stage } from "sparkdrift/regl";
import type { Scene } from "../scenes/scene.js";
import { Framing } from "./framing.js";
import { BACKDROP_FIT, SKIP_RATE, stageOptionsOf, WORLD_SEED } from "./staging.js";

/** Seconds. */
const USUAL_MOMENT = 4;

export async function openStage(canvas: HTMLCanvasElement, scene: Scene, threads = 1): Promise<Stage> {
  const stage = await createStage(canvas, {
    ...stageOptionsOf(scene),
    autoStart: false,
    seed: WORLD_SEED,
    threads,
  });
  canvas.style.background = scene.backdrop ? `url("${scene.backdrop}") ${BACKDROP_FIT}` : "";
  return stage;
}

/**
 * A scene's camera, filters and clock on a canvas. A subclass plays what is in it. It has no loop: the page calls
 * `advance` and `draw`.
 */
export abstract class Player<Shown extends Scene = Scene> {
  readonly framing: Framing;
  readonly bloom = bloom();
  readonly ssao: ReturnType<typeof ssao> | undefined;
  /** Whether its particle count has been fitted to the device. */
  isCalibrated = false;
  /** Seconds since it began, or began again. */
  protected time = 0;

  protected constructor(
    readonly canvas: HTMLCanvasElement,
    readonly stage: Stage,
    readonly scene: Shown,
  ) {
    this.framing = new Framing(scene.view, scene.drift, scene.moment ?? USUAL_MOMENT);
    this.#aim();
    scene.build?.(stage);
    this.bloom.enabled = scene.bloom ?? true;
    this.ssao = scene.ssao === undefined ? undefined : ssao({ enabled: scene.ssao });
    stage.filters = this.ssao ? [this.ssao, this.bloom] : [this.bloom];
  }

  /** The live particles, less those of the scenery. */
  abstract get count(): number;

  abstract restart(): void;

  /** Plays the seconds from `before` to `time`, the world's update included. */
  protected abstract step(seconds: number, before: number): void;

  /** Runs ahead to where the scene opens: its start, or for a still picture its best moment. */
  skip(isStill: boolean): void {
    const { start = 0, moment = USUAL_MOMENT } = this.scene;
    const end = isStill ? moment : start;
    const { world } = this.stage;
    const { timeScale } = world;
    world.timeScale = 1;
    do this.#play(Math.max(Math.min(1 / SKIP_RATE, end - this.time), 1e-4));
    while (this.time < end - 1e-6);
    world.timeScale = timeScale;
  }

  advance(seconds: number): void {
    this.framing.drift(seconds);
    this.#play(seconds);
  }

  #play(seconds: number): void {
    const before = this.time;
    this.time += seconds;
    this.step(seconds, before);
  }

  draw(): void {
    this.#aim();
    this.stage.render();
  }

  #aim(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.stage.camera = this.framing.camera(clientWidth / clientHeight || 1);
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
}

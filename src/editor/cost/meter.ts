// Measures what a layer costs, by playing it alone out of sight.
import createREGL, { type Regl } from "regl";
import { createWorld, type Effect } from "sparkdrift";
import { createRenderer, type Renderer } from "sparkdrift/regl";
import { layersOf, lineageOf } from "../document/layers.js";
import { Replay, type Take } from "../preview/replay.js";
import { supplyTextures } from "../preview/textures.js";
import { Lens, type View } from "../viewport/view.js";
import { isolate } from "./isolate.js";
import { OverdrawCounter, type Overdraw } from "./overdraw.js";

/** Each at the layer's busiest. */
export interface Cost {
  particles: number;
  /** Milliseconds a frame. */
  update: number;
  draw: number;
  overdraw: Overdraw;
}

/** What is measured: the whole effect, over this many frames, from this view. */
export interface Trial {
  take: Take;
  frames: number;
  view: View;
  allowed: string[];
  signal: AbortSignal;
}

/** Frames that are drawn, spread over the time in which the layer has particles. */
const SAMPLES = 6;
/** Milliseconds of work between pauses for the page. */
const SLICE = 12;
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1 };

export class Meter {
  readonly #canvas = document.createElement("canvas");
  readonly #regl: Regl;
  readonly #renderer: Renderer;
  readonly #counter: OverdrawCounter;
  readonly #replay: Replay;
  #sliceEnd = 0;

  private constructor(replay: Replay) {
    this.#replay = replay;
    this.#regl = createREGL({
      canvas: this.#canvas,
      extensions: ["ANGLE_instanced_arrays"],
      attributes: { stencil: true, antialias: false, preserveDrawingBuffer: true },
    });
    this.#renderer = createRenderer(this.#regl, replay.world);
    this.#counter = new OverdrawCounter(this.#regl);
  }

  static async create(): Promise<Meter> {
    return new Meter(new Replay(await createWorld()));
  }

  /** One at a time. It throws the signal's reason when that aborts. */
  async measure(index: number, trial: Trial): Promise<Cost> {
    const { take, allowed } = trial;
    const lineage = lineageOf(layersOf(take.effect), index);
    const alone = (kept: Set<number>): Take => ({
      ...take,
      effect: isolate(take.effect, kept, index, allowed),
    });
    // A layer that others give birth in cannot play without them, so their share is taken off.
    const parents = new Set([...lineage].slice(1));
    const base = parents.size ? await this.#profile(alone(parents), trial) : [];
    const own = alone(lineage);
    const steps = (await this.#profile(own, trial)).map(({ count, time }, at) => ({
      frame: at + 1,
      count: count - (base[at]?.count ?? 0),
      time: time - (base[at]?.time ?? 0),
    }));
    const alive = steps.filter(({ count }) => count > 0);
    if (alive.length === 0)
      return { particles: 0, update: 0, draw: 0, overdraw: { screens: 0, isLeast: false } };
    const peak = alive.reduce((most, step) => (step.count > most.count ? step : most));
    // A browser's clock is coarser than one step, so the time is a mean.
    const busy = alive.filter(({ count }) => count >= peak.count / 2);
    const update = Math.max(0, busy.reduce((sum, { time }) => sum + time, 0) / busy.length);
    const spread = Array.from(
      { length: SAMPLES },
      (_, at) => alive[Math.floor(((at + 0.5) / SAMPLES) * alive.length)],
    );
    const frames = [...new Set([peak, ...spread])].map(({ frame }) => frame).sort((a, b) => a - b);
    return { particles: peak.count, update, ...(await this.#drawAt(frames, own, trial)) };
  }

  dispose(): void {
    this.#renderer.dispose();
    this.#regl.destroy();
    this.#replay.world.dispose();
    // A page has few contexts, and the oldest is taken first: the viewport's.
    this.#canvas.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  async #pause(signal: AbortSignal): Promise<void> {
    if (performance.now() < this.#sliceEnd) return;
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    this.#sliceEnd = performance.now() + SLICE;
  }

  /** The number of particles after each step, and the step's milliseconds. */
  async #profile(take: Take, { frames, signal }: Trial): Promise<{ count: number; time: number }[]> {
    const steps = [];
    this.#replay.show(take, 0);
    for (let frame = 1; frame <= frames; frame++) {
      await this.#pause(signal);
      const began = performance.now();
      this.#replay.show(take, frame);
      steps.push({ time: performance.now() - began, count: this.#replay.emitter!.count });
    }
    return steps;
  }

  async #drawAt(
    frames: number[],
    take: Take,
    { view, signal }: Trial,
  ): Promise<Pick<Cost, "draw" | "overdraw">> {
    await supplyTextures(this.#renderer, take.effect);
    await this.#renderer.prepare(take.effect as Effect);
    Object.assign(this.#canvas, { width: view.width, height: view.height });
    this.#regl.poll();
    const camera = new Lens(view).matrices();
    const paint = (): void => this.#renderer.draw(camera);
    const most = { draw: 0, overdraw: { screens: 0, isLeast: false } };
    this.#replay.show(take, 0);
    for (const frame of frames) {
      while (this.#replay.frame < frame) {
        await this.#pause(signal);
        this.#replay.show(take, this.#replay.frame + 1);
      }
      const overdraw = this.#counter.measure(paint);
      if (overdraw.screens > most.overdraw.screens) most.overdraw = overdraw;
      most.draw = Math.max(most.draw, this.#time(paint) - this.#time(() => {}));
    }
    return most;
  }

  /** The milliseconds until the GPU has finished, which reading a pixel waits for. The shorter of two tries. */
  #time(paint: () => void): number {
    const once = (): number => {
      const began = performance.now();
      this.#regl.clear({ color: [0, 0, 0, 1], depth: 1 });
      paint();
      this.#regl.read(ONE_PIXEL);
      return performance.now() - began;
    };
    return Math.min(once(), once());
  }
}

// A replay on a stage, with the filters and the background that it needs.
import { bloom, distortion } from "sparkdrift/filters";
import { createStage, type Stage } from "sparkdrift/regl";
import { getAt, type JsonObject } from "../document/json.js";
import { layersOf } from "../document/layers.js";
import { Replay, type Take } from "./replay.js";
import { SKY, skyObject } from "./sky.js";

/** Whether it needs the distortion filter. */
export const distorts = (effect: JsonObject): boolean =>
  layersOf(effect).some((layer) => getAt(layer, ["render", "distortion"]));

export class Playback extends Replay {
  readonly stage: Stage;
  readonly bloom = bloom();
  readonly #distortion = distortion();
  #removeSky: (() => void) | undefined;

  private constructor(stage: Stage) {
    super(stage.world);
    this.stage = stage;
    this.bloom.enabled = false;
    stage.filters.push(this.#distortion, this.bloom);
  }

  static async on(canvas: HTMLCanvasElement, pixelRatio?: number): Promise<Playback> {
    return new Playback(await createStage(canvas, { autoStart: false, reducedMotion: false, pixelRatio }));
  }

  /** Any colour. That of the sky gets the sky's gradient. */
  set background(color: string) {
    this.stage.background = color;
    if (color === SKY) this.#removeSky ??= this.stage.add(skyObject());
    else this.#removeSky = void this.#removeSky?.();
  }

  override show(take: Take, frame: number): number {
    this.#distortion.enabled = distorts(take.effect);
    return super.show(take, frame);
  }
}

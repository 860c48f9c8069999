import { ALL_SEEING } from "../drawing/frame.js";
import type { BatchSource, DrawBatch, DrawLights, DrawView } from "../world/draw/batch.js";

/** How far a new effect is played ahead for its picture, and the least time between two such leaps. */
const SETTLING_SECONDS = 1.5;
const STEP = 1 / 30;

function freeze(batch: DrawBatch): DrawBatch {
  const { count, style, vertices, sizeCurve, colorCurve } = batch;
  const attributes = Object.fromEntries(
    Object.entries(batch.attributes).map(([name, value]) => [
      name,
      typeof value === "number" ? value : value.slice(0, count),
    ]),
  ) as DrawBatch["attributes"];
  return {
    count,
    visible: true,
    style,
    attributes,
    vertices: vertices?.slice() ?? null,
    sizeCurve,
    colorCurve,
  };
}

/**
 * What a stage shows under reduced motion: one frozen copy of each layer, for as long as it plays. The world runs on
 * unseen, so its events still come.
 */
export class Still implements BatchSource {
  lights: DrawLights | undefined;
  readonly #world: BatchSource;
  readonly #view: () => DrawView["view"];
  #frozen = new Map<DrawBatch, DrawBatch>();
  #list: DrawBatch[] = [];
  #sinceLeap = Infinity;

  /** `view` gives the matrix to sort by. With `asItIs`, the particles that are there now are frozen where they are. */
  constructor(world: BatchSource, view: () => DrawView["view"], asItIs: boolean) {
    this.#view = view;
    this.#world = world;
    if (asItIs) this.#take(({ count }) => count > 0);
  }

  batches(): readonly DrawBatch[] {
    return this.#list;
  }

  /** Returns whether the picture has changed. `advance` updates the world, and returns whether it is still there. */
  follow(seconds: number, advance: (seconds: number) => boolean): boolean {
    this.#sinceLeap += seconds;
    const playing = this.#world.batches();
    let known = 0;
    for (let index = 0; index < playing.length; index++) if (this.#frozen.has(playing[index])) known++;
    const leaps = known < playing.length && this.#sinceLeap >= SETTLING_SECONDS;
    if (!leaps && known === this.#frozen.size) return false;
    if (leaps) {
      this.#sinceLeap = 0;
      for (let step = 0; step < SETTLING_SECONDS / STEP; step++) if (!advance(STEP)) return false;
    }
    this.#take((batch) => leaps || this.#frozen.has(batch));
    return true;
  }

  /** Whether an effect waits for its picture. */
  get isPending(): boolean {
    return this.#world.batches().length > this.#frozen.size;
  }

  #take(isShown: (batch: DrawBatch) => boolean): void {
    const before = this.#frozen;
    // The camera may yet turn, so a still must have nothing culled.
    const shown = this.#world.batches({ view: this.#view(), projection: ALL_SEEING }).filter(isShown);
    this.#frozen = new Map(shown.map((batch) => [batch, before.get(batch) ?? freeze(batch)]));
    this.#list = [...this.#frozen.values()];
    if (shown.length === before.size && shown.every((batch) => before.has(batch))) return;
    const { lights } = this.#world;
    this.lights = lights && {
      count: lights.count,
      places: lights.places.slice(),
      colors: lights.colors.slice(),
    };
  }
}

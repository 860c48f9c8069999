import { NO_CULLING } from "../drawing/frame.js";
import { slicesOf } from "../drawing/slices.js";
import type { BatchSource, DrawBatch, DrawLights, DrawSlice, DrawView } from "../world/draw/batch.js";
import { comesBefore } from "../world/draw/style.js";

/** How far the world is fast-forwarded before a new effect is frozen, and the least time between two such skips. */
const SETTLING_SECONDS = 1.5;
const STEP = 1 / 30;

function freeze(batch: DrawBatch): DrawBatch {
  const { count, mayMirror, style, vertices, sizeCurve, colorCurve } = batch;
  const attributes = Object.fromEntries(
    Object.entries(batch.attributes).map(([name, value]) => [
      name,
      typeof value === "number" ? value : value.slice(0, count),
    ]),
  ) as DrawBatch["attributes"];
  return {
    count,
    visible: true,
    mayMirror,
    style,
    attributes,
    vertices: vertices && count > 0 ? vertices.slice() : null,
    sizeCurve,
    colorCurve,
  };
}

/**
 * What a stage shows under reduced motion: one frozen copy of each layer, for as long as it plays. The world keeps
 * updating without being drawn, so its events still fire.
 */
export class FrozenBatches implements BatchSource {
  lights: DrawLights | undefined;
  slices: DrawSlice[] = [];
  readonly #world: BatchSource;
  readonly #view: () => DrawView["view"];
  #frozen = new Map<DrawBatch, DrawBatch>();
  #list: DrawBatch[] = [];
  #sinceSkip = Infinity;

  /** `view` gives the matrix to sort by. With `freezesNow`, the live particles are frozen with no fast-forward. */
  constructor(world: BatchSource, view: () => DrawView["view"], freezesNow: boolean) {
    this.#view = view;
    this.#world = world;
    if (freezesNow) this.#capture(({ count }) => count > 0);
  }

  batches(): readonly DrawBatch[] {
    return this.#list;
  }

  /** Returns whether the batches have changed. `advance` updates the world, and returns false if that disposed of it. */
  update(seconds: number, advance: (seconds: number) => boolean): boolean {
    this.#sinceSkip += seconds;
    const playing = this.#world.batches();
    let known = 0;
    for (let index = 0; index < playing.length; index++) if (this.#frozen.has(playing[index])) known++;
    const skips = known < playing.length && this.#sinceSkip >= SETTLING_SECONDS;
    if (!skips && known === this.#frozen.size) return false;
    if (skips) {
      this.#sinceSkip = 0;
      for (let step = 0; step < SETTLING_SECONDS / STEP; step++) if (!advance(STEP)) return false;
    }
    this.#capture((batch) => skips || this.#frozen.has(batch));
    return true;
  }

  /** Whether a playing layer has yet to be frozen. */
  get isPending(): boolean {
    return this.#world.batches().length > this.#frozen.size;
  }

  #capture(isShown: (batch: DrawBatch) => boolean): void {
    const before = this.#frozen;
    // The camera may move later, so nothing is culled.
    const view = this.#view();
    const playing = this.#world.batches({ view, projection: NO_CULLING });
    const shown = playing.filter(isShown);
    this.#frozen = new Map(shown.map((batch) => [batch, before.get(batch) ?? freeze(batch)]));
    this.#list = [...this.#frozen.values()];
    const added = slicesOf(this.#world, playing).flatMap((slice) => {
      const batch = !before.has(slice.batch) && this.#frozen.get(slice.batch);
      return batch ? { ...slice, batch } : [];
    });
    const depthOf = ({ x, y, z }: DrawSlice): number => view[2] * x + view[6] * y + view[10] * z;
    this.slices = [...this.slices.filter(({ batch }) => this.#list.includes(batch)), ...added].sort(
      (a, b) =>
        Number(comesBefore(b.batch, a.batch)) - Number(comesBefore(a.batch, b.batch)) ||
        depthOf(a) - depthOf(b),
    );
    if (shown.length === before.size && shown.every((batch) => before.has(batch))) return;
    const { lights } = this.#world;
    this.lights = lights && {
      count: lights.count,
      places: lights.places.slice(),
      colors: lights.colors.slice(),
    };
  }
}

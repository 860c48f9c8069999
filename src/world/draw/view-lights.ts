// The lights of each view. Views are told apart by their order within a frame, so each fades its own.
import { MOST_LIGHTS, Viewer } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { DrawLights, DrawView, Writable } from "./batch.js";
import { LightSlots } from "./light-slots.js";

/** Further views of one frame get their lights at once, with no fade. */
const MOST_VIEWS = 8;
const MATRIX_NUMBERS = 32;

class Follower {
  readonly slots = new LightSlots();
  readonly matrices = new Float32Array(MATRIX_NUMBERS);
  time = -Infinity;

  constructor() {
    this.slots.clear();
  }
}

export class ViewLights {
  readonly lights: Writable<DrawLights> = {
    count: 0,
    places: new Float32Array(MOST_LIGHTS * 4),
    colors: new Float32Array(MOST_LIGHTS * 3),
  };
  readonly #memory: Memory;
  readonly #viewer: number;
  readonly #followers: Follower[] = [];

  constructor(memory: Memory, viewer: number) {
    this.#memory = memory;
    this.#viewer = viewer;
  }

  /** After the kernel's `present`. The clock has the seconds that the world's updates were given. */
  update(view: DrawView | undefined, clock: { time: number }): void {
    const memory = this.#memory;
    const count = memory.int(this.#viewer + Viewer.lightCount);
    if (count === 0 && this.lights.count === 0) return;
    const index = view ? this.#indexAt(clock) : MOST_VIEWS;
    const follower = (this.#followers[index] ??= new Follower());
    const { slots, matrices } = follower;
    const room = Math.min(view?.lightCount ?? MOST_LIGHTS, MOST_LIGHTS);
    if (index === MOST_VIEWS) slots.clear();
    slots.update(memory, memory.int(this.#viewer + Viewer.lights), count, room, clock.time - follower.time);
    slots.write(memory, this.lights);
    follower.time = clock.time;
    for (let at = 0; at < MATRIX_NUMBERS; at++)
      matrices[at] = memory.f32[((this.#viewer + Viewer.view0) >> 2) + at];
  }

  /** That of the same view if it has been drawn in this frame, or else the first that has not. */
  #indexAt({ time }: { time: number }): number {
    const { f32 } = this.#memory;
    const first = (this.#viewer + Viewer.view0) >> 2;
    let index = 0;
    for (; index < MOST_VIEWS && this.#followers[index]?.time === time; index++) {
      const { matrices } = this.#followers[index];
      let at = 0;
      while (at < MATRIX_NUMBERS && matrices[at] === f32[first + at]) at++;
      if (at === MATRIX_NUMBERS) break;
    }
    return index;
  }
}

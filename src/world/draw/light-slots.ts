// Chooses the few lights that a renderer can use. One that loses its slot fades out before the next fades in.
import { BYTES, Light, MOST_LIGHTS } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { DrawLights, Writable } from "./batch.js";

/** A light keeps its slot against one that claims up to this many times as much, so that flicker does not swap them. */
const LOYALTY = 2;
/** The seconds of each fade. One for a light that outshines the others, as a flash does, is that much shorter. */
const FADE_SECONDS = 0.25;

const STRIDE = BYTES.Light / 4;
const [POSITION, RED, CLAIM, ID] = [Light.position / 4, Light.r / 4, Light.claim / 4, Light.id / 4];

class Slot {
  id = 0;
  /** The index in memory of its `Light` in this frame, or 0 if it is free. */
  at = 0;
  /** From 0 to 1, and its change in a second. */
  level = 0.5;
  pace = 0.5;
}

export class LightSlots {
  readonly #slots = Array.from({ length: MOST_LIGHTS }, () => new Slot());
  /** The lights with the strongest claims, in order. */
  readonly #wanted = new Int32Array(MOST_LIGHTS + 1);
  readonly #claims = new Float64Array(MOST_LIGHTS + 1);
  #wantedCount = 0;
  /** The weakest claim with a slot in the last frame, or 0 if no light went without. */
  #price = 0.5;

  clear(): void {
    for (let index = 0; index < MOST_LIGHTS; index++) this.#slots[index].at = 0;
    this.#price = 0;
  }

  /** Takes the kernel's lights, `seconds` after the last call, and fills no more than `room` slots. */
  update(memory: Memory, address: number, count: number, room: number, seconds: number): void {
    const { f32, i32 } = memory;
    const slots = this.#slots;
    const first = address >> 2;
    for (let index = 0; index < MOST_LIGHTS; index++) {
      const slot = slots[index];
      let at = slot.at && index < room ? first + (count - 1) * STRIDE : 0;
      while (at >= first && at > 0 && i32[at + ID] !== slot.id) at -= STRIDE;
      slot.at = at >= first ? at : 0;
    }
    this.#rank(f32, first, count, room);
    let waiting = this.#nextWaiting(0);
    let price = Infinity;
    for (let index = 0; index < room; index++) {
      const slot = slots[index];
      let left = seconds;
      if (slot.at && !this.#isWanted(slot.at)) {
        const claim = this.#claims[this.#nextWaiting(0)];
        slot.pace = Math.max(claim / (LOYALTY * f32[slot.at + CLAIM]), 1) / FADE_SECONDS;
        left -= slot.level / slot.pace;
        slot.level -= slot.pace * seconds;
        if (left >= 0) slot.at = 0;
      } else if (!slot.at && waiting < this.#wantedCount) {
        slot.pace = Math.max(this.#claims[waiting] / (LOYALTY * this.#price), 1) / FADE_SECONDS;
      }
      if (!slot.at && waiting < this.#wantedCount) {
        slot.at = this.#wanted[waiting];
        slot.id = i32[slot.at + ID];
        slot.level = slot.pace === Infinity ? 1 : 0;
        waiting = this.#nextWaiting(waiting + 1);
      }
      if (!slot.at) continue;
      if (left > 0 && this.#isWanted(slot.at)) slot.level = Math.min(slot.level + slot.pace * left, 1);
      price = Math.min(price, f32[slot.at + CLAIM]);
    }
    this.#price = count > room ? price : 0;
  }

  /** The brightest first. A copy, because a renderer may keep the arrays while the memory grows. */
  write({ f32 }: Memory, lights: Writable<DrawLights>): void {
    const { places, colors } = lights;
    places.fill(0);
    colors.fill(0);
    lights.count = 0;
    for (let index = 0; index < MOST_LIGHTS; index++) {
      const { at, level } = this.#slots[index];
      if (!at) continue;
      const brightness = (f32[at + RED] + f32[at + RED + 1] + f32[at + RED + 2]) * level;
      let rank = lights.count++;
      while (rank > 0 && colors[3 * rank - 3] + colors[3 * rank - 2] + colors[3 * rank - 1] < brightness)
        rank--;
      places.copyWithin(4 * rank + 4, 4 * rank);
      colors.copyWithin(3 * rank + 3, 3 * rank);
      for (let part = 0; part < 4; part++) places[4 * rank + part] = f32[at + POSITION + part];
      for (let part = 0; part < 3; part++) colors[3 * rank + part] = f32[at + RED + part] * level;
    }
  }

  #rank(f32: Float32Array, first: number, count: number, room: number): void {
    const wanted = this.#wanted;
    const claims = this.#claims;
    let size = 0;
    for (let at = first; room > 0 && at < first + count * STRIDE; at += STRIDE) {
      if (size === room && f32[at + CLAIM] * LOYALTY <= claims[size - 1]) continue;
      const claim = f32[at + CLAIM] * (this.#hasSlot(at) ? LOYALTY : 1);
      let rank = size;
      for (; rank > 0 && claims[rank - 1] < claim; rank--) {
        claims[rank] = claims[rank - 1];
        wanted[rank] = wanted[rank - 1];
      }
      claims[rank] = claim;
      wanted[rank] = at;
      size = Math.min(size + 1, room);
    }
    claims[size] = 0;
    this.#wantedCount = size;
  }

  #hasSlot(at: number): boolean {
    for (let index = 0; index < MOST_LIGHTS; index++) if (this.#slots[index].at === at) return true;
    return false;
  }

  #isWanted(at: number): boolean {
    for (let rank = 0; rank < this.#wantedCount; rank++) if (this.#wanted[rank] === at) return true;
    return false;
  }

  /** The rank of the next wanted light that has no slot. */
  #nextWaiting(rank: number): number {
    while (rank < this.#wantedCount && this.#hasSlot(this.#wanted[rank])) rank++;
    return rank;
  }
}

// Decides whether an emitter that has not yet run needs its prewarm again, after its settings or its surroundings have changed.
import type { Settings } from "./settings.js";

/** A turn in radians, plus a move as a share of the effect's size, that passes for one frame's motion. */
const LARGEST_NUDGE = 0.05;

/** A prewarm or a seek that was made before any time had passed for the emitter. */
export class Replay {
  readonly seconds: number;
  /** How often it was made again. */
  readonly repeats: number;
  /** Whether the emitter has teleported since. */
  hasJumped = false;
  hasOtherSurroundings = false;
  readonly #key: string;
  readonly #position: Settings["position"];
  readonly #quaternion: Float32Array;
  readonly #size: number;

  /** `size` is that of the cloud of its particles, or 0 if none of them may be left behind. */
  constructor(seconds: number, repeats: number, settings: Settings, quaternion: Float32Array, size: number) {
    this.seconds = seconds;
    this.repeats = repeats;
    this.#key = settings.replayKey;
    this.#position = { ...settings.position };
    this.#quaternion = quaternion.slice();
    this.#size = size;
  }

  /**
   * An emitter that is played on a moving object has moved a little by its first update. That leaves its particles
   * behind, as every later frame will, so that a level of such emitters is not prewarmed twice.
   */
  holdsFor(settings: Settings, quaternion: Float32Array): boolean {
    if (this.hasOtherSurroundings || settings.replayKey !== this.#key) return false;
    const [now, then] = [settings.position, this.#position];
    const distance = Math.hypot(now.x - then.x, now.y - then.y, now.z - then.z);
    const turn = angleBetween(quaternion, this.#quaternion);
    if (distance === 0 && turn === 0) return true;
    return !(this.hasJumped && distance > 0) && distance + turn * this.#size < LARGEST_NUDGE * this.#size;
  }
}

/** Of unit quaternions, from the chord between them, which unlike their dot product is exact at 0. */
function angleBetween(a: Float32Array, b: Float32Array): number {
  const chordTo = (sign: number): number =>
    Math.hypot(a[0] - sign * b[0], a[1] - sign * b[1], a[2] - sign * b[2], a[3] - sign * b[3]);
  return 4 * Math.asin(Math.min(chordTo(1), chordTo(-1)) / 2);
}

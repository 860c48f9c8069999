// Steps of undo in the form in which a draft keeps them: each text as a change to its neighbour's.
import type { Origin, Step, Visibility } from "./store.js";

export interface PackedStep {
  /** The characters that it shares with the start and the end of the neighbour's text, and those between. */
  head: number;
  tail: number;
  middle: string;
  visibility: Visibility[];
  /** Where it is not the neighbour's. */
  origin?: Origin;
}

/** Characters that a draft spends on undo, and as many on redo. */
export const MOST_CHARACTERS = 2 ** 21;

/** Every edit packs the whole history, so a step is compared with its neighbour only once. */
const packed = new WeakMap<Step, { neighbour: Step; step: PackedStep }>();

function packStep(step: Step, neighbour: Step): PackedStep {
  const known = packed.get(step);
  if (known?.neighbour === neighbour) return known.step;
  const [{ text, visibility, origin }, other] = [step, neighbour.text];
  const most = Math.min(text.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && text[head] === other[head]) head++;
  while (head + tail < most && text[text.length - 1 - tail] === other[other.length - 1 - tail]) tail++;
  const result = {
    head,
    tail,
    middle: text.slice(head, text.length - tail),
    visibility,
    origin: origin === neighbour.origin ? undefined : origin,
  };
  packed.set(step, { neighbour, step: result });
  return result;
}

/** `steps` lead away from `now`. The farthest are left out where there is no room. */
export function pack(now: Step, steps: Step[]): PackedStep[] {
  const result: PackedStep[] = [];
  let room = MOST_CHARACTERS;
  for (const [at, each] of steps.entries()) {
    const step = packStep(each, steps[at - 1] ?? now);
    room -= step.middle.length + (step.origin?.text.length ?? 0);
    if (room < 0) break;
    result.push(step);
  }
  return result;
}

export function unpack(now: Step, steps: PackedStep[] = []): Step[] {
  let neighbour = now;
  return steps.map(({ head, tail, middle, visibility, origin = neighbour.origin }) => {
    const { text } = neighbour;
    neighbour = { origin, visibility, text: text.slice(0, head) + middle + text.slice(text.length - tail) };
    return neighbour;
  });
}

// Steps of undo in the form in which a draft keeps them: each text as a change to its neighbour's.
import { differenceOf, type Difference } from "./difference.js";
import type { Origin, Step, Visibility } from "./store.js";

export interface PackedStep extends Difference {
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
  const { text, visibility, origin } = step;
  const result = {
    ...differenceOf(text, neighbour.text),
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

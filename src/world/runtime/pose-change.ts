// A change to a world behaviour that only moves or turns it, as one in every frame does. No rule or bound concerns a
// pose, so it is written in place, with no garbage.
import { isObject, isPlain } from "../../format/check.js";
import { LARGEST_NUMBER } from "../../format/limits.js";
import type { Offsets, SplitBehavior } from "./split-behavior.js";

type Json = Record<string, unknown>;

const AXES = ["x", "y", "z"];

/** By the key that holds a pose, if any, and the vector's name: its path, and that of its x. */
const PATHS: Record<string, Record<string, string[] | undefined> | undefined> = Object.fromEntries(
  ["", "shape", "region"].map((owner) => [
    owner,
    Object.fromEntries(
      ["position", "rotation"].map((name) => {
        const path = owner ? `${owner}.${name}` : name;
        return [name, [path, `${path}.x`]];
      }),
    ),
  ]),
);

function isPlainVector(vector: unknown): vector is Json {
  if (!isObject(vector)) return false;
  if (!isPlain(vector) && !("x" in vector)) return false;
  if (isPlain(vector)) for (const key in vector) if (!AXES.includes(key)) return false;
  for (let axis = 0; axis < 3; axis++) {
    const value = vector[AXES[axis]];
    if (value !== undefined && !(typeof value === "number" && Math.abs(value) <= LARGEST_NUMBER))
      return false;
  }
  return true;
}

/** Whether the changes are all vectors of numbers, in place of such vectors. */
export function isPoseChange(old: Json, changes: Json, owner = ""): boolean {
  if (!isPlain(changes)) return false;
  for (const name in changes) {
    const change = changes[name];
    const before = old[name];
    const holdsPose = name === "shape" || name === "region";
    const isPose = holdsPose
      ? !owner && isObject(change) && isObject(before) && isPoseChange(before, change, name)
      : (name === "position" || name === "rotation") && isPlainVector(change) && isPlainVector(before);
    if (!isPose) return false;
  }
  return true;
}

/** A position that is set is in the present coordinates, so it loses its offset. */
export function writePose(
  split: SplitBehavior,
  offsets: Offsets,
  old: Json,
  changes: Json,
  owner = "",
): void {
  for (const name in changes) {
    const change = changes[name] as Json;
    const vector = old[name] as Json;
    const paths = PATHS[owner]?.[name];
    if (!paths) {
      writePose(split, offsets, vector, change, name);
      continue;
    }
    const first = split.paths.indexOf(paths[1]);
    if (offsets[paths[0]]) delete offsets[paths[0]];
    for (let axis = 0; axis < 3; axis++)
      vector[AXES[axis]] = split.numbers[first + axis] =
        ((change[AXES[axis]] as number | undefined) ?? 0) + 0;
  }
}

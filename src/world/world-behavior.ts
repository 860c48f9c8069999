import type { SharedBehavior } from "../compiler/variant.js";
import { isObject, isPlain } from "../format/check.js";
import { pathTo } from "../format/error.js";
import { Expression } from "../format/expression/expression.js";
import type { Behavior as CheckedBehavior } from "../format/generated/checked.js";
import type { Behavior } from "../format/generated/public.js";
import { readBehavior } from "../format/read.js";
import { refuse } from "./arguments.js";
import type { SceneHandle } from "./runtime/scene.js";

type Json = Record<string, unknown>;

/** Any of a behaviour's keys. Of a `shape` or `region`, any of its keys. */
export type BehaviorChanges<Settings = Behavior> = {
  [Key in keyof Settings]?: Key extends "shape" | "region" ? Partial<Settings[Key]> : Settings[Key];
};

/** A shape keeps the keys that a change leaves out, unless its type changes. Anything else is replaced. */
function merged(old: Json, changes: Json): Json {
  if (changes.type !== undefined && changes.type !== old.type) return changes;
  const result = { ...old, ...changes, type: old.type } as Json;
  for (const [name, change] of Object.entries(changes)) {
    const previous = old[name];
    if (isObject(previous) && "type" in previous && isObject(change) && isPlain(change))
      result[name] = merged(previous, change);
  }
  return result;
}

/** Splits settings into their plain numbers, which programs read live, and all else, which is compiled in. */
function split(value: unknown, path: string, numbers: Map<string, number>): unknown {
  if (typeof value === "number") {
    numbers.set(path, value);
    return null;
  }
  if (value instanceof Expression) return value.source;
  // These numbers are written into tables, which programs do not read.
  if (!isObject(value) || path.endsWith(".resolution") || value.type === "flock" || value.type === "fluid")
    return value;
  return Object.entries(value).map(([name, inner]) => [name, split(inner, pathTo(path, name), numbers)]);
}

/** A force, collider or collector that acts on every layer of a world. */
export class WorldBehavior {
  readonly #handle: SceneHandle;
  readonly #name: string;
  #settings: CheckedBehavior;
  #shared: SharedBehavior | undefined;
  /** What the compiled programs depend on. */
  #structure = "";
  #block = 0;

  /** @internal */
  constructor(handle: SceneHandle, behavior: Behavior, name: string) {
    this.#handle = handle;
    this.#name = name;
    this.#settings = readBehavior(behavior);
    this.#adopt();
  }

  /** Changes some keys and keeps the others. A change of plain numbers is cheap enough for every frame. */
  set(changes: BehaviorChanges): void {
    this.#handle.open();
    if (!this.#shared) throw new Error("This behaviour was removed. Add it again with world.addBehavior().");
    if (!isObject(changes)) refuse("changes", "an object", changes);
    this.#settings = readBehavior(merged(this.#settings, changes));
    this.#adopt();
  }

  remove(): void {
    const { scene } = this.#handle;
    if (!scene || !this.#shared) return;
    this.#handle.open().shared = scene.shared.filter((other) => other !== this.#shared);
    scene.kernel.heap.free(this.#block);
    this.#shared = undefined;
  }

  #adopt(): void {
    const scene = this.#handle.open();
    const { heap, memory } = scene.kernel;
    const numbers = new Map<string, number>();
    const structure = JSON.stringify(split(this.#settings, this.#name, numbers));
    if (structure !== this.#structure) {
      const block = heap.allocate(numbers.size * 4);
      const live = new Map([...numbers.keys()].map((path, index) => [path, block + index * 4]));
      const [old, shared] = [this.#shared, { settings: this.#settings, name: this.#name, live }];
      scene.shared = old
        ? scene.shared.map((other) => (other === old ? shared : other))
        : [...scene.shared, shared];
      heap.free(this.#block);
      [this.#block, this.#shared, this.#structure] = [block, shared, structure];
    }
    memory.f32.set([...numbers.values()], this.#block >> 2);
  }
}

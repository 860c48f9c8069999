import { isObject, isPlain } from "../format/check.js";
import type { Behavior } from "../format/generated/public.js";
import { readBehavior } from "../format/read.js";
import { checkFlag, checkKeys, refuse } from "./arguments.js";
import { isCrowd } from "./runtime/crowds.js";
import type { Member } from "./runtime/environment.js";
import type { RuntimeHandle } from "./runtime/handle.js";
import { isPoseChange, writePose } from "./runtime/pose-change.js";
import { POSITION_PATHS, splitBehavior, type Offsets } from "./runtime/split-behavior.js";

type Json = Record<string, unknown>;

/** Any of a behaviour's keys. Of a `shape` or `region`, any of its keys. */
export type BehaviorChanges<Settings = Behavior> = {
  [Key in keyof Settings]?: Key extends "shape" | "region" ? Partial<Settings[Key]> : Settings[Key];
};

export interface ChangeOptions {
  /** Puts a collider at its new pose at once, without sweeping the way there. */
  teleport?: boolean;
}

const NO_OPTIONS = {};
const OPTION_KEYS = ["teleport"];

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

/** Whether a change gives this position anew, or replaces what it belongs to. */
function isReplaced(path: string, old: Json, changes: Json): boolean {
  if (changes.type !== undefined && changes.type !== old.type) return true;
  const [name, inner] = path.split(".");
  const change = changes[name];
  if (!inner || change === undefined) return change !== undefined;
  return !isObject(change) || !isObject(old[name]) || isReplaced(inner, old[name], change);
}

/** A force, collider or collector that acts on every layer of a world. */
export class WorldBehavior {
  readonly #handle: RuntimeHandle;
  readonly #member: Member;
  #offsets: Offsets = {};

  /** @internal */
  constructor(handle: RuntimeHandle, behavior: Behavior, seed: number) {
    const runtime = handle.change();
    const split = splitBehavior(readBehavior(behavior), this.#offsets);
    this.#handle = handle;
    this.#member = { split, seed, rows: [], shift: (x, y, z) => this.#shift(x, y, z) };
    runtime.environment.set(this.#member, split);
    runtime.noteSurroundings("behaviors");
  }

  /**
   * Changes some keys and keeps the others. It is cheap enough for every frame. A collider or a collector travels to
   * its new pose during the next update, and hits what is in its way, unless it teleports.
   */
  set(changes: BehaviorChanges, options: ChangeOptions = NO_OPTIONS): void {
    const { environment } = this.#handle.change();
    if (!environment.members.has(this.#member))
      throw new Error("This behaviour was removed. Add it again with world.addBehavior().");
    if (!isObject(changes)) refuse("changes", "an object", changes);
    checkKeys("options", options, OPTION_KEYS);
    const { teleport = false } = options;
    checkFlag("teleport", teleport);
    const { split } = this.#member;
    const { settings } = split;
    if (isPoseChange(settings, changes) && !isCrowd(settings)) {
      writePose(split, this.#offsets, settings, changes);
      return environment.set(this.#member, split, teleport);
    }
    const offsets: Offsets = {};
    for (const path in this.#offsets)
      if (!isReplaced(path, settings, changes)) offsets[path] = this.#offsets[path];
    environment.set(this.#member, splitBehavior(readBehavior(merged(settings, changes)), offsets), teleport);
    this.#offsets = offsets;
  }

  remove(): void {
    const runtime = this.#handle.cleanUp();
    if (!runtime?.environment.members.has(this.#member)) return;
    runtime.environment.remove(this.#member);
    runtime.noteSurroundings("behaviors");
  }

  #shift(x: number, y: number, z: number): void {
    for (const path of POSITION_PATHS) {
      const old = this.#offsets[path] ?? { x: 0, y: 0, z: 0 };
      this.#offsets[path] = { x: old.x + x, y: old.y + y, z: old.z + z };
    }
    this.#handle
      .open()
      .environment.set(this.#member, splitBehavior(this.#member.split.settings, this.#offsets), [x, y, z]);
  }
}

// Splits a world behaviour's settings into the plain numbers that its program reads from its row, and all the rest.
import { readsAny } from "../../compiler/shifts.js";
import { isObject } from "../../format/check.js";
import { pathTo } from "../../format/error.js";
import { Expression } from "../../format/expression/expression.js";
import { POINTER_NAMES } from "../../format/expression/vocabulary.js";
import type { Behavior } from "../../format/generated/checked.js";
import { checkedLists } from "../../format/number-lists.js";
import { changesWithTime } from "./rest.js";

/** By the path of a position, what shifts of the origin have added to its x, y and z since it was set. */
export type Offsets = Record<string, Record<string, number> | undefined>;

export const POSITION_PATHS = ["position", "shape.position", "region.position"];

export interface SplitBehavior {
  settings: Behavior;
  /** Behaviours that agree in it share a program. */
  structure: string;
  paths: string[];
  numbers: number[];
  hasExpression: boolean;
  changesWithTime: boolean;
  readsPointer: boolean;
}

const ORIGIN = { x: 0, y: 0, z: 0 };
const tableIds = new WeakMap<object, number>();
let tableCount = 0;

function describe(value: unknown, split: SplitBehavior): string {
  if (value instanceof Expression) split.hasExpression = true;
  if (typeof value !== "object" || value === null || !checkedLists.has(value))
    return JSON.stringify(value instanceof Expression ? value.source : value);
  if (!tableIds.has(value)) tableIds.set(value, tableCount++);
  return `table ${tableIds.get(value)}`;
}

function walk(fields: Record<string, unknown>, path: string, offsets: Offsets, split: SplitBehavior): void {
  for (const name in fields) {
    const value = fields[name];
    const at = pathTo(path, name);
    const offset = offsets[path]?.[name] ?? 0;
    split.structure += `${at} `;
    if (typeof value === "number") {
      split.paths.push(at);
      split.numbers.push(value + offset);
    } else if (isObject(value) && !(value instanceof Expression || "pick" in value || name === "resolution"))
      walk(value, at, offsets, split);
    else split.structure += describe(value, split);
    if (typeof value === "number" || !POSITION_PATHS.includes(path)) continue;
    split.paths.push(`${at}+`);
    split.numbers.push(offset);
  }
}

export function splitBehavior(settings: Behavior, offsets: Offsets): SplitBehavior {
  const split = {
    settings,
    structure: "",
    paths: [],
    numbers: [],
    hasExpression: false,
    changesWithTime: false,
    readsPointer: settings.type === "pointer",
  };
  // A force without a position of its own, such as turbulence, is centred on the origin.
  walk("shape" in settings ? settings : { position: ORIGIN, ...settings }, "", offsets, split);
  if (split.hasExpression) {
    split.changesWithTime = changesWithTime(settings);
    split.readsPointer ||= readsAny(settings, POINTER_NAMES);
  }
  return split;
}

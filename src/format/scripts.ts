// Behaviours written in JavaScript, as the format sees them.
import { check } from "./check.js";
import { EffectError } from "./error.js";
import {
  anything,
  choice,
  color,
  flag,
  group,
  key,
  list,
  number,
  point,
  record,
  required,
  text,
} from "./kinds.js";
import type { Group, Kind } from "./kinds.js";

/** One key of a script behaviour. Without a `default`, a file must give it. */
export type Setting = { doc?: string } & (
  | { type: "number"; default?: number; min?: number; max?: number; whole?: boolean }
  | { type: "boolean"; default?: boolean }
  | { type: "string" | "color"; default?: string }
  | { type: "choice"; choices: readonly string[]; default?: string }
  | { type: "vector"; default?: { x?: number; y?: number; z?: number } }
);

/** What an effect needs to know of a script behaviour. */
export interface ScriptFormat {
  type: string;
  keys: Group;
  /** Its own columns, with their start values. */
  attributes: Record<string, number>;
}

/** A script hides any other built-in behaviour of its type, so that a new one breaks no program or file. */
// prettier-ignore
const RESERVED_TYPES = [
  "gravity", "drag", "wind", "attractor", "repeller", "vortex", "turbulence", "wander", "speedLimit", "vectorField",
  "flock", "fluid", "collider", "collector",
];

const KINDS: Record<string, Kind> = { boolean: flag, string: text, color, vector: point };

const declaration = group(undefined, {
  type: required(choice("number", "boolean", "string", "color", "choice", "vector"), ""),
  default: key(anything, ""),
  doc: key(text, "", ""),
  min: key(number(), ""),
  max: key(number(), ""),
  whole: key(flag, ""),
  choices: key(list(text, 1), ""),
});

function keyOf(name: string, given: unknown): Group["keys"][string] {
  const path = `settings.${name}`;
  if (name === "type") throw new EffectError(path, 'every behaviour has a "type" already');
  // A plain value declares its own type, and is the default.
  const full = typeof given === "object" ? given : { type: typeof given, default: given };
  const setting = check(declaration, full, path) as Setting & { doc: string };
  if (setting.type === "choice" && !setting.choices)
    throw new EffectError(`${path}.choices`, "a choice needs this list");
  const kind =
    setting.type === "number"
      ? number(setting)
      : setting.type === "choice"
        ? choice(...setting.choices)
        : KINDS[setting.type];
  if (setting.default === undefined) return required(kind, setting.doc);
  return key(kind, setting.doc, check(kind, setting.default, `${path}.default`));
}

export function scriptFormat(type: string, settings: unknown, attributes: unknown): ScriptFormat {
  if (RESERVED_TYPES.includes(type)) throw new EffectError("type", `"${type}" is a built-in behaviour`);
  const declared = Object.entries(check(record(anything), settings, "settings") as object);
  return {
    type,
    keys: group(undefined, Object.fromEntries(declared.map(([name, given]) => [name, keyOf(name, given)]))),
    attributes: check(record(number()), attributes, "attributes") as Record<string, number>,
  };
}

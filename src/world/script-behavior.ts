import type { Behavior } from "../format/generated/public.js";
import { scriptFormat, type ScriptFormat, type Setting } from "../format/scripts.js";
import { checkKeys, refuse } from "./arguments.js";

type Declared = Record<string, Setting | number | boolean | string>;

type ValueOf<Given> = Given extends number | { type: "number" }
  ? number
  : Given extends boolean | { type: "boolean" }
    ? boolean
    : Given extends { type: "vector" }
      ? { x: number; y: number; z: number }
      : string;

type SettingsOf<Settings extends Declared> = { readonly [Name in keyof Settings]: ValueOf<Settings[Name]> };

type BuiltIn =
  | "x"
  | "y"
  | "z"
  | "vx"
  | "vy"
  | "vz"
  | "size"
  | "r"
  | "g"
  | "b"
  | "a"
  | "rotation"
  | "frame"
  | "energy"
  | "age"
  | "life"
  | "dt";

/**
 * Views of a layer's columns, in the layer's space and before curves, valid for one call. `dt` is each
 * particle's part of the step: less for a newborn. A paused emitter's particles are not in the range.
 */
export type ScriptColumns<Attribute extends string = never> = Readonly<
  Record<BuiltIn | Attribute, Float32Array> & { id: Uint32Array }
>;

/** The indices from `start` up to, but without, `end`. */
export interface ScriptRange {
  readonly start: number;
  readonly end: number;
}

export type Hook<Settings = Record<string, unknown>, Attribute extends string = never> = (
  columns: ScriptColumns<Attribute>,
  range: ScriptRange,
  settings: Settings,
) => void;

export interface ScriptOptions<Settings extends Declared, Attribute extends string> {
  /** The keys that a file may give it. A plain value stands for its type, with that default. */
  settings?: Settings;
  /** Its own columns, with their start values. */
  attributes?: Record<Attribute, number>;
  /** Once in a step, for the particles born in it, before they move. */
  onSpawn?: Hook<SettingsOf<Settings>, NoInfer<Attribute>>;
  /** Once in a step, for all the particles, after they have moved. */
  onUpdate?: Hook<SettingsOf<Settings>, NoInfer<Attribute>>;
}

/** A behaviour written in JavaScript, for `createWorld({ behaviors })`. */
export class ScriptBehavior<Settings = never> {
  readonly type: string;
  /** @internal */
  readonly format: ScriptFormat;
  /** @internal */
  readonly hooks: readonly [onSpawn: Hook | undefined, onUpdate: Hook | undefined];

  /** @internal */
  constructor(format: ScriptFormat, hooks: ScriptBehavior["hooks"]) {
    this.type = format.type;
    this.format = format;
    this.hooks = hooks;
  }

  /** `{ type, ...settings }`, typed so that it fits among the `behaviors` of an `Effect`. */
  use(settings?: Partial<Settings>): Behavior {
    return { ...settings, type: this.type } as Behavior;
  }
}

export function defineBehavior<
  const Settings extends Declared = Record<never, never>,
  Attribute extends string = never,
>(type: string, options: ScriptOptions<Settings, Attribute>): ScriptBehavior<SettingsOf<Settings>> {
  if (typeof type !== "string" || type === "") refuse("defineBehavior type", "a name", type);
  checkKeys("defineBehavior options", options, ["settings", "attributes", "onSpawn", "onUpdate"]);
  const { settings = {}, attributes = {}, onSpawn, onUpdate } = options;
  for (const [name, hook] of Object.entries({ onSpawn, onUpdate })) {
    if (hook !== undefined && typeof hook !== "function") refuse(name, "a function", hook);
  }
  return new ScriptBehavior(scriptFormat(type, settings, attributes), [
    onSpawn,
    onUpdate,
  ] as ScriptBehavior["hooks"]);
}

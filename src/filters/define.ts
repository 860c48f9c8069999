import { filterChanged } from "../regl/filter-list.js";
import type { Filter, FilterContext } from "../regl/filter.js";
import { flagField, live, type Fields } from "../stage/live.js";

export const COPY = "void main() { gl_FragColor = texture2D(source, uv); }";

export interface Switch {
  enabled: boolean;
}

export type Options<Settings> = Partial<Settings & Switch>;

/** A filter whose settings are its own live properties. */
export type BuiltIn<Settings> = Filter & Settings & Switch;

/**
 * `build` makes the passes for one stage, and returns what to do with each image. One filter can thus be on several
 * stages.
 */
export function defineFilter<Settings>(
  name: string,
  options: Options<Settings>,
  fields: Fields<Settings>,
  build: (context: FilterContext, settings: Settings) => () => void,
): BuiltIn<Settings> {
  const all = { ...fields, enabled: flagField(true) } as Fields<Settings & Switch>;
  const settings: Settings & Switch = live(name, options, all, () => filterChanged(settings));
  const runs = new WeakMap<FilterContext, () => void>();
  return Object.assign(settings, {
    setup: (context) => void runs.set(context, build(context, settings)),
    afterFrame: (context) => runs.get(context)?.(),
  } satisfies Filter);
}

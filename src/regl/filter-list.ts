import { isObject } from "../format/check.js";
import { checkNumber, refuse } from "../world/arguments.js";
import type { Filter } from "./filter.js";
import { defineLive, type Field } from "../stage/live.js";
import { checkHooks } from "./objects.js";

const HOOKS = ["setup", "resize", "beforeFrame", "afterCull", "afterFrame", "dispose"];

const watchers = new WeakMap<object, Set<() => void>>();

/** Wakes the stages that have the filter. */
export function filterChanged(filter: object): void {
  watchers.get(filter)?.forEach((wake) => wake());
}

/** Calls `onChange` when the filter is switched or a live setting of it changes, until the result is called. */
export function watchFilter(filter: Filter, onChange: () => void): () => void {
  const own = Object.getOwnPropertyDescriptor(filter, "enabled");
  const isPlain = own
    ? own.writable && own.configurable
    : !("enabled" in filter) && Object.isExtensible(filter);
  if (isPlain) {
    const keep = (value: unknown): unknown => value ?? true;
    defineLive(filter, "enabled", keep, filter.enabled, () => filterChanged(filter));
  }
  const set = watchers.get(filter) ?? new Set();
  watchers.set(filter, set.add(onChange));
  return () => set.delete(onChange);
}

function checkFilter(what: string, filter: unknown): void {
  if (!isObject(filter)) refuse(what, "a filter, such as the result of bloom()", filter);
  checkHooks(what, filter, HOOKS);
  if (!HOOKS.some((hook) => filter[hook]))
    throw new TypeError(`${what}: expected a filter, found an object with none of ${HOOKS.join(", ")}`);
  if (filter.linger !== undefined) checkNumber(`${what}.linger`, filter.linger, 0, Infinity);
}

/** Gives an array proxy that validates each filter put in it, and reports changes. */
export const filtersField: Field<Filter[]> = (what, filters = [], onChange) => {
  if (!Array.isArray(filters)) refuse(what, "a list", filters);
  filters.forEach((filter, index) => checkFilter(`${what}[${index}]`, filter));
  return new Proxy([...filters] as Filter[], {
    set(list, key, value) {
      if (typeof key === "string" && /^\d+$/.test(key)) checkFilter(`${what}[${key}]`, value);
      onChange();
      return Reflect.set(list, key, value);
    },
  });
};

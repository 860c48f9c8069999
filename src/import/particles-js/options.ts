import { isObject } from "../../format/check.js";
import { either, found } from "../../format/wording.js";
import { Fields } from "../fields.js";

export type Dialect = "particles.js" | "tsparticles";
export type Range = readonly [min: number, max: number];

/** Both libraries count in frames. Their speeds are taken at this rate, and at a pixel ratio of 1. */
export const FPS = 60;

/** The names that particles.js and older versions of tsParticles have for a key. */
const SPELLINGS: Record<string, string[]> = {
  animation: ["anim"],
  area: ["value_area"],
  links: ["lineLinked", "line_linked"],
  minimumValue: ["size_min", "opacity_min"],
  outModes: ["outMode", "out_mode"],
  quantity: ["particles_nb"],
  sides: ["nb_sides"],
  replaceColor: ["replace_color"],
};

/** Whether a value that nothing has read would do anything. */
export function isSwitchedOn(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return !!value && !/^(none|false|0)$/.test(String(value));
  const { enable, enabled = enable } = value as Record<string, unknown>;
  if (enabled !== undefined) return isSwitchedOn(enabled);
  return depth > 8 || Object.values(value).some((each) => isSwitchedOn(each, depth + 1));
}

/** A part of a config, with those that it overrides: an emitter's particles lie over the config's, and those over defaults. */
export class Options {
  /** The topmost first. */
  readonly #stack: readonly Fields[];

  constructor(...stack: Fields[]) {
    this.#stack = stack;
  }

  over(below: Options): Options {
    return new Options(...this.#stack, ...below.#stack);
  }

  /** A key's value in another place, with its warnings. */
  moved(key: string, place: (value: unknown) => object): Options {
    const [fields, name] = this.#top(key);
    return new Options(fields.beside(place(fields.raw(name))));
  }

  #holders(key: string): [Fields, string][] {
    const names = [key, ...(Object.hasOwn(SPELLINGS, key) ? SPELLINGS[key] : [])];
    return this.#stack.flatMap((fields) =>
      names.filter((name) => fields.has(name)).map((name): [Fields, string] => [fields, name]),
    );
  }

  #top(key: string): [Fields, string] {
    return this.#holders(key)[0] ?? [this.#stack[0] ?? new Fields({}, []), key];
  }

  get keys(): string[] {
    return [...new Set(this.#stack.flatMap(({ keys }) => keys))];
  }

  has(key: string): boolean {
    return this.#holders(key).length > 0;
  }

  raw(key: string): unknown {
    const [fields, name] = this.#top(key);
    return fields.raw(name);
  }

  warn(key: string, problem: string): void {
    const [fields, name] = this.#top(key);
    fields.warn(name, problem);
  }

  refuse(key: string, expected: string): never {
    const [fields, name] = this.#top(key);
    return fields.refuse(name, expected);
  }

  number(key: string, fallback: number): number {
    const [fields, name] = this.#top(key);
    return fields.number(name, fallback);
  }

  flag(key: string, fallback = false): boolean {
    const [fields, name] = this.#top(key);
    return fields.flag(name, fallback);
  }

  text(key: string): string | undefined {
    const [fields, name] = this.#top(key);
    return fields.text(name);
  }

  /** A number, or `{ min, max }`. */
  range(key: string, fallback: number, least = -Infinity): Range {
    const group = isObject(this.raw(key)) && this.group(key);
    const ends = group ? [group.number("min", 0), group.number("max", 0)] : [this.number(key, fallback)];
    return [Math.max(Math.min(...ends), least), Math.max(...ends, least)];
  }

  /** The first is the default. Hyphens and case do not count. */
  choice<Name extends string>(key: string, ...names: Name[]): Name {
    const given = this.text(key) ?? names[0];
    const name = names.find((each) => plain(each) === plain(given));
    if (!name) this.warn(key, `${found(given)} is not ${either(names.map(found))}, so the first is used.`);
    return name ?? names[0];
  }

  /** A plain flag in its place only switches it on or off. */
  group(key: string): Options {
    const raw = this.raw(key) ?? false;
    if (!isObject(raw) && !/^(true|false)$/i.test(String(raw))) this.refuse(key, "an object");
    return this.longForm(key);
  }

  /** For a key that may also be a plain value, such as a number in place of `{ value }`: the parts that give one. */
  shortForm(key: string): Options {
    return new Options(
      ...this.#holders(key).flatMap(([fields, name]) => (isObject(fields.raw(name)) ? [] : fields)),
    );
  }

  /** The groups that the other parts give. */
  longForm(key: string): Options {
    const holders = this.#holders(key).filter(([fields, name]) => isObject(fields.raw(name)));
    // An absent group still has a path, for its warnings.
    if (!this.has(key)) holders.push(this.#top(key));
    return new Options(...holders.map(([fields, name]) => fields.group(name)));
  }

  #isEnabled(key: string): boolean {
    const flags = this.#holders(key).map(([fields, name]) => {
      const raw = fields.raw(name);
      return isObject(raw) ? raw.enable : raw;
    });
    return isSwitchedOn(flags.find((flag) => flag !== undefined));
  }

  /** A group whose `enable` is set, or a plain `true`. Nothing in any other is read, or warned of. */
  feature(key: string): Options | undefined {
    if (!this.#isEnabled(key)) return undefined;
    const group = this.longForm(key);
    group.skip("enable");
    return group;
  }

  /** One value or a list of them, as the holder and key of each. */
  each(key: string): [Options, string][] {
    const [fields, name] = this.#top(key);
    if (!Array.isArray(fields.raw(name))) return fields.has(name) ? [[this, key]] : [];
    const list = fields.list(name);
    return list.keys.filter((index) => list.has(index)).map((index) => [new Options(list), index]);
  }

  groups(key: string): Options[] {
    return this.each(key).map(([holder, name]) =>
      isObject(holder.raw(name)) ? holder.group(name) : holder.refuse(name, "an object"),
    );
  }

  skip(...keys: string[]): void {
    for (const key of keys) this.#holders(key);
  }

  /** For features that have no counterpart, and are off without `enable`. */
  leaveOut(...keys: string[]): void {
    for (const key of keys) if (this.#isEnabled(key)) this.lacks(key);
  }

  lacks(key: string, what = "it"): void {
    this.warn(key, `${what} has no counterpart, and is left out.`);
  }
}

function plain(name: string): string {
  return name.replaceAll("-", "").toLowerCase();
}

// Sizes and opacities, which may swing between two bounds at a steady speed.
import type { Layer, Value } from "../../format/generated/public.js";
import { formula, joined } from "../writing.js";
import { FPS, type Dialect, type Options, type Range } from "./options.js";
import { drawn, mean, product, shareOf } from "./values.js";

export interface Quantity {
  max: number;
  start: Value;
  /** Where it changes: the attribute of its name, and what keeps that current. */
  changes?: Layer;
}

/** A formula of the seconds that an animation has run at its first speed, and the attributes that it reads. */
export function elapsedOf(
  animation: Options,
  name: string,
  clock = "age",
): [seconds: string, attributes: Layer] {
  const delay = drawn(animation.range("delay", 0, 0));
  const isDrawn = typeof delay !== "number";
  const seconds = delay === 0 ? clock : formula`max(${clock} - ${isDrawn ? `${name}Delay` : delay}, 0)`;
  const decay = Math.min(mean(animation.range("decay", 0, 0)), 0.999);
  return [
    decay > 0 ? formula`(1 - pow(${1 - decay}, ${FPS} * ${seconds})) / ${decay * FPS}` : seconds,
    isDrawn ? { attributes: { [`${name}Delay`]: delay } } : {},
  ];
}

/** From 0 up to 1 at a phase of 1, and down to 0 at 2. */
export function triangle(phase: string): string {
  return `(1 - abs(1 - mod(${phase}, 2)))`;
}

/** Older versions give the least value beside a flag. */
function rangeOf(options: Options, fallback: number): Range {
  const [min, max] = options.range("value", fallback, 0);
  const random = options.feature("random");
  return random && min === max ? [Math.min(random.number("minimumValue", 0), max), max] : [min, max];
}

function firstPhase(animation: Options, [min, max]: Range, start: Value, dialect: Dialect): Value {
  if (dialect === "particles.js")
    return start === max ? 1 : formula`2 - clamp((${start} - ${min}) / ${max - min}, 0, 1)`;
  const mode = animation.choice("mode", "auto", "random", "increase", "decrease");
  const from = animation.choice("startValue", "random", "min", "max");
  if (from !== "random") return from === "min" ? 0 : 1;
  return mode === "increase" ? [0, 1] : mode === "decrease" ? [1, 2] : [0, 2];
}

export function quantityOf(
  options: Options,
  name: string,
  fallback: number,
  dialect: Dialect,
  clock: string,
): Quantity {
  const range = rangeOf(options, fallback);
  const start = drawn(range);
  const max = range[1];
  const animation = options.feature("animation");
  if (!animation) return { max, start };
  const min = Math.max(animation.number("minimumValue", range[0]), 0);
  const span = max - min;
  const [first, pace] = [`${name}Start`, `${name}Pace`];
  const begins = firstPhase(animation, [min, max], start, dialect);
  const speed = product(drawn(animation.range("speed", 1, 0)), shareOf(animation), FPS / 100 / span);
  const [seconds, timing] = elapsedOf(animation, name, clock);
  const turns = Math.ceil(mean(animation.range("count", 0, 0)));
  const end = animation.choice("destroy", "none", "min", "max");
  if (!(span > 1e-6)) return { max, start };

  const running = `${first} + ${pace} * ${seconds}`;
  const phase = turns > 0 ? `min(${running}, floor(${first}) + ${turns})` : running;
  const valueAt = (at: string): string => formula`${min} + ${span} * ${triangle(at)}`;
  const fatal = end === "min" ? "2" : `2 * floor((${first} + 1) / 2) + 1`;
  return {
    max,
    start: valueAt(first),
    changes: joined(timing, {
      attributes: { [first]: begins, [pace]: speed, [name]: valueAt(first) },
      onUpdate: [`${name} = ${valueAt(phase)}`],
      killWhen: end === "none" ? undefined : `${phase} >= ${fatal}`,
    }),
  };
}

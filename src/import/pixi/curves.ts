// Pixi's curves and eases, as keys joined by straight lines.
import type { Fields } from "../fields.js";
import { clamp } from "../writing.js";

/** A share of the life, and a number or the three channels of a colour. */
export type Key = [t: number, value: number[]];
export type Ease = (t: number) => number;
export type ReadValue = (fields: Fields, key: string) => number[];

export interface PixiCurve {
  keys: Key[];
  isStepped?: boolean;
  ease?: Ease;
}

const EASE_SAMPLES = 240;
/** Far enough from a key to be on one side of it. */
const BESIDE = 1e-9;

export const readNumber: ReadValue = (fields, key) => [fields.number(key)];

/** RRGGBB, perhaps after # or 0x. Of AARRGGBB, Pixi drops the alpha. */
export const readColor: ReadValue = (fields, key) => {
  const raw = fields.raw(key);
  const digits = typeof raw === "string" && /^(?:#|0x)?(?:[\da-f]{2})?([\da-f]{6})$/i.exec(raw)?.[1];
  if (!digits) return fields.refuse(key, 'a colour such as "ff8800"');
  return [0, 2, 4].map((at) => parseInt(digits.slice(at, at + 2), 16) / 255);
};

export function constant(value: number[]): PixiCurve {
  return { keys: [[0, value]] };
}

/** Equal spans of time, each a quadratic Bézier curve. */
export function readEase(parent: Fields): Ease | undefined {
  const segments = parent.groups("ease").map((segment) => ["s", "cp", "e"].map((key) => segment.number(key)));
  if (segments.length === 0) return undefined;
  return (t) => {
    const index = clamp(Math.floor(segments.length * t), 0, segments.length - 1);
    const [start, control, end] = segments[index];
    const u = segments.length * t - index;
    return (1 - u) ** 2 * start + 2 * u * (1 - u) * control + u ** 2 * end;
  };
}

export function readCurve(parent: Fields, key: string, read: ReadValue): PixiCurve {
  if (typeof parent.raw(key) !== "object") return constant(read(parent, key));
  const curve = parent.group(key);
  const [isStepped, ease] = [curve.flag("isStepped"), readEase(curve)];
  const keys = curve.has("list")
    ? curve.groups("list").map((entry): Key => [entry.number("time"), read(entry, "value")])
    : ["start", curve.spelling("end", "start")].map((name, t): Key => [t, read(curve, name)]);
  if (keys.length === 0) curve.refuse("list", "at least one key");
  // When the second key is at the end, Pixi blends the first two whatever else the list says.
  if (keys[1]?.[0] >= 1) return { keys: [0, 1].map((t) => [t, keys[t][1]]), ease };
  return { keys, isStepped, ease };
}

function blend([from, a]: Key, [to, b]: Key, t: number): number[] {
  const share = to === from ? 1 : (t - from) / (to - from);
  return a.map((value, channel) => value + (b[channel] - value) * share);
}

function valueAt({ keys, isStepped, ease }: PixiCurve, life: number): number[] {
  const t = ease ? ease(life) : life;
  let index = 0;
  while (index + 1 < keys.length && t > keys[index + 1][0]) index++;
  if (index + 1 < keys.length) return isStepped ? keys[index][1] : blend(keys[index], keys[index + 1], t);
  // An ease may overshoot, and a plain blend of two values follows it.
  return keys.length === 2 && keys[1][0] === 1 ? blend(keys[0], keys[1], t) : keys[index][1];
}

/** Douglas and Peucker's method: adds the key that is farthest off, until none is or there are `most`. */
function simplified(keys: Key[], most: number): Key[] {
  const tolerance = keys.reduce((peak, [, value]) => Math.max(peak, ...value.map(Math.abs)), 0) / 2000;
  const kept = [0, keys.length - 1];
  while (kept.length < most) {
    let worst = { error: tolerance, index: -1, place: 0 };
    for (let index = 1, place = 1; index < keys.length - 1; index++) {
      if (index === kept[place]) place++;
      else {
        const [t, value] = keys[index];
        const line = blend(keys[kept[place - 1]], keys[kept[place]], t);
        const error = Math.max(...line.map((part, channel) => Math.abs(part - value[channel])));
        if (error > worst.error) worst = { error, index, place };
      }
    }
    if (worst.index < 0) break;
    kept.splice(worst.place, 0, worst.index);
  }
  return kept.map((index) => keys[index]);
}

/** From 0 to 1, with the emitter's ease and the curve's own worked in. Two keys at one time make a step. */
export function keysOverLife(curve: PixiCurve, emitterEase: Ease | undefined, most = 128): Key[] {
  const at = (t: number): number[] => valueAt(curve, emitterEase ? emitterEase(t) : t);
  const isEased = emitterEase || curve.ease;
  const times = isEased
    ? Array.from({ length: EASE_SAMPLES }, (_, index) => index / EASE_SAMPLES)
    : [...new Set(curve.keys.map(([t]) => t))].sort((a, b) => a - b);
  const inner = times
    .filter((t) => t > 0 && t < 1)
    .flatMap((t): Key[] => {
      const [before, after] = [at(t - BESIDE), at(t + BESIDE)];
      const jumps = before.some(
        (value, channel) => Math.abs(value - after[channel]) > 1e-4 * (1 + Math.abs(value)),
      );
      return jumps
        ? [
            [t, before],
            [t, after],
          ]
        : [[t, at(t)]];
    });
  return simplified([[0, at(curve.isStepped ? BESIDE : 0)], ...inner, [1, at(1)]], most);
}

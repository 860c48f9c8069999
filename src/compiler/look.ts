// Size, colour and alpha. Each channel is a start, perhaps an end, and the curves that multiply them.
import type { ChangingColor, ChangingSize, ColorValue, Layer, Value } from "../format/generated/checked.js";
import { mentions } from "../format/expression/expression.js";
import { curveKeys, parseColor, sampleCurve, type CurveKeys } from "../format/values.js";
import { clamp, least, lerp, mul, ratio, sub } from "./arithmetic.js";
import type { Scope } from "./scope.js";
import { vectorOf, VELOCITY, type State } from "./state.js";
import { curveAt, isConstant } from "./tables.js";
import type { Term } from "./terms.js";
import { lengthOf } from "./vectors.js";

/** Divisible so that halves, thirds, quarters, fifths and tenths of a life fall on samples. */
const CURVE_INTERVALS = 240;
/** A colour's own alpha is apart from the layer's `alpha`, as each has its own curves. */
const COLOR_CHANNELS = ["r", "g", "b", "colorAlpha"];

function changing(look: Value | ChangingSize): ChangingSize;
function changing(look: ColorValue | ChangingColor): ChangingColor;
function changing(look: unknown): unknown {
  return typeof look === "object" && look !== null && "start" in look ? look : { start: look };
}

/** The start or the end of one of a layer's looks, as attributes. `factors` multiply its channels. */
export function lookAtBirth(
  layer: Layer,
  name: "size" | "alpha" | "color",
  when: "start" | "end",
  scope: Scope,
  factors: readonly Term[],
): State {
  const attribute = (index: number): string =>
    (name === "color" ? COLOR_CHANNELS[index] : name) + (when === "end" ? "End" : "");
  const parts = partsAtBirth(layer, name, when, scope.at(name));
  return Object.fromEntries(parts.map((part, index) => [attribute(index), mul(part, factors[index] ?? 1)]));
}

function partsAtBirth(
  layer: Layer,
  name: "size" | "alpha" | "color",
  when: "start" | "end",
  scope: Scope,
): Term[] {
  if (name === "color") {
    const color = changing(layer.color)[when];
    return color === undefined ? [] : scope.color(when, color);
  }
  const value = changing(layer[name])[when];
  return value === undefined ? [] : [scope.value(when, value)];
}

/** Curves over speed, offsets and an expression's `size` are in the effect's own units, so they need this. */
export function needsBirthScale(layer: Layer): boolean {
  const looks = [changing(layer.size), changing(layer.alpha), changing(layer.color)];
  return (
    mentions(layer, "size") ||
    looks.some(({ overSpeed }) => overSpeed) ||
    Object.values(layer.offset).some((part) => part !== 0)
  );
}

interface Channel {
  /** With every curve applied. */
  whole: Term;
  /** What a renderer multiplies by `overLife`. */
  base: Term;
  overLife?: (t: number) => number;
}

function channel(name: string, look: ChangingSize | ChangingColor, state: State, part = 0): Channel {
  const keysOf = (curve: NonNullable<typeof look.overLife>): CurveKeys =>
    curveKeys<number | string>(curve, (literal) =>
      typeof literal === "string" ? parseColor(literal)[part] : literal,
    );
  const over = (factor: typeof look.overSpeed, input: () => Term): Term => {
    if (!factor) return 1;
    const [from, to] = factor.range;
    return curveAt(keysOf(factor.curve), clamp(mul(sub(input(), from), 1 / (to - from || 1e-12)), 0, 1));
  };
  const speed = (): Term => ratio(lengthOf(vectorOf(state, VELOCITY)), state.birthScale);
  const factors = mul(
    over(look.overSpeed, speed),
    over(look.overEnergy, () => state.energy),
  );

  const t = least(ratio(state.age, state.life), 1);
  const start = state[name];
  const end = state[`${name}End`] ?? start;
  const keys = keysOf(look.overLife ?? [1]);
  const base = mul(lerp(start, end, t), factors);
  const whole = mul(base, curveAt(keys, t));
  if (typeof start === "number" && typeof end === "number" && start !== end) {
    return { whole, base: factors, overLife: (at) => (start + (end - start) * at) * sampleCurve(keys, at) };
  }
  return isConstant(keys) ? { whole, base: whole } : { whole, base, overLife: (at) => sampleCurve(keys, at) };
}

function product(a: Channel, b: Channel): Channel {
  const [first, second] = [a.overLife, b.overLife];
  const overLife = first && second ? (t: number) => first(t) * second(t) : (first ?? second);
  return { whole: mul(a.whole, b.whole), base: mul(a.base, b.base), overLife };
}

export type Look = Record<"size" | "r" | "g" | "b" | "a", Channel>;

export function lookOf(layer: Layer, state: State): Look {
  const [r, g, b, colorAlpha] = COLOR_CHANNELS.map((name, part) =>
    channel(name, changing(layer.color), state, part),
  );
  const a = product(colorAlpha, channel("alpha", changing(layer.alpha), state));
  return { size: channel("size", changing(layer.size), state), r, g, b, a };
}

/** The channels' curves over life, interleaved, for a shader; null if none has one. */
export function bake(channels: Channel[]): Float32Array | null {
  if (!channels.some(({ overLife }) => overLife)) return null;
  const samples = new Float32Array((CURVE_INTERVALS + 1) * channels.length).fill(1);
  channels.forEach(({ overLife }, part) => {
    for (let index = 0; overLife && index <= CURVE_INTERVALS; index++) {
      samples[index * channels.length + part] = overLife(index / CURVE_INTERVALS);
    }
  });
  return samples;
}

// Size, colour and alpha. Each channel is a start, perhaps an end, and the curves that multiply them.
import { Expression, expressionsIn } from "../../format/expression/expression.js";
import type {
  ChangingColor,
  ChangingSize,
  ColorValue,
  Layer,
  Value,
} from "../../format/generated/checked.js";
import { curveKeys, parseColor, type CurveKeys } from "../../format/values.js";
import { add, clamp, least, lerp, mul, ratio, sub } from "../ir/arithmetic.js";
import type { Term } from "../ir/graph.js";
import { curveAt, isConstant } from "../ir/tables.js";
import { lengthOf } from "../ir/vectors.js";
import type { Scope } from "../scope.js";
import { vectorOf, VELOCITY, type State } from "../state.js";

/** Divisible so that halves, thirds, quarters, fifths and tenths of a life fall on samples. */
const CURVE_INTERVALS = 240;
/** A colour's own alpha is apart from the layer's `alpha`, as each has its own curves. */
const COLOR_CHANNELS = ["r", "g", "b", "colorAlpha"];

type Changing = ChangingSize | ChangingColor;
type Stop = number | string | Expression;
export type Gradient = readonly Stop[] | readonly (readonly [number, Stop])[];

function changing(given: Value | ChangingSize): ChangingSize;
function changing(given: ColorValue | ChangingColor): ChangingColor;
function changing(given: unknown): unknown {
  return typeof given === "object" && given !== null && "start" in given ? given : { start: given };
}

/** The start or the end of a layer's size, alpha or colour, as attributes. `factors` multiply its channels. */
export function channelsAtBirth(
  layer: Layer,
  name: "size" | "alpha" | "color",
  when: "start" | "end",
  scope: Scope,
  factors: readonly Term[],
): State {
  const given = changing(layer[name] as Value)[when];
  if (given === undefined) return {};
  const parts =
    name === "color" ? scope.at(name).color(when, given as ColorValue) : [scope.at(name).value(when, given)];
  const state: Record<string, Term> = {};
  parts.forEach((part, index) => {
    state[(name === "color" ? COLOR_CHANNELS[index] : name) + (when === "end" ? "End" : "")] = mul(
      part,
      factors[index] ?? 1,
    );
  });
  return state;
}

/** One part of a gradient's literals, with 0 where a param stands. */
export function literalKeys(gradient: Gradient, part: number): CurveKeys {
  return curveKeys<Stop>(gradient, (stop) =>
    typeof stop === "string" ? parseColor(stop)[part] : typeof stop === "number" ? stop : 0,
  );
}

/** A gradient is linear in its stops, so it is that of its literals, plus each param times a curve of its weight. */
export function paramWeights(gradient: Gradient): { param: Expression; weights: CurveKeys }[] {
  return expressionsIn(gradient).map((param) => ({
    param,
    weights: curveKeys<Stop>(gradient, (stop) => Number(stop === param)),
  }));
}

function gradientAt(gradient: Gradient, part: number, t: Term, scope: Scope): Term {
  return paramWeights(gradient).reduce(
    (sum, { param, weights }) => add(sum, mul(curveAt(weights, t), scope.color("", param)[part])),
    curveAt(literalKeys(gradient, part), t),
  );
}

export interface Channel {
  /** With every curve applied. */
  whole(): Term;
  /** What a renderer multiplies by the product of `overLife`. */
  base: Term;
  overLife: CurveKeys[];
}

function channel(name: string, given: Changing, state: State, scope: Scope, part = 0): Channel {
  const over = ({ range: [from, to], curve }: NonNullable<Changing["overSpeed"]>, input: Term): Term =>
    gradientAt(curve, part, clamp(mul(sub(input, from), 1 / (to - from || 1e-12)), 0, 1), scope);
  // Curves over speed are in the effect's own units.
  const bySpeed = given.overSpeed
    ? over(given.overSpeed, ratio(lengthOf(vectorOf(state, VELOCITY)), state.birthScale))
    : 1;
  const factors = mul(bySpeed, given.overEnergy ? over(given.overEnergy, state.energy) : 1);
  const t = (): Term => least(ratio(state.age, state.life), 1);
  const start = state[name];
  const end = state[`${name}End`] ?? start;
  const gradient = given.overLife ?? [1];
  const blended = (): Term => mul(start === end ? start : lerp(start, end, t()), factors);
  let known: Term | undefined;
  const whole = (): Term =>
    (known ??= given.overLife ? mul(blended(), gradientAt(gradient, part, t(), scope)) : blended());
  const keys = literalKeys(gradient, part);
  // All the emitters of an effect share the curves of its batch, so one with a param is applied by the kernel.
  if (expressionsIn(gradient).length > 0) return { whole, base: whole(), overLife: [] };
  if (typeof start === "number" && typeof end === "number" && start !== end) {
    return { whole, base: factors, overLife: [curveKeys([start, end]), keys] };
  }
  return isConstant(keys)
    ? { whole, base: whole(), overLife: [] }
    : { whole, base: blended(), overLife: [keys] };
}

/** A value with the curves of a size, whose start and end are worked out whenever it is shown. */
export function valueOverLife(name: string, given: Value | ChangingSize, state: State, scope: Scope): Term {
  const parts = changing(given);
  const own = scope.at(name);
  const value = own.value("start", parts.start);
  const valueEnd = parts.end === undefined ? value : own.value("end", parts.end);
  return channel("value", parts, { ...state, value, valueEnd }, scope).whole();
}

export type Channels = Record<"size" | "r" | "g" | "b" | "a", Channel>;

export function channelsOf(layer: Layer, state: State, scope: Scope): Channels {
  const [r, g, b, own] = COLOR_CHANNELS.map((name, part) =>
    channel(name, changing(layer.color), state, scope, part),
  );
  const alpha = channel("alpha", changing(layer.alpha), state, scope);
  const a = {
    whole: () => mul(own.whole(), alpha.whole()),
    base: mul(own.base, alpha.base),
    overLife: [...own.overLife, ...alpha.overLife],
  };
  return { size: channel("size", changing(layer.size), state, scope), r, g, b, a };
}

/** Leaves no curve to a renderer. A material takes the vertex attribute that the age would. */
export function withCurvesApplied({ size, r, g, b, a }: Channels): Channels {
  const applied = ({ whole }: Channel): Channel => ({ whole, base: whole(), overLife: [] });
  return { size: applied(size), r: applied(r), g: applied(g), b: applied(b), a: applied(a) };
}

/** Multiplies every `stride`th sample, from `first` on, by a curve. Where two keys share a time, the later holds. */
export function multiplySamples(
  samples: Float32Array,
  first: number,
  stride: number,
  intervals: number,
  keys: CurveKeys,
): void {
  let key = 0;
  for (let index = 0; index <= intervals; index++) {
    const t = index / intervals;
    while (key + 1 < keys.length && keys[key + 1][0] <= t) key++;
    const from = keys[key];
    const to = keys[key + 1];
    samples[first + index * stride] *= to
      ? from[1] + ((to[1] - from[1]) * (t - from[0])) / (to[0] - from[0])
      : from[1];
  }
}

/** The channels' curves over life, interleaved, for a shader; null if none has one. */
export function bake(channels: readonly Channel[]): Float32Array | null {
  if (channels.every(({ overLife }) => overLife.length === 0)) return null;
  const samples = new Float32Array((CURVE_INTERVALS + 1) * channels.length).fill(1);
  channels.forEach(({ overLife }, part) => {
    for (const keys of overLife) multiplySamples(samples, part, channels.length, CURVE_INTERVALS, keys);
  });
  return samples;
}

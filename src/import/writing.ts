// Writes the values and layers of an effect as a person would: plain where they can be, formulas where they must.
import type { Layer, Value, Vector } from "../format/generated/public.js";
import { LONGEST_PREWARM } from "../format/limits.js";

/** Seven digits are what f32 holds. */
export function tidy(value: number): number {
  return Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(7));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** A value as a part of an expression. */
export function term(value: Value): string {
  if (Array.isArray(value)) return `mix(${value[0]}, ${value[1]}, random())`;
  return typeof value === "number" ? String(tidy(value)) : String(value);
}

export function formula(parts: TemplateStringsArray, ...values: Value[]): string {
  return String.raw(parts, ...values.map(term))
    .replaceAll("+ -", "- ")
    .replaceAll("- -", "+ ");
}

/** Drawn evenly between two numbers, and then kept within bounds. */
export function between(a: number, b: number, min = -Infinity, max = Infinity): Value {
  const [low, high] = [tidy(Math.min(a, b)), tidy(Math.max(a, b))];
  if (clamp(low, min, max) === clamp(high, min, max)) return clamp(low, min, max);
  if (low >= min && high <= max) return [low, high];
  const drawn = [low, high];
  return max === Infinity ? formula`max(${drawn}, ${min})` : formula`clamp(${drawn}, ${min}, ${max})`;
}

/** Nothing, if it has no length. */
export function vector(x: number, y: number): Vector | undefined {
  return tidy(x) || tidy(y) ? { x: tidy(x), y: tidy(y) } : undefined;
}

/** The unit vector at an angle, in degrees counter-clockwise from +x. */
export function toward(angle: number | string): Vector {
  if (typeof angle === "string") return { x: `cos(radians(${angle}))`, y: `sin(radians(${angle}))` };
  const radians = (angle * Math.PI) / 180;
  return { x: tidy(Math.cos(radians)), y: tidy(Math.sin(radians)) };
}

export function hexOf(channels: readonly number[]): string {
  const bytes = channels.map((channel) => Math.round(clamp(channel, 0, 1) * 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** From `start` to `end` over a life. */
export function changing<Literal>(start: Literal, end: Literal): Literal | { start: Literal; end: Literal } {
  return start === end ? start : { start, end };
}

const DEFAULTS: Record<string, unknown> = {
  speed: 0,
  spread: 0,
  rotation: 0,
  spin: 0,
  alpha: 1,
  color: "#ffffff",
};
const GATHERED = new Set(["attributes", "render"]);

const isEmpty = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** One layer from its parts. Their lists and conditions are joined, and keys at their defaults left out. */
export function joined(...parts: Layer[]): Layer {
  const layer: Record<string, unknown> = {};
  for (const [key, value] of parts.flatMap((part) => Object.entries(part))) {
    const earlier = layer[key];
    if (value === undefined || value === DEFAULTS[key]) continue;
    if (isEmpty(value)) continue;
    if (key === "killWhen" && earlier) layer[key] = `${earlier as string} || ${value as string}`;
    else if (Array.isArray(earlier) && Array.isArray(value)) layer[key] = [...earlier, ...value];
    else layer[key] = GATHERED.has(key) ? Object.assign({}, earlier, value) : value;
  }
  return layer;
}

/**
 * Sparkdrift's first birth comes half an interval after the start. An offset under a millisecond, to put it where
 * another tool does, is not worth its key.
 */
export function halfInterval(rate: number): number | undefined {
  return rate < 500 ? tidy(Math.min(0.5 / rate, LONGEST_PREWARM)) : undefined;
}

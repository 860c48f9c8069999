import type { Blend, BlendFactors } from "../../format/generated/public.js";
import type { Fields } from "../fields.js";
import { channelsOf } from "./looks.js";

const [ONE, SRC_ALPHA, ONE_MINUS_SRC_ALPHA] = [1, 770, 771];

/** By GL's codes. A game's screen is opaque, so its alpha counts as 1 whatever the canvas is. */
const FACTORS = new Map<number, BlendFactors["src"]>([
  [0, "zero"],
  [ONE, "one"],
  [768, "srcColor"],
  [769, "oneMinusSrcColor"],
  [SRC_ALPHA, "srcAlpha"],
  [ONE_MINUS_SRC_ALPHA, "oneMinusSrcAlpha"],
  [772, "one"],
  [773, "zero"],
  [774, "dstColor"],
  [775, "oneMinusDstColor"],
]);

const NAMED = new Map<string, Blend>([
  ["one one", "additive"],
  ["one oneMinusSrcAlpha", "alpha"],
  ["one oneMinusSrcColor", "screen"],
  ["dstColor oneMinusSrcAlpha", "multiply"],
]);

function codeOf(file: Fields, key: string, fallback: number): number {
  const code = file.number(key, -1);
  if (code === 772 || code === 773)
    file.warn(key, `${code} reads the screen's alpha, which is taken to be 1.`);
  if (FACTORS.has(code)) return code;
  file.warn(key, `${file.has(key) ? `${code} has no counterpart` : "missing"}, so ${fallback} is used.`);
  return fallback;
}

export function blendOf(file: Fields): Blend {
  const source = codeOf(file, "blendFuncSource", SRC_ALPHA);
  const destination = codeOf(file, "blendFuncDestination", ONE_MINUS_SRC_ALPHA);
  // Sparkdrift's source is already multiplied by alpha. So is the original's for 770, and for the pair 1, 771.
  const isMultiplied = source === SRC_ALPHA || (source === ONE && destination === ONE_MINUS_SRC_ALPHA);
  const src = isMultiplied ? "one" : FACTORS.get(source)!;
  const dst = FACTORS.get(destination)!;
  const alphas = [channelsOf(file, "start")[3], channelsOf(file, "finish")[3]];
  if (!isMultiplied && src !== "zero" && alphas.some(({ base, variance }) => base - variance < 1))
    file.warn(
      "blendFuncSource",
      `with ${source}, a particle's alpha does not dim its colour in the original, but does here.`,
    );
  return NAMED.get(`${src} ${dst}`) ?? { src, dst };
}

import type { Blend, BlendFactors, Layer } from "../../format/generated/public.js";
import type { Fields } from "../fields.js";
import { channelsOf, type Textured } from "./looks.js";

const [ONE, SRC_ALPHA, ONE_MINUS_SRC_ALPHA] = [1, 770, 771];
const TEXEL_ALPHA = "sample(image, u, v).a";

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

/**
 * Cocos and Starling premultiply a texture as they load it, and a particle's colour only for the pair 1, 771.
 * Sparkdrift's source is always multiplied by both alphas, once each.
 */
export function blendOf(file: Fields, { layer: { sprite }, isPremultiplied }: Textured): Layer {
  const source = codeOf(file, "blendFuncSource", SRC_ALPHA);
  const destination = codeOf(file, "blendFuncDestination", ONE_MINUS_SRC_ALPHA);
  const isMultiplied = source === SRC_ALPHA || (source === ONE && destination === ONE_MINUS_SRC_ALPHA);
  const src = isMultiplied ? "one" : FACTORS.get(source)!;
  const dst = FACTORS.get(destination)!;
  const render = { blend: NAMED.get(`${src} ${dst}`) ?? { src, dst } };
  const sampling = (...onPixel: string[]): Layer => ({
    render,
    textures: { image: sprite!.texture! },
    onPixel,
  });
  // The factor 770 multiplies by the texture's alpha a second time.
  if (source === SRC_ALPHA && isPremultiplied)
    return sampling(...[..."rgb"].map((channel) => `${channel} *= ${TEXEL_ALPHA}`));

  const alphas = [channelsOf(file, "start")[3], channelsOf(file, "finish")[3]];
  if (isMultiplied || src === "zero" || alphas.every(({ base, variance }) => base - variance >= 1))
    return { render };
  // Where no factor reads it, a particle's alpha does nothing.
  if (sprite && !/srcAlpha/i.test(src + dst)) return sampling(`a = ${TEXEL_ALPHA}`);
  file.warn(
    "blendFuncSource",
    `with ${source}, a particle's alpha does not dim its colour in the original, but does here.`,
  );
  return { render };
}

import { isObject } from "../../format/check.js";
import { toHexColor } from "../../format/colors.js";
import { found } from "../../format/wording.js";
import type { Layer, Value } from "../../format/generated/public.js";
import { formula, hexOf, joined, term } from "../writing.js";
import { elapsedOf, triangle } from "./animation.js";
import { oklchToHex } from "./oklch.js";
import { FPS, type Options } from "./options.js";
import { byChance, drawn, product, shareOf } from "./values.js";

export const RANDOM = "random() * #f00 + random() * #0f0 + random() * #00f";
export const CLEAR = "#0000";

/** That a second colour picks among, in one formula. */
const MOST_COLORS = 32;

export interface Paint {
  /** Hex, or expressions. A particle takes one. */
  colors: string[];
  /** Of hue, saturation and lightness. */
  animations: (Options | undefined)[];
  /** The seconds that those run by, where that is not the age. */
  clock?: string;
}

/** CSS's `hslToRgb`, for the channel that is `offset` twelfths round the wheel. All but the hue are from 0 to 1. */
function channelOf(offset: string | number, hue: string, saturation: string, light: string): string {
  return `${light} - ${saturation} * min(${light}, 1 - ${light}) * clamp(3 - abs(mod(${offset} + ${hue} / 30, 12) - 6), -1, 1)`;
}

/** tsParticles drops a colour's own alpha. */
function fromText(holder: Options, key: string): string[] {
  const text = holder.text(key)!;
  if (/^(random|mid)$/i.test(text)) return [RANDOM];
  if (/^(none|transparent)$/i.test(text)) return [CLEAR];
  const hex = toHexColor(text) ?? toHexColor(`#${text}`) ?? oklchToHex(text);
  if (!hex)
    holder.warn(key, `${found(text)} is not hex, a CSS name, rgb(), hsl() or oklch(), and is left out.`);
  return hex ? [hexOf(channelsOf(hex))] : [];
}

function fromParts(parts: Options): string {
  const inner = ["rgb", "hsl"].find((key) => parts.has(key));
  if (inner) return fromParts(parts.group(inner));
  parts.skip("a");
  if (parts.has("r")) {
    const channels = [..."rgb"].map((key) => product(drawn(parts.range(key, 0, 0)), 1 / 255));
    if (channels.every((each) => typeof each === "number")) return hexOf(channels);
    return formula`${channels[0]} * #f00 + ${channels[1]} * #0f0 + ${channels[2]} * #00f`;
  }
  const [hue, saturation, light] = [..."hsl"].map((key) => drawn(parts.range(key, 0, 0)));
  if ([hue, saturation, light].every((each) => typeof each === "number"))
    return toHexColor(`hsl(${term(hue)} ${term(saturation)}% ${term(light)}%)`)!;
  if (typeof light !== "number") parts.warn("l", "a range of lightness is taken at its middle.");
  const middle = [light].flat().reduce<number>((sum, each, _, all) => sum + Number(each) / all.length, 0);
  return channelOf("(8 * #0f0 + 4 * #00f)", term(hue), term(product(saturation, 0.01)), term(middle / 100));
}

/** A colour is text, `{ r, g, b }`, `{ h, s, l }` or a list of those, and may be wrapped in `{ value }`. */
export function colorsOf(options: Options, key: string, depth = 0): string[] {
  if (depth > 4) options.refuse(key, "a colour");
  return options.each(key).flatMap(([holder, name]) => {
    const raw = holder.raw(name);
    if (Array.isArray(raw)) return colorsOf(holder, name, depth + 1);
    if (!isObject(raw)) return fromText(holder, name);
    const group = holder.group(name);
    return ["r", "h", "rgb", "hsl"].some((part) => part in raw)
      ? fromParts(group)
      : colorsOf(group, "value", depth + 1);
  });
}

export function paintOf(options: Options, key = "color"): Paint {
  const color = options.longForm(key);
  const isOfHue = Object(color.raw("animation")).enable !== undefined;
  const animations = isOfHue
    ? [color.feature("animation")]
    : [..."hsl"].map((part) => color.group("animation").feature(part));
  // A colour that nothing shows has nothing to warn of.
  for (const animation of animations)
    animation?.skip("speed", "sync", "delay", "decay", "min", "max", "h", "s", "l");
  const colors = colorsOf(options, key);
  if (new Set(colors).size > 1 && !colors.every(isConstant))
    options.warn(key, "of a list that holds a range or a random colour, only the first such is used.");
  return { colors, animations };
}

export function isConstant(color: string): boolean {
  return /^#\w+$/.test(color);
}

/** Red, green and blue, from 0 to 1. */
export function channelsOf(hex: string): number[] {
  const digits = hex.length < 6 ? hex.replace(/\w/g, "$&$&") : hex;
  return [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16) / 255);
}

export function colorValueOf(colors: string[]): Extract<Layer["color"], Value> {
  if (colors.length === 0) return "#ffffff";
  return colors.find((color) => !isConstant(color)) ?? (colors.length > 1 ? { pick: colors } : colors[0]);
}

type Names = readonly [string, string, string];

/** Sets the attributes of hue, saturation and lightness from those of red, green and blue. */
function toHsl([r, g, b]: Names, [hue, saturation, light]: Names): string[] {
  const most = `max(${r}, max(${g}, ${b}))`;
  const sixths = `(${most} == ${r} ? ${g} - ${b} : ${most} == ${g} ? ${b} - ${r} : ${r} - ${g}) / (2 * (${most} - ${light}))`;
  return [
    `${light} = (${most} + min(${r}, min(${g}, ${b}))) / 2`,
    `${saturation} = (${most} - ${light}) / min(${light}, 1 - ${light})`,
    `${hue} = mod(60 * ${sixths} + (${most} == ${r} ? 0 : ${most} == ${g} ? 120 : 240), 360)`,
  ];
}

/** A part's value over time. The hue goes round, and the others up and down. */
function animated(
  animation: Options | undefined,
  name: string,
  isHue: boolean,
  clock?: string,
): [now: string, Layer] {
  if (!animation) return [name, {}];
  const share = shareOf(animation, true);
  const [seconds, timing] = elapsedOf(animation, name, clock);
  const speed = product(drawn(animation.range("speed", 1)), share, FPS / 100, isHue ? 1 : 0.01);
  for (const [key, usual] of Object.entries({ min: 0, max: isHue ? 360 : 100 }))
    if (animation.number(key, usual) !== usual) animation.lacks(key);
  const running = `(${name} + ${name}Pace * ${seconds})`;
  return [
    isHue ? running : triangle(running),
    joined(timing, {
      attributes: { [`${name}Pace`]: speed },
      onSpawn: share === 1 ? undefined : [`${name} *= random()`],
    }),
  ];
}

/** Works the channels out afresh in each step. `shading` is added to the lightness. */
function renewed({ animations, clock }: Paint, rgb: Names, hsl: Names, shading?: string): Layer {
  const parts = hsl.map((name, index) => animated(animations[index], name, index === 0, clock));
  const [[hue], [saturation], [own]] = parts;
  const light = shading ? `clamp(${own} + ${shading}, 0, 1)` : own;
  return joined(
    { attributes: Object.fromEntries(hsl.map((name) => [name, 0])), onSpawn: toHsl(rgb, hsl) },
    ...parts.map(([, layer]) => layer),
    { onUpdate: [0, 8, 4].map((offset, at) => `${rgb[at]} = ${channelOf(offset, hue, saturation, light)}`) },
  );
}

/** With `isRenewed`, a later assignment changes the colour for one step alone. */
export function colorOf(paint: Paint, shading: string | undefined, isRenewed: boolean): Layer {
  const changes = paint.animations.some(Boolean) || shading || isRenewed;
  return joined(
    { color: colorValueOf(paint.colors) },
    changes ? renewed(paint, ["r", "g", "b"], ["hue", "saturation", "light"], shading) : {},
  );
}

/** A second colour, as values for its red, green and blue, and the attributes that those read. */
export function secondColorOf(paint: Paint, name: string): { channels: Value[]; layer: Layer } {
  const colors = paint.colors.slice(0, MOST_COLORS);
  const isRandom = !colors.every(isConstant);
  const starts = [0, 1, 2].map((at) =>
    isRandom
      ? [0, 1]
      : byChance(
          `${name}Lot`,
          colors.map((color) => channelsOf(color)[at]),
        ),
  );
  const lot: Layer = colors.length > 1 ? { attributes: { [`${name}Lot`]: [0, 1] } } : {};
  const changes = paint.animations.some(Boolean);
  if (!changes && !isRandom) return { channels: starts, layer: lot };
  const rgb: Names = [`${name}R`, `${name}G`, `${name}B`];
  const attributes = Object.fromEntries(rgb.map((channel, at) => [channel, starts[at]]));
  const changing = changes ? renewed(paint, rgb, [`${name}Hue`, `${name}Saturation`, `${name}Light`]) : {};
  return { channels: [...rgb], layer: joined(lot, { attributes }, changing) };
}

/** Mixes `amount` of a second colour into a particle's own, which must be renewed. Nothing without a colour. */
export function tinted(paint: Paint, name: string, amount: string): Layer | undefined {
  if (paint.colors.length === 0) return undefined;
  const { channels, layer } = secondColorOf(paint, name);
  return joined(layer, {
    onUpdate: [..."rgb"].map((own, at) => formula`${own} = mix(${own}, ${channels[at]}, ${amount})`),
  });
}

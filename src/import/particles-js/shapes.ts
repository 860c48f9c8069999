// The shapes that a config names, as outlines, images or glyphs.
import { isObject } from "../../format/check.js";
import { found } from "../../format/wording.js";
import { checkLimit } from "../limits.js";
import type { Dialect, Options } from "./options.js";
import { mean } from "./values.js";

/**
 * A star, with its tips and its notches at these multiples of the particle's radius. A polygon's notches are the
 * middles of its sides. `turn` is from straight up to a tip, in radians.
 */
export interface Outline {
  tips: number;
  outer: number;
  inner: number;
  turn: number;
  /** particles.js fills a polygon twice, so it is less translucent. */
  isFilledTwice?: boolean;
}

export type Figure =
  | { type: "outline"; outline: Outline }
  /** `aspect` is its height over its width, where that is not the file's own. */
  | { type: "image"; url: string; aspect?: number; isTinted: boolean }
  /** `em` is the font's size, in the particle's widths. */
  | { type: "glyph"; text: string; font: string; em: number; isEmoji: boolean };

export interface Variety {
  figure: Figure;
  /** Its share of the particles. */
  weight: number;
  /** The shape's own options, which may override the particle's. */
  data?: Options;
}

export const CIRCLE: Outline = { tips: 1000, outer: 1, inner: 1, turn: 0 };
export const LINE: Outline = { tips: 2, outer: 1, inner: 0, turn: Math.PI / 2 };

const ALIASES: Record<string, string> = {
  edge: "square",
  images: "image",
  char: "text",
  character: "text",
  "multiline-text": "text",
};

function polygon(tips: number, outer: number, isFlatOnTop = tips % 2 === 0): Outline {
  return { tips, outer, inner: outer * Math.cos(Math.PI / tips), turn: isFlatOnTop ? Math.PI / tips : 0 };
}

const sidesOf = (data: Options): number => Math.max(Math.round(mean(data.range("sides", 5))), 3);

type Outlines = Record<string, (data: Options) => Outline>;

const OUTLINES: Record<Dialect, Outlines> = {
  tsparticles: {
    circle: () => CIRCLE,
    square: () => polygon(4, 1),
    triangle: () => polygon(3, 1),
    line: () => LINE,
    polygon: (data) => polygon(sidesOf(data), 1),
    star(data) {
      const [tips, inset] = [sidesOf(data), Math.max(mean(data.range("inset", 2)), 0.01)];
      return inset < 1
        ? { tips, outer: 1, inner: inset, turn: 0 }
        : { tips, outer: inset, inner: 1, turn: Math.PI / tips };
    },
  },
  // It gives a shape by the length of its side.
  "particles.js": {
    circle: () => CIRCLE,
    square: () => polygon(4, Math.SQRT2),
    triangle: () => ({ ...polygon(3, 2 / Math.sqrt(3)), isFilledTwice: true }),
    polygon(data) {
      const sides = sidesOf(data);
      return { ...polygon(sides, 3.99 / sides / Math.sin(Math.PI / sides), true), isFilledTwice: true };
    },
    star(data) {
      const tips = Math.max(sidesOf(data), 5);
      const [step, outer] = [Math.PI / tips, 7.98 / tips / Math.sin((2 * Math.PI) / tips)];
      return {
        tips,
        outer,
        inner: (outer * Math.cos(2 * step)) / Math.cos(step),
        turn: 0,
        isFilledTwice: true,
      };
    },
  },
};

/** `preload` are the images that a shape may refer to by name. */
function imageOf(own: Options, preload: Options[], dialect: Dialect): Figure[] {
  const name = own.text("name");
  const named = preload.find((each) => name !== undefined && each.text("name") === name);
  const source = named ? own.over(named) : own;
  const url = source.text("src");
  const usual = dialect === "particles.js" ? 100 : 0;
  const aspect = source.number("height", usual) / source.number("width", usual);
  const isTinted =
    /\.svg($|\?)|^data:image\/svg/i.test(url ?? "") &&
    (source.flag("replaceColor") || dialect === "particles.js");
  source.skip("replaceColor");
  return url
    ? [{ type: "image", url, aspect: aspect > 1e-3 && aspect < 1e3 ? aspect : undefined, isTinted }]
    : [];
}

/** The shape "text" shrinks its letters to fit. An emoji keeps its own colours there too. */
function glyphsOf(data: Options, type: string): Figure[] {
  return data.each("value").flatMap(([holder, key]): Figure[] => {
    const own = isObject(holder.raw(key)) ? holder.group(key).over(data) : undefined;
    const text = own ? own.text("value") : holder.text(key);
    const style = own ?? data;
    const font = `${style.text("style") ?? ""} ${style.text("weight") ?? 400} 1px "${style.text("font") ?? "Verdana"}"`;
    style.skip("padding");
    if (!text) return [];
    if (/\p{Co}/u.test(text))
      data.warn("font", "an icon font is drawn only where the visitor has installed it.");
    const lines = text.split("\n");
    const longest = lines.reduce((most, { length }) => Math.max(most, length), 1);
    const em = type === "emoji" ? 1 : 1 / (lines.length * longest);
    const isEmoji = type === "emoji" || /^(?:\p{Emoji_Presentation}|\p{Emoji}\uFE0F)/u.test(text);
    return [{ type: "glyph", text, font, em, isEmoji }];
  });
}

export function varietiesOf(shape: Options, preload: Options[], dialect: Dialect): Variety[] {
  const options = shape.group("options");
  const outlines = OUTLINES[dialect];
  const types = shape.each("type");
  // Older versions keep a shape's options beside its type.
  shape.skip("close", "polygon", "image", "images", "character", "custom");
  options.skip(...options.keys);
  const varieties = types.flatMap(([holder, key]): Variety[] => {
    const given = holder.text(key)!;
    const type = Object.hasOwn(ALIASES, given) ? ALIASES[given] : given;
    const circle = [{ figure: { type: "outline", outline: CIRCLE } as const, weight: 1 / types.length }];
    if (!Object.hasOwn(outlines, type) && !["image", "text", "emoji"].includes(type)) {
      holder.warn(key, `the shape ${found(given)} has no counterpart, so a circle is drawn.`);
      return circle;
    }
    const older = { star: "polygon", text: "character" }[type] ?? type;
    const items = [options.groups(given), options.groups(type), shape.groups(older)].find(
      (list) => list.length > 0,
    );
    const figures = (items ?? [options.longForm(given)]).flatMap((data) => {
      data.skip("close");
      const own: Figure[] = Object.hasOwn(outlines, type)
        ? [{ type: "outline", outline: outlines[type](data) }]
        : type === "image"
          ? imageOf(data, preload, dialect)
          : glyphsOf(data, type);
      return own.map((figure) => ({
        figure,
        data,
        weight: 1 / types.length / (items?.length ?? 1) / own.length,
      }));
    });
    if (figures.length === 0)
      holder.warn(key, `the shape ${found(given)} has no content, so a circle is drawn.`);
    return figures.length > 0 ? figures : circle;
  });
  checkLimit("shapes", varieties.length, "The number of shapes");
  return varieties.length > 0 ? varieties : [{ figure: { type: "outline", outline: CIRCLE }, weight: 1 }];
}

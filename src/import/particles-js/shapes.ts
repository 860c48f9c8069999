// The shapes that a config names, as outlines, images or glyphs.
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
}

export type Figure =
  | { type: "outline"; outline: Outline }
  | { type: "image"; source: Options; url: string; aspect: number; isTinted: boolean }
  | { type: "glyph"; text: string; font: string; isEmoji: boolean };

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
    triangle: () => polygon(3, 2 / Math.sqrt(3)),
    polygon(data) {
      const sides = sidesOf(data);
      return polygon(sides, 3.99 / sides / Math.sin(Math.PI / sides), true);
    },
    star(data) {
      const tips = Math.max(sidesOf(data), 5);
      const [step, outer] = [Math.PI / tips, 7.98 / tips / Math.sin((2 * Math.PI) / tips)];
      return { tips, outer, inner: (outer * Math.cos(2 * step)) / Math.cos(step), turn: 0 };
    },
  },
};

/** `preload` are the images that a shape may refer to by name. */
function imageOf(own: Options, preload: Options[], dialect: Dialect): Figure[] {
  const name = own.text("name");
  const named = preload.find((each) => name !== undefined && each.text("name") === name);
  const source = named ? own.over(named) : own;
  const url = source.text("src");
  const aspect = source.number("height", 1) / source.number("width", 1);
  const isTinted =
    /\.svg($|\?)|^data:image\/svg/i.test(url ?? "") &&
    (source.flag("replaceColor") || dialect === "particles.js");
  source.skip("replaceColor");
  return url
    ? [{ type: "image", source, url, aspect: aspect > 0 && aspect < 1e3 ? aspect : 1, isTinted }]
    : [];
}

function glyphsOf(data: Options, isEmoji: boolean): Figure[] {
  const font = `${data.text("style") ?? ""} ${data.text("weight") ?? 400} 1px "${data.text("font") ?? "Verdana"}"`;
  data.skip("padding");
  return data.each("value").map(([holder, key]) => {
    const text = holder.text(key)!;
    if (/\p{Co}/u.test(text))
      data.warn("font", "an icon font is drawn only where the visitor has installed it.");
    return { type: "glyph", text, font, isEmoji };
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
          : glyphsOf(data, type === "emoji");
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

// How a layer draws its shapes. Outlines are formulas for each pixel, so they need no texture and stay sharp.
import type { Layer, Value } from "../../format/generated/public.js";
import { formula, joined, tidy } from "../writing.js";
import { secondColorOf, type Paint } from "./color.js";
import { untumbled } from "./rotation.js";
import { CIRCLE, type Figure, type Outline, type Variety } from "./shapes.js";
import { byChance, product } from "./values.js";

export interface Pen {
  fills: boolean;
  /** In pixels. */
  strokeWidth: number;
  /** Without it, the stroke has the particle's colour. */
  strokePaint?: Paint;
  /** As in particles.js: under the fill, and opaque whatever the particle's opacity. */
  isStrokeBehind?: boolean;
}

/** A particle is `scale` × its radius + `margin` wide. */
export interface Drawing {
  layer: Layer;
  scale: Value;
  margin: number;
}

type Glyph = Extract<Figure, { type: "glyph" }>;

/** The side of a glyph's cell in pixels, and in ems. */
const [CELL, EMS] = [128, 1.25];

function outlinesOf(outlines: Outline[], weights: number[], pen: Pen, stretch: number | undefined): Drawing {
  const [{ tips, outer, turn }] = outlines;
  const isOne = outlines.every((each) => JSON.stringify(each) === JSON.stringify(outlines[0]));
  if (isOne && !stretch && pen.fills && !pen.strokeWidth) {
    if (outlines[0] === CIRCLE) return { layer: { sprite: { texture: "circle" } }, scale: 2, margin: 0 };
    if (tips === 4 && turn > 0 && !outlines[0].isFilledTwice && outlines[0].inner === outer * Math.cos(turn))
      return { layer: { sprite: { texture: "square" } }, scale: tidy(outer * Math.SQRT2), margin: 0 };
  }
  const each = (read: (outline: Outline) => number): Value => byChance("figure", outlines.map(read), weights);
  // The angle from a tip to the normal of the side that leads to the next notch.
  const normal = (o: Outline): number =>
    o === CIRCLE
      ? 0
      : Math.atan2(o.outer - o.inner * Math.cos(Math.PI / o.tips), o.inner * Math.sin(Math.PI / o.tips));
  const scale = product(
    each((o) => o.outer),
    2,
    stretch ?? 1,
  );
  // A stroke's mitre reaches beyond a corner.
  const mitre = Math.max(...outlines.map((o) => (o.inner > 0 ? Math.min(1 / Math.cos(normal(o)), 4) : 1)));
  const margin = tidy(pen.strokeWidth * mitre * (stretch ?? 1));
  const sector = each((o) => (2 * Math.PI) / o.tips);
  const fromTip = formula`abs(mod(atan(u, v) + ${each((o) => Math.PI / o.tips + o.turn)}, ${sector}) - ${sector} / 2)`;
  const side = formula`(size - ${margin}) * (${each((o) => Math.cos(normal(o)) / 2 / (stretch ?? 1))})`;
  const half = pen.strokeWidth / 2;
  const stroke = formula`clamp(${half + 0.5} - abs(u), 0, ${Math.min(pen.strokeWidth, 1)})`;
  const ink = pen.strokePaint && secondColorOf(pen.strokePaint, "stroke");
  const twice = each((o) => Number(o.isFilledTwice ?? false));
  const fill = "min(a, 1) * clamp(0.5 - u, 0, 1)";
  const behind = pen.isStrokeBehind ? stroke : 0;
  const alpha = !pen.fills
    ? `a * ${stroke}`
    : behind || twice
      ? formula`(1 - (1 - ${fill}) * (1 - ${behind}) * (1 - ${twice} * ${fill}))`
      : formula`a * clamp(${half + 0.5} - u, 0, 1)`;
  // Of the stroke in a pixel's colour.
  const share = behind ? `${behind} * (1 - ${fill}) / ${alpha}` : formula`clamp(u + ${half + 0.5}, 0, 1)`;
  const onPixel = [
    ...untumbled("size", stretch !== undefined),
    // `u` becomes the distance outside the outline, in pixels.
    formula`u = length(u, v) * cos(${fromTip} - ${each(normal)}) - ${side}`,
    ...(ink
      ? [..."rgb"].map((name, at) => formula`${name} = mix(${name}, ${ink.channels[at]}, ${share})`)
      : []),
    `a = ${alpha}`,
  ];
  return {
    layer: joined(ink?.layer ?? {}, {
      attributes: isOne ? undefined : { figure: [0, 1] },
      sprite: { texture: "square" },
      onPixel,
    }),
    scale,
    margin,
  };
}

const escaped = (text: string): string =>
  text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** An SVG sheet of white letters, which the browser draws with its own fonts. */
function sheetOf(glyphs: Glyph[], columns: number, rows: number, { fills }: Pen): string {
  const cells = glyphs.flatMap(({ text, font, em }, index) => {
    const lines = text.split("\n");
    const size = tidy((em * CELL) / EMS);
    const style = escaped(font.replace(" 1px ", ` ${size}px `));
    const [x, y] = [((index % columns) + 0.5) * CELL, (Math.floor(index / columns) + 0.5) * CELL];
    return lines.map(
      (line, at) =>
        `<text x="${x}" y="${tidy(y + (at - (lines.length - 1) / 2 + 0.35) * size)}" style="font:${style}">${escaped(line)}</text>`,
    );
  });
  const paint = fills ? 'fill="#fff"' : 'fill="none" stroke="#fff" stroke-width="4"';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${columns * CELL}" height="${rows * CELL}" text-anchor="middle" ${paint}>${cells.join("")}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg.replace(/\p{Cs}/gu, "\uFFFD"))}`;
}

function tumbled(stretch: number | undefined): Layer {
  if (!stretch) return {};
  return {
    onPixel: [
      ...untumbled(stretch, true),
      "u += 0.5",
      "v += 0.5",
      "a *= max(abs(u - 0.5), abs(v - 0.5)) < 0.5",
    ],
  };
}

/** A sprite keeps its file's proportions, so an image of stated ones is sampled over a square. */
function imageOf({ url, aspect, isTinted }: Extract<Figure, { type: "image" }>): Layer {
  if (!aspect)
    return { sprite: { texture: url }, render: isTinted ? { gradient: ["#ffffff", "#ffffff"] } : undefined };
  // `sample` repeats, so it keeps half a pixel from the edges.
  const [u, v] = [0.5, 0.5 / aspect].map(
    (half, at) => formula`clamp(${"uv"[at]}, ${half} / size, 1 - ${half} / size)`,
  );
  return {
    sprite: { texture: "square" },
    render: aspect === 1 ? undefined : { aspect: tidy(aspect) },
    textures: { image: url },
    onPixel: [...(isTinted ? "a" : "rgba")].map((name) => `${name} *= sample(image, ${u}, ${v}).${name}`),
  };
}

/** The varieties are all of one type, and an image is alone. */
export function drawingOf(varieties: Variety[], pen: Pen, stretch: number | undefined): Drawing {
  const figures = varieties.map(({ figure }) => figure);
  const total = varieties.reduce((sum, { weight }) => sum + weight, 0);
  const weights = varieties.map(({ weight }) => weight / total);
  const [first] = figures;
  if (first.type === "outline")
    return outlinesOf(
      figures.flatMap((figure) => (figure.type === "outline" ? figure.outline : [])),
      weights,
      pen,
      stretch,
    );
  // A picture's corners are farther from its centre than its radius.
  const reach = stretch && stretch * Math.SQRT2;
  if (first.type === "image")
    return { layer: joined(tumbled(reach), imageOf(first)), scale: tidy(2 * (reach ?? 1)), margin: 0 };
  const columns = Math.ceil(Math.sqrt(figures.length));
  const rows = Math.ceil(figures.length / columns);
  const texture = sheetOf(figures as Glyph[], columns, rows, pen);
  const sheet =
    figures.length > 1 ? { columns, rows, frames: figures.length, fps: 0, startFrame: "random" } : {};
  return {
    layer: joined({ sprite: { texture, ...sheet } }, tumbled(reach)),
    scale: tidy(2 * EMS * (reach ?? 1)),
    margin: 0,
  };
}

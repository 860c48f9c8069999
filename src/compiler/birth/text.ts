// The shape `text`: its letters are drawn on a 2D canvas, and filled as an even image is.
import { EffectError } from "../../format/error.js";
import type { ShapeOf } from "../../format/generated/checked.js";
import { fontSizeOf } from "../../format/rules.js";
import { least, ratio } from "../ir/arithmetic.js";
import type { Term } from "../ir/graph.js";
import { once } from "../ir/tables.js";
import { times } from "../ir/vectors.js";
import type { Scope } from "../scope.js";
import { evenTable, sampleEvenly, type Raster } from "./even.js";
import type { ShapeSample } from "./pieces.js";

type Text = ShapeOf<"text">;

/** The canvas has about this many pixels whatever the font's size, and no side longer than `LONGEST_SIDE`. */
const PIXELS = 2 ** 18;
const LONGEST_SIDE = 4096;

function penFor(
  { font, align }: Text,
  width: number,
  height: number,
): OffscreenCanvasRenderingContext2D | null {
  if (typeof OffscreenCanvas === "undefined") return null;
  const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!pen) return null;
  // A canvas ignores a font that it cannot parse.
  pen.font = "0px serif";
  const unset = pen.font;
  pen.font = font;
  if (pen.font === unset)
    throw new EffectError("", `The text's font ${JSON.stringify(font)} is not a CSS font.`);
  pen.textAlign = align;
  pen.fillStyle = "#fff";
  return pen;
}

/** The left, top, right and bottom of the ink, from the first line's anchor. None without a canvas. */
function inkOf(shape: Text): number[] | undefined {
  const pen = penFor(shape, 1, 1);
  if (!pen) return undefined;
  const boxes = shape.text.split("\n").flatMap((line, index) => {
    const ink = pen.measureText(line);
    const y = index * shape.lineHeight * fontSizeOf(shape.font);
    const box = [
      -ink.actualBoundingBoxLeft,
      y - ink.actualBoundingBoxAscent,
      ink.actualBoundingBoxRight,
      y + ink.actualBoundingBoxDescent,
    ];
    return line.trim() ? [box] : [];
  });
  return [Math.min, Math.min, Math.max, Math.max].map((extreme, side) =>
    extreme(...boxes.map((box) => box[side])),
  );
}

function lettersOf(shape: Text, [left, top, right, bottom]: number[]): Raster | undefined {
  const [inkWidth, inkHeight] = [right - left, bottom - top];
  if (!(inkWidth > 0 && inkHeight > 0)) return undefined;
  const scale = Math.min(
    Math.sqrt(PIXELS / (inkWidth * inkHeight)),
    LONGEST_SIDE / Math.max(inkWidth, inkHeight),
  );
  const [width, height] = [Math.ceil(inkWidth * scale), Math.ceil(inkHeight * scale)];
  const pen = penFor(shape, width, height) as OffscreenCanvasRenderingContext2D;
  pen.scale(scale, scale);
  shape.text
    .split("\n")
    .forEach((line, index) =>
      pen.fillText(line, -left, index * shape.lineHeight * fontSizeOf(shape.font) - top),
    );
  const { data } = pen.getImageData(0, 0, width, height);
  return data.some(Boolean) ? { width, height, data, pixel: 1 / scale } : undefined;
}

/** Where no letters can be drawn, as in Node, the text is a solid box: 0.6 of the font's size for each character. */
function boxOf({ text, font, lineHeight }: Text): Raster {
  const lines = text.split("\n");
  const width = 6 * Math.max(...lines.map((line) => Array.from(line).length));
  const height = 10 + Math.round(10 * lineHeight * (lines.length - 1));
  return { width, height, data: new Uint8Array(4 * width * height).fill(255), pixel: fontSizeOf(font) / 10 };
}

function tableOf(shape: Text, ink: number[] | undefined): Float32Array {
  return evenTable((ink && lettersOf(shape, ink)) ?? boxOf(shape));
}

const drawn = /* @__PURE__ */ once((shape: Text) => {
  const ink = inkOf(shape);
  return { ink, table: tableOf(shape, ink) };
});

/** Draws it into its table again if its font has changed since, and then gives that table. */
export function redrawText(shape: Text): Float32Array | undefined {
  const [last, ink] = [drawn(shape), inkOf(shape)];
  if (String(ink) === String(last.ink)) return undefined;
  last.ink = ink;
  last.table.set(tableOf(shape, ink));
  return last.table;
}

export function onText(shape: Text, scope: Scope): ShapeSample {
  const { position, tint, width, height, pixel } = sampleEvenly(drawn(shape).table, scope);
  const fit = (name: "size" | "maxWidth" | "maxHeight", pixels: Term, otherwise: Term): Term =>
    shape[name] === undefined ? otherwise : ratio(scope.value(name, shape[name]), pixels);
  const limit = least(fit("maxWidth", width, Infinity), fit("maxHeight", height, Infinity));
  return {
    position: times(position, least(fit("size", width, pixel), limit)),
    tint: shape.useColor ? tint : undefined,
  };
}

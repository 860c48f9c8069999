import { isObject } from "../format/check.js";
import { isEmojiName } from "../format/emoji.js";
import { EMOJI_FILL, EMOJI_FONTS } from "../pictures/emoji.js";
import { refuse } from "../world/arguments.js";
import type { ConfettiShape, PathShape, TextShape } from "./confetti-options.js";
import { cssColor } from "./css-color.js";

/** How a shape is drawn. */
export interface Piece {
  /** A built-in shape, or the name of `image`. */
  texture: string;
  image?(): HTMLCanvasElement;
  /** CSS pixels, at a `scalar` of 1. */
  width: number;
  /** Whether it takes one of the call's colours, and whether it turns over. */
  isPaper: boolean;
  tumbles: boolean;
}

/** Of an image, in pixels. */
const SIDE = 96;
/** Five points, 8 pixels from the centre, with notches at 4. */
const STAR = "M0-8 2.35-3.24 7.61-2.47 3.8 1.24 4.7 6.47 0 4-4.7 6.47-3.8 1.24-7.61-2.47-2.35-3.24z";
/** Tumbling and flat. They give the mean areas of canvas-confetti's pieces. */
const WIDTHS = { square: [7.1, 10], circle: [8.5, 12] };
const IDENTITY = [1, 0, 0, 1, 0, 0];

const bitmapNames = new WeakMap<ImageBitmap, string>();
let bitmaps = 0;

/** `paint` draws in CSS pixels, around the origin. */
function painted(texture: string, width: number, paint: (context: CanvasRenderingContext2D) => void): Piece {
  const image = (): HTMLCanvasElement => {
    const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
    const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    context.setTransform(SIDE / width, 0, 0, SIDE / width, SIDE / 2, SIDE / 2);
    paint(context);
    return canvas;
  };
  return { texture, width, image, isPaper: false, tumbles: false };
}

function transform(context: CanvasRenderingContext2D, matrix: ArrayLike<number>): void {
  context.transform(...(Array.from(matrix) as [number, number, number, number, number, number]));
}

/** The matrix that makes a path 10 pixels across, around the origin. Only a path in the document has a box. */
function fit(path: string): number[] {
  const [svg, element] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  element.setAttribute("d", path);
  document.body.appendChild(svg).append(element);
  const { x, y, width, height } = (element as SVGPathElement).getBBox();
  svg.remove();
  const scale = 10 / Math.max(width, height);
  return [scale, 0, 0, scale, -scale * (x + width / 2), -scale * (y + height / 2)];
}

function pathPiece({ path, matrix }: PathShape, width: number): Piece {
  const piece = painted(`path ${path} ${matrix}`, width, (context) => {
    transform(context, matrix ?? fit(path));
    context.fillStyle = "#ffffff";
    context.fill(new Path2D(path));
  });
  return { ...piece, isPaper: true };
}

/** `size` is the font's, in CSS pixels. */
function textPiece({ text, color = "#000000", fontFamily = EMOJI_FONTS }: TextShape, size: number): Piece {
  const font = `${size}px ${fontFamily}`;
  const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = font;
  const width = 1.1 * Math.max(ruler.measureText(text).width, 1.2 * size);
  return painted(`text ${text} ${color} ${font}`, width, (context) => {
    Object.assign(context, { font, fillStyle: color, textAlign: "center", textBaseline: "middle" });
    context.fillText(text, 0, 0);
  });
}

export function emojiPiece(text: string, size: number): Piece {
  if (!isEmojiName(text)) return textPiece({ text }, size);
  return { texture: text, width: size / EMOJI_FILL, isPaper: false, tumbles: false };
}

export function pieceOf(shape: ConfettiShape, index: number, isFlat: boolean, element: Element): Piece {
  if (shape === "square" || shape === "circle")
    return { texture: shape, width: WIDTHS[shape][Number(isFlat)], isPaper: true, tumbles: true };
  if (shape === "star") return pathPiece({ path: STAR, matrix: IDENTITY }, 17);
  const what = `confetti: shapes[${index}]`;
  if (isObject(shape)) {
    const { text, color, path, matrix } = shape as Partial<TextShape & PathShape>;
    if (matrix && matrix.length !== 6) refuse(`${what}.matrix`, "a list of six numbers", matrix);
    if (text != null)
      return textPiece({ ...shape, text, color: cssColor(`${what}.color`, color ?? "#000", element) }, 10);
    if (path) return { ...pathPiece(shape as PathShape, 14), tumbles: true };
    if (shape.bitmap instanceof ImageBitmap) {
      const { bitmap, matrix } = shape as { bitmap: ImageBitmap; matrix: ArrayLike<number> };
      if (!bitmapNames.has(bitmap)) bitmapNames.set(bitmap, `bitmap ${bitmaps++}`);
      return painted(
        bitmapNames.get(bitmap) as string,
        matrix[0] * Math.max(bitmap.width, bitmap.height),
        (context) => {
          transform(context, matrix);
          context.drawImage(bitmap, 0, 0);
        },
      );
    }
  }
  return refuse(what, '"square", "circle", "star", { text } or { path }', shape);
}

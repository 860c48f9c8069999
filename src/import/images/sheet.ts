import type { FrameRectangle } from "../../format/generated/public.js";
import { LIMITS } from "../limits.js";
import type { RawTexture } from "../types.js";
import { checkSize, type Size } from "./pixels.js";

type Layout = Size & { places: FrameRectangle[] };

function inRows(sizes: readonly Size[], rowLength: number): Layout {
  const sheet = { width: 0, height: 0 };
  let [x, y] = [0, 0];
  const places = sizes.map(({ width, height }) => {
    if (x + width > rowLength) [x, y] = [0, sheet.height];
    const place = { x, y, width, height };
    x += width;
    sheet.width = Math.max(sheet.width, x);
    sheet.height = Math.max(sheet.height, y + height);
    return place;
  });
  return { ...sheet, places };
}

/** Where pictures of these sizes go in one sheet: about square, or as wide as is allowed if that is too tall. */
export function layOut(sizes: readonly Size[]): Layout {
  const area = sizes.reduce((sum, { width, height }) => sum + width * height, 0);
  const square = inRows(sizes, Math.max(Math.sqrt(area), ...sizes.map(({ width }) => width)));
  const sheet = square.height > LIMITS.pictureSide ? inRows(sizes, LIMITS.pictureSide) : square;
  checkSize(sheet);
  return sheet;
}

export function paste(
  sheet: RawTexture,
  { width, height, data }: RawTexture,
  { x, y }: FrameRectangle,
): void {
  for (let row = 0; row < height; row++)
    sheet.data.set(data.slice(row * width * 4, (row + 1) * width * 4), ((y + row) * sheet.width + x) * 4);
}

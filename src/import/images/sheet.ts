import type { FrameRectangle } from "../../effect/generated/public.js";
import type { RawTexture } from "../types.js";
import { checkSize, type Size } from "./pixels.js";

/** Where pictures of these sizes go in one sheet, in rows. */
export function layOut(sizes: readonly Size[]): Size & { places: FrameRectangle[] } {
  const area = sizes.reduce((sum, { width, height }) => sum + width * height, 0);
  const rowLength = Math.max(Math.sqrt(area), ...sizes.map(({ width }) => width));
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
  checkSize(sheet);
  return { ...sheet, places };
}

export function paste(
  sheet: RawTexture,
  { width, height, data }: RawTexture,
  { x, y }: FrameRectangle,
): void {
  for (let row = 0; row < height; row++)
    sheet.data.set(data.slice(row * width * 4, (row + 1) * width * 4), ((y + row) * sheet.width + x) * 4);
}

import { splitEmoji } from "../format/emoji.js";
import type { Pixels } from "./pixels.js";

export const EMOJI_FONTS = '"Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif';
/** Of a cell, and the most of the sheet, in pixels. */
const SIDE = 128;
const LONGEST_SHEET = 1024;
/** The font's size over the cell's side. The widest emoji are about 1.3 font sizes across. */
export const EMOJI_FILL = 0.74;
/** For a system without colour emoji. It shows on white and on black. */
const OUTLINE_COLOR = "#f0527a";

/** The system's emoji, one to a cell, repeated until the grid is full. */
export function drawEmoji(text: string, columns: number, rows: number): Pixels {
  const emoji = splitEmoji(text);
  const side = Math.min(SIDE, Math.floor(LONGEST_SHEET / Math.max(columns, rows)));
  const canvas = new OffscreenCanvas(columns * side, rows * side);
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  pen.font = `${EMOJI_FILL * side}px ${EMOJI_FONTS}`;
  pen.textAlign = "center";
  pen.fillStyle = OUTLINE_COLOR;
  for (let cell = 0; cell < columns * rows; cell++) {
    const glyph = emoji[cell % emoji.length];
    // Fonts differ in where an emoji sits on the baseline, so it is centred by its ink.
    const ink = pen.measureText(glyph);
    const drop = (ink.actualBoundingBoxAscent - ink.actualBoundingBoxDescent) / 2;
    pen.fillText(
      glyph,
      ((cell % columns) + 0.5) * side,
      (Math.floor(cell / columns) + 0.5) * side + drop,
      side,
    );
  }
  return pen.getImageData(0, 0, canvas.width, canvas.height);
}

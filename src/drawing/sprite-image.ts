import { describe } from "./describe.js";
import type { DrawStyle } from "../world/draw/batch.js";
import { gridOf, packSheet, type PackedSheet } from "./sheet.js";
import type { Pixels } from "../pictures/pixels.js";

type SheetLayout = Pick<DrawStyle, "texture" | "columns" | "rows" | "rectangles" | "pivot">;

function reportOutOfBounds({ texture, rectangles }: SheetLayout, image: Pixels): void {
  rectangles?.some(({ x, y, width, height }, index) => {
    if (x + width <= image.width && y + height <= image.height) return false;
    console.error(
      `Sparkdrift: Frame ${index} reaches (${x + width}, ${y + height}), but the texture ${describe(texture)} ` +
        `is ${image.width}×${image.height} pixels. What lies outside is drawn as transparent.`,
    );
    return true;
  });
}

/** Pixels, or a function that lays them out to suit a layer's grid. */
export type ImageContent = Pixels | ((columns: number, rows: number) => Pixels);

/** An image with its packed sheets, which outlive GL contexts and the layers that use them. */
export class SpriteImage {
  readonly #pixelsFor: (columns: number, rows: number) => Pixels;
  readonly #sheets = new Map<string, PackedSheet>();

  constructor(pixels: ImageContent) {
    this.#pixelsFor = typeof pixels === "function" ? pixels : () => pixels;
  }

  sheet(layout: SheetLayout, maxSize: number): PackedSheet {
    const { columns, rows, rectangles, pivot } = layout;
    const key = JSON.stringify([maxSize, columns, rows, rectangles && [rectangles, pivot]]);
    let sheet = this.#sheets.get(key);
    if (!sheet) {
      const image = this.#pixelsFor(columns, rows);
      reportOutOfBounds(layout, image);
      sheet = rectangles
        ? packSheet(...gridOf(image, rectangles, pivot), maxSize)
        : packSheet(image, columns, rows, maxSize);
      this.#sheets.set(key, sheet);
    }
    return sheet;
  }
}

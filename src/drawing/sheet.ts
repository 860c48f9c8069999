import type { Pixels } from "../pictures/pixels.js";

/**
 * A sprite sheet as one premultiplied texture, to be read with linear filtering and no mipmaps.
 *
 * Hardware mipmaps mix neighbouring frames, and WebGL 1 has them only for powers of two. So each frame gets
 * a tile with the frame on top and its own mip levels in a row below, and the shader picks the level.
 */
export interface PackedSheet extends Pixels {
  /** The uniform `sheetCell`: a frame's width and height, then a tile's, in texels. */
  readonly cell: [number, number, number, number];
  /** Of the uniform `sheetGrid`: columns, rows and the last level. */
  readonly grid: [number, number, number];
}

interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where a level lies in its tile. `sheetLevel` in the shader is the same formula. */
function levelRectangle(width: number, height: number, level: number): Rectangle {
  if (level === 0) return { x: 0, y: 0, width, height };
  return {
    x: width - (width >> (level - 1)) + level - 1,
    y: height,
    width: Math.max(width >> level, 1),
    height: Math.max(height >> level, 1),
  };
}

function moved(rectangle: Rectangle, x: number, y: number): Rectangle {
  return { ...rectangle, x: rectangle.x + x, y: rectangle.y + y };
}

function premultiplied({ width, height, data }: Pixels): Pixels {
  const result = new Uint8ClampedArray(data);
  for (let at = 0; at < result.length; at += 4) {
    const alpha = result[at + 3] / 255;
    result[at] *= alpha;
    result[at + 1] *= alpha;
    result[at + 2] *= alpha;
  }
  return { width, height, data: result };
}

/** Fills each texel of `to` with the mean of the part of `from` that it covers. */
function reduce(source: Pixels, from: Rectangle, target: Pixels, to: Rectangle): void {
  const [stepX, stepY] = [from.width / to.width, from.height / to.height];
  const [input, output] = [source.data, target.data];
  for (let y = 0; y < to.height; y++) {
    const top = y * stepY;
    const bottom = Math.min(top + stepY, from.height);
    for (let x = 0; x < to.width; x++) {
      const left = x * stepX;
      const right = Math.min(left + stepX, from.width);
      let r = 0;
      let g = 0;
      let b = 0;
      let a = 0;
      for (let v = Math.floor(top); v < bottom; v++) {
        const rowWeight = (Math.min(v + 1, bottom) - Math.max(v, top)) / (stepX * stepY);
        for (let u = Math.floor(left); u < right; u++) {
          const weight = rowWeight * (Math.min(u + 1, right) - Math.max(u, left));
          const at = ((from.y + v) * source.width + from.x + u) * 4;
          r += weight * input[at];
          g += weight * input[at + 1];
          b += weight * input[at + 2];
          a += weight * input[at + 3];
        }
      }
      const at = ((to.y + y) * target.width + to.x + x) * 4;
      output[at] = Math.round(r);
      output[at + 1] = Math.round(g);
      output[at + 2] = Math.round(b);
      output[at + 3] = Math.round(a);
    }
  }
}

function lastLevel(width: number, height: number): number {
  return 31 - Math.clz32(Math.max(width, height));
}

function tileSize(width: number, height: number): [number, number] {
  return [width + lastLevel(width, height), height + Math.max(height >> 1, 1)];
}

/** Packs an image that is not premultiplied. Frames are halved until the result fits `maxSize` texels. */
export function packSheet(image: Pixels, columns: number, rows: number, maxSize: number): PackedSheet {
  const frame = {
    x: 0,
    y: 0,
    width: Math.max(Math.floor(image.width / columns), 1),
    height: Math.max(Math.floor(image.height / rows), 1),
  };
  let { width, height } = frame;
  let tile = tileSize(width, height);
  while (Math.max(tile[0] * columns, tile[1] * rows) > maxSize && width * height > 1) {
    [width, height] = [Math.max(width >> 1, 1), Math.max(height >> 1, 1)];
    tile = tileSize(width, height);
  }
  const sheet: PackedSheet = {
    width: tile[0] * columns,
    height: tile[1] * rows,
    data: new Uint8Array(tile[0] * columns * tile[1] * rows * 4),
    cell: [width, height, ...tile],
    grid: [columns, rows, lastLevel(width, height)],
  };

  const original = premultiplied(image);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      let from = moved(
        frame,
        Math.min(Math.round((column * image.width) / columns), image.width - frame.width),
        Math.min(Math.round((row * image.height) / rows), image.height - frame.height),
      );
      for (let level = 0; level <= sheet.grid[2]; level++) {
        const to = moved(levelRectangle(width, height, level), column * tile[0], row * tile[1]);
        reduce(level === 0 ? original : sheet, from, sheet, to);
        from = to;
      }
    }
  }
  return sheet;
}

/** A rectangle of an image. What lies outside the image is transparent. */
interface Cutout extends Rectangle {
  image: Pixels;
}

function largest(frames: readonly Rectangle[]): [width: number, height: number] {
  return [Math.max(...frames.map(({ width }) => width)), Math.max(...frames.map(({ height }) => height))];
}

/**
 * Copies frames of any size into a grid of equal cells, as large as the largest, for as long as there are cells.
 * `margins` gives the room to leave at a frame's left and top, of all that its cell has to spare.
 */
export function fillCells(
  frames: readonly Cutout[],
  columns: number,
  rows: number,
  margins: (across: number, down: number) => [left: number, top: number],
): Pixels {
  const [cellWidth, cellHeight] = largest(frames);
  const [width, height] = [columns * cellWidth, rows * cellHeight];
  const data = new Uint8Array(width * height * 4);
  frames.slice(0, columns * rows).forEach(({ image, ...frame }, index) => {
    const [left, top] = margins(cellWidth - frame.width, cellHeight - frame.height);
    const corner =
      (Math.floor(index / columns) * cellHeight + top) * width + (index % columns) * cellWidth + left;
    const kept = Math.max(Math.min(frame.width, image.width - frame.x), 0);
    for (let y = 0; y < frame.height; y++) {
      const from = ((frame.y + y) * image.width + frame.x) * 4;
      data.set(image.data.subarray(from, from + kept * 4), (corner + y * width) * 4);
    }
  });
  return { width, height, data };
}

/** An atlas's frames in a grid that is about square. Each lies so that its pivot is on the cell's. */
export function gridOf(
  image: Pixels,
  frames: readonly Rectangle[],
  pivot: { readonly x: number; readonly y: number },
): [image: Pixels, columns: number, rows: number] {
  const [cellWidth, cellHeight] = largest(frames);
  const columns = Math.min(Math.ceil(Math.sqrt((frames.length * cellHeight) / cellWidth)), frames.length);
  const rows = Math.ceil(frames.length / columns);
  const inset = (room: number, fraction: number): number =>
    Math.round(room * Math.min(Math.max(fraction, 0), 1));
  const cutouts = frames.map((frame) => ({ ...frame, image }));
  const grid = fillCells(cutouts, columns, rows, (across, down) => [
    inset(across, 0.5 + pivot.x),
    inset(down, 0.5 - pivot.y),
  ]);
  return [grid, columns, rows];
}

import createREGL, { type Regl, type Texture2D } from "regl";
import { expect, onTestFinished } from "vitest";
import { createRenderer } from "../../src/regl/renderer.js";
import { plainFrame, type DrawFrame } from "../../src/drawing/frame.js";
import { slicesOf } from "../../src/drawing/slices.js";
import { TextureLibrary } from "../../src/drawing/textures.js";
import { Painter } from "../../src/regl/painter.js";
import { readEffect } from "../../src/format/read.js";
import { styleOf } from "../../src/world/draw/style.js";
import type { DrawBatch } from "../../src/world/draw/batch.js";

export type Rgba = [number, number, number, number];

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const MODES = ["billboard", "point"] as const;

type Attributes = { [Name in keyof DrawBatch["attributes"]]?: number | number[] | Float32Array };
export type Batch = { -readonly [Key in keyof DrawBatch]: DrawBatch[Key] };

/** White squares of size 8 at the origin, but for what is given. A list becomes a column and sets the count. */
export function batch(
  values: Attributes = {},
  { sizeCurve = null, colorCurve = null, count = undefined, ...style } = {},
): Batch {
  const defaults = {
    x: 0,
    y: 0,
    z: 0,
    age: 0,
    life: 1,
    size: 8,
    rotation: 0,
    frame: 0,
    r: 1,
    g: 1,
    b: 1,
    a: 1,
    ux: 0,
    uy: 0,
    uz: 0,
  };
  const given = Object.entries(values).map(([name, v]) => [
    name,
    Array.isArray(v) ? Float32Array.from(v) : v,
  ]);
  return {
    count: count ?? Object.values(values).find(Array.isArray)?.length ?? 1,
    attributes: { ...defaults, ...Object.fromEntries(given) },
    visible: true,
    vertices: null,
    sizeCurve,
    colorCurve,
    style: { ...styleOf(readEffect({ sprite: { texture: "square" } }).layers[0], 3), ...style },
  };
}

/** A copy of a drawing buffer, addressed in pixels from its centre with y up. */
export class Screenshot {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;

  /** Of a WebGL context, or of pixels whose rows run from the bottom. */
  constructor(gl: WebGLRenderingContext | Pick<Screenshot, "width" | "height" | "data">) {
    if ("data" in gl) {
      ({ width: this.width, height: this.height, data: this.data } = gl);
      return;
    }
    this.width = gl.drawingBufferWidth;
    this.height = gl.drawingBufferHeight;
    this.data = new Uint8Array(this.width * this.height * 4);
    gl.readPixels(0, 0, this.width, this.height, gl.RGBA, gl.UNSIGNED_BYTE, this.data);
  }

  /** The pixel whose centre is at (x + 0.5, y + 0.5). */
  at(x: number, y: number) {
    const start = ((y + this.height / 2) * this.width + x + this.width / 2) * 4;
    return [...this.data.subarray(start, start + 4)] as Rgba;
  }

  /** A channel's total, in full pixels, with its centroid and the extent of the pixels above a half. */
  measure(channel = 0) {
    let [sum, sumX, sumY] = [0, 0, 0];
    const [columns, rows] = [new Set<number>(), new Set<number>()];
    for (let index = 0; index < this.width * this.height; index++) {
      const value = this.data[index * 4 + channel] / 255;
      const x = (index % this.width) + 0.5 - this.width / 2;
      const y = Math.floor(index / this.width) + 0.5 - this.height / 2;
      sum += value;
      sumX += value * x;
      sumY += value * y;
      if (value <= 0.5) continue;
      columns.add(x);
      rows.add(y);
    }
    return { sum, x: sumX / sum, y: sumY / sum, width: columns.size, height: rows.size };
  }
}

export function expectPixel(actual: number[], expected: number[]) {
  const close = expected.every((value, index) => Math.abs(actual[index] - value) <= 1);
  expect(close, `expected (${actual}) to be within 1 of (${expected})`).toBe(true);
}

export function openRegl(side: number, extensions = ["ANGLE_instanced_arrays"]): Regl {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const regl = createREGL({ canvas, extensions, attributes: { antialias: false } });
  const context = regl._gl.getExtension("WEBGL_lose_context");
  onTestFinished(() => context?.loseContext());
  return regl;
}

/** A renderer on a square canvas, with a unit to the pixel. */
export function openScene(side = 64) {
  const regl = openRegl(side);
  let batches: DrawBatch[] = [];
  const renderer = createRenderer(regl, { batches: () => batches });
  const projection = [2 / side, 0, 0, 0, 0, 2 / side, 0, 0, 0, 0, -0.01, 0, 0, 0, 0, 1];

  function draw(list: DrawBatch[], background: Rgba = [0, 0, 0, 1], view = IDENTITY) {
    batches = list;
    regl.clear({ color: background, depth: 1 });
    renderer.draw({ view, projection });
    expect(regl._gl.getError()).toBe(0);
    return new Screenshot(regl._gl);
  }

  return { regl, renderer, projection, draw };
}

/** A unit to the pixel on a canvas of 64, from z = 100 to z = −100. */
export const ORTHOGRAPHIC = [1 / 32, 0, 0, 0, 0, 1 / 32, 0, 0, 0, 0, -0.01, 0, 0, 0, 0, 1];

/** From z = 32 with a right angle of view, so also a unit to the pixel at z = 0. Near is 1 and far is 201. */
export const PERSPECTIVE = {
  view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -32, 1],
  projection: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.01, -1, 0, 0, -2.01, 0],
};

/** Looks down from +y, with −z up. */
export const FROM_ABOVE = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];

/** A painter on a canvas of 64 pixels, for any frame. It has the texture `quarters`: red, green; blue, white. */
export function openPainter(extensions: string[] = []) {
  const regl = openRegl(64, ["ANGLE_instanced_arrays", ...extensions]);
  const library = new TextureLibrary();
  const painter = new Painter(regl, library);
  library.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16));

  function paint(
    list: DrawBatch | readonly DrawBatch[],
    frame: Partial<DrawFrame<Texture2D>> = {},
    color: Rgba = [0, 0, 0, 1],
  ) {
    const batches = [list].flat();
    regl.clear({ color, depth: 1 });
    painter.begin(batches);
    painter.draw(slicesOf({}, batches), {
      ...plainFrame({ view: IDENTITY, projection: ORTHOGRAPHIC }),
      ...frame,
    });
    expect(regl._gl.getError()).toBe(0);
  }

  function draw(...given: Parameters<typeof paint>) {
    paint(...given);
    return new Screenshot(regl._gl);
  }

  return { regl, painter, textures: library.textures, paint, draw };
}

/** A white ribbon batch through pieces of points [x, y, z], from head to tail. */
export function ribbon(pieces: number[][][], width: number, style = {}, alpha = 1): Batch {
  const strip = pieces.flatMap((points) => {
    const pair = (at: number, side: number) => {
      const [x, y, z = 0] = points[at];
      return [-side, side].flatMap((each) => [
        x,
        y,
        z,
        width,
        1,
        1,
        1,
        alpha,
        at / (points.length - 1),
        each,
      ]);
    };
    return [pair(0, 0), ...points.map((_, at) => pair(at, 1)), pair(points.length - 1, 0)].flat();
  });
  const vertices = new Float32Array(strip.length + 40);
  vertices.set(strip, 20);
  return { ...batch({}, { mode: "ribbon", ...style }), vertices, count: strip.length / 10 };
}

/** An image of equal cells, each filled with a CSS colour, left to right from the top. */
export function cells(colors: string[], columns: number, width: number, height = width) {
  const canvas = document.createElement("canvas");
  canvas.width = columns * width;
  canvas.height = Math.ceil(colors.length / columns) * height;
  const context = canvas.getContext("2d")!;
  colors.forEach((color, index) => {
    context.fillStyle = color;
    context.fillRect((index % columns) * width, Math.floor(index / columns) * height, width, height);
  });
  return canvas;
}

export function nextEvent(target: EventTarget, name: string) {
  // The timeout lets the browser finish with the event: it allows a restore only then.
  return new Promise((resolve) => target.addEventListener(name, () => setTimeout(resolve), { once: true }));
}

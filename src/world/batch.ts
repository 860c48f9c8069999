/**
 * One value per particle, or one number that all of them share. A column is a view of the kernel's
 * memory and is usually longer than the batch's `count`.
 */
export type DrawAttribute = Float32Array | number;

/**
 * All that a renderer needs to draw one layer of an effect, however many emitters play it.
 *
 * With t = age / life, a particle's size is `size × sizeCurve(t)` and its colour is
 * `(r, g, b, a) × colorCurve(t)`: sRGB, not premultiplied.
 *
 * The same object comes back every frame while its layer plays. Its views, and whether an attribute is a
 * column or a number, may change with any call on the world. A curve's contents never change.
 */
export interface DrawBatch {
  readonly count: number;
  readonly attributes: {
    /** World coordinates. */
    readonly x: DrawAttribute;
    readonly y: DrawAttribute;
    readonly z: DrawAttribute;
    /** Seconds. Both are plain numbers when the batch has no curve. */
    readonly age: DrawAttribute;
    readonly life: DrawAttribute;
    /** Full width, in world units. */
    readonly size: DrawAttribute;
    /** Degrees, counter-clockwise. */
    readonly rotation: DrawAttribute;
    /** A cell of the sheet, counted left to right from the top. */
    readonly frame: DrawAttribute;
    readonly r: DrawAttribute;
    readonly g: DrawAttribute;
    readonly b: DrawAttribute;
    readonly a: DrawAttribute;
  };
  /** Evenly spaced samples from t = 0 to t = 1, two or more, to be interpolated. */
  readonly sizeCurve: Float32Array | null;
  /** Likewise, with r, g, b and a in each sample, all in 0..1. */
  readonly colorCurve: Float32Array | null;
  /** A built-in name, a registered name or a URL. */
  readonly texture: string;
  /** The grid of the sprite sheet. */
  readonly columns: number;
  readonly rows: number;
  readonly mode: "billboard" | "point";
  readonly blend: "alpha" | "additive" | "multiply" | "screen" | "opaque";
}

/** What a renderer draws. A `World` is one. */
export interface BatchSource {
  /** The layers now playing, in drawing order; some may be empty. The list is reused by the next call. */
  batches(): readonly DrawBatch[];
}

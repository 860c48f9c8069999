import type { Blend, FrameRectangle } from "../../format/generated/public.js";
import type { PixelProgram } from "../../format/material/program.js";

/**
 * One value per particle, or one number that all of them share. A column is a view of the kernel's
 * memory and is usually longer than the batch's `count`.
 */
export type DrawAttribute = Float32Array | number;

export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

export type DrawMode = "billboard" | "stretched" | "flat" | "point" | "mesh" | "ribbon";

/** Triangles, three vertices each, with no index. */
export interface DrawMesh {
  /** Eight numbers a vertex: x, y, z, the texture's u, then the normal's x, y, z, and v (from the bottom). */
  readonly vertices: Float32Array;
  /** Whether the model has its own u and v. One that has not shows no texture. */
  readonly isTextured: boolean;
  /** Whether it is an open surface, which is seen from both sides and, if blended, shows a built-in shape's profile along v. */
  readonly isOpen?: boolean;
}

/** How a layer looks, with the format's defaults filled in. It never changes, so it can key a cache. */
export interface DrawStyle {
  readonly mode: DrawMode;
  readonly blend: Blend;
  /**
   * What `ux`, `uy` and `uz` are.
   * - `none`: nothing. A billboard faces the camera.
   * - `up`: a billboard's up, about which it turns to the camera.
   * - `velocity`: a stretched particle's. The top of its image leads, and its length is
   *   height + `stretch` × speed, about its position.
   * - `heading`: where the top of a flat particle's image points. Its width lies level, along heading × `level`.
   * - `normal`: a flat particle's. Before `rotation`, the top of its image is as near to +y as can be, or
   *   to −z if it lies level.
   * - `turn`: what a mesh turns about by `rotation`.
   * - `scaledTurn`: the same, and its length is the mesh's size along its y. `frame` is then its size along its z.
   * - `blade`: nothing. The ribbon's `vertices` lie on its edges.
   *
   * They need not have length 1, and may be 0.
   */
  readonly axis: "none" | "up" | "velocity" | "heading" | "normal" | "turn" | "scaledTurn" | "blade";
  /** The axis that is up for a `heading`: y, or z in an effect with two dimensions. */
  readonly level: "y" | "z";
  /** A built-in name, a registered name or a URL. */
  readonly texture: string;
  /** The grid of the sprite sheet. */
  readonly columns: number;
  readonly rows: number;
  /** The frames' rectangles in the texture, where there is no grid. */
  readonly rectangles: readonly FrameRectangle[] | null;
  readonly frameCount: number;
  /** With it, `frame` has a fraction: the share of the next frame, which is frame 0 after the last. */
  readonly blendFrames: boolean;
  readonly pivot: { readonly x: number; readonly y: number };
  readonly filter: "linear" | "nearest";
  readonly mesh: DrawMesh | null;
  /** The layer's `onPixel`, with the keys that lower to it. */
  readonly pixelProgram: PixelProgram | null;
  /** For a mesh, the name of a host's own material. */
  readonly material?: string;
  // As the keys of an effect's `render`.
  readonly order: number;
  readonly aspect: number;
  readonly stretch: number;
  readonly brightness: number;
  readonly softness: number;
  readonly lit: boolean;
  readonly fog: boolean;
  readonly distortion: number;
}

/**
 * All that a renderer needs to draw one layer of an effect, or its trails or links, however many emitters play it.
 *
 * With t = age / life, a particle's size is `size × sizeCurve(t)` and its colour is
 * `(r, g, b, a) × colorCurve(t)`: sRGB, not premultiplied.
 *
 * The same object comes back every frame while its layer plays. Its views, and whether an attribute is a
 * column or a number, may change with any call on the world. A curve's contents never change.
 */
export interface DrawBatch {
  /** Particles, or a ribbon's vertices, of the emitters that are in the view which `batches` was given. */
  readonly count: number;
  /** False if there are none. Its columns are then not to be drawn. */
  readonly visible: boolean;
  /** False if no `size` is negative, which spares a mesh the vertices of its mirror image. True by default. */
  readonly mayMirror?: boolean;
  /** Whether `life` multiplies the style's `softness`. A world then puts its emitters' scales there. False by default. */
  readonly scalesSoftness?: boolean;
  readonly style: DrawStyle;
  /** At most 15 are columns, or 14 for a mesh. All are numbers for a ribbon. */
  readonly attributes: {
    /** World coordinates. */
    readonly x: DrawAttribute;
    readonly y: DrawAttribute;
    readonly z: DrawAttribute;
    /** Only their ratio counts. Both are plain numbers when the batch has no curve, but see `scalesSoftness`. */
    readonly age: DrawAttribute;
    readonly life: DrawAttribute;
    /** Full width, in world units. A negative one mirrors the particle in its own x, before `rotation`. */
    readonly size: DrawAttribute;
    /** Degrees, counter-clockwise. */
    readonly rotation: DrawAttribute;
    /** A cell of the sheet, counted left to right from the top. */
    readonly frame: DrawAttribute;
    /** Above 1, these three act as `brightness` does. */
    readonly r: DrawAttribute;
    readonly g: DrawAttribute;
    readonly b: DrawAttribute;
    readonly a: DrawAttribute;
    /** A vector in world axes; see `DrawStyle.axis`. */
    readonly ux: DrawAttribute;
    readonly uy: DrawAttribute;
    readonly uz: DrawAttribute;
  };
  /**
   * For a ribbon, one triangle strip through all its pieces. A vertex is ten numbers: x, y, z and the full width;
   * r, g, b and a, with curves applied; the share of the length from head to tail; and its side, −1 or 1.
   * With `softness`, the side is multiplied by the emitter's scale.
   *
   * Each point has two vertices, one for each side. A piece begins and ends with a copy of its end point whose
   * side is 0, which must stay where it is, so that the triangles between pieces have no area. The points before
   * and after a vertex are thus always two vertices away: vertex i of `count` is at index i + 2, and the view has
   * two more at each end.
   *
   * A blade's vertices lie on its two edges, and its copies are of its first and last vertex. The two widths of a pair
   * add up to the full width, in proportion to the lengths of the edges there. A blade that turns about a point within
   * its width is two pieces, one on each side of a seam through that point. A vertex on the seam has a negative width.
   */
  readonly vertices: Float32Array | null;
  /**
   * With a `pixelProgram`, its `code.stride` numbers for each particle or ribbon vertex: the r, g, b and a that multiply
   * its result, the particle's own colour, and then the rest of what it reads. Such a batch has no curves.
   */
  readonly pixelInputs?: Float32Array;
  /** Evenly spaced samples from t = 0 to t = 1, two or more, to be interpolated. */
  readonly sizeCurve: Float32Array | null;
  /** Likewise, with r, g, b and a in each sample, all in 0..1. */
  readonly colorCurve: Float32Array | null;
  /** A renderer that draws the batch with an image gives its frames' height over their width, for bounds and culling. */
  readonly setFrameAspect?: (aspect: number) => void;
  /** @internal For a size of 1, how far from its position a particle is drawn, given the last such aspect. */
  readonly radius?: () => number;
}

/** Two 4×4 matrices in column-major order, as gl-matrix and three's `Matrix4.elements` have them. */
export interface DrawView {
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
  /** How many lights the renderer can use, up to the eight that it gets by default. */
  lightCount?: number;
  /** @internal Tells the world where its emitters and the host's transparent objects are in a scene graph. */
  arrange?(order: SceneOrder): void;
}

/** @internal */
export interface Placeable {
  /** Of its row in the kernel, or 0. */
  readonly address: number;
}

/** @internal Lower bands are drawn first, and no slice has emitters of two groups. Each group is a run of bands. */
export interface SceneOrder {
  place(emitter: Placeable, band: number, group: number): void;
  hide(emitter: Placeable): void;
  /** For the emitters that are not placed. A group of -1 hides them. */
  placeOthers(band: number, group: number): void;
  /** `sphere` is x, y, z and a radius. It is sorted by its centre, and nothing that overlaps it is merged across it. */
  addObstacle(sphere: Float32Array, band: number): void;
}

/** One draw call: a range of a batch's particles, or of its ribbon's vertices. */
export interface DrawSlice {
  readonly batch: DrawBatch;
  readonly first: number;
  readonly count: number;
  /** The point by which to sort it among other transparent things. */
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** @internal As `SceneOrder` has it. */
  readonly group: number;
  /** @internal Whether one of the host's transparent objects is drawn between the slice before and this one. */
  readonly followsObstacle?: boolean;
}

/**
 * The lights of particles that add most to the view, the brightest first. At a distance d, one gives
 * colour × (1 − d / radius)² to a surface that faces it.
 */
export interface DrawLights {
  readonly count: number;
  /** x, y, z and radius of each, with room for eight. The rest are 0. */
  readonly places: Float32Array;
  /** r, g and b of each, times its intensity. The rest are 0. */
  readonly colors: Float32Array;
}

/** What a renderer draws. A `World` is one. */
export interface BatchSource {
  /**
   * The layers now playing, by their `order`; some may be empty. With a view, each has only the emitters that are in
   * it, and those that ask are sorted by depth. The list is reused by the next call.
   */
  batches(view?: DrawView): readonly DrawBatch[];
  /** The draw calls for the last `batches`, in order. Without it, each batch is drawn whole. All of it is reused. */
  readonly slices?: readonly DrawSlice[];
  /** As of the last `batches`. The object is reused. */
  readonly lights?: DrawLights;
}

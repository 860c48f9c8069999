import { Buffer, Chain } from "./containers";
import { Amount, Pool } from "./step";
import { Program } from "./vm";

export const MOST_LIGHTS: i32 = 8;
/** Numbers in a vertex of a ribbon, as `DrawBatch.vertices` has them. */
export const VERTEX_FLOATS: i32 = 10;
/** The most straight pieces that a smooth ribbon has between two particles. */
export const MOST_RIBBON_STEPS: i32 = 24;
/** Even pieces of a trail's curves. */
export const TRAIL_INTERVALS: i32 = 60;

/** The most links that begin at one particle, and that one layer has. */
export const MOST_LINKS_EACH: i32 = 128;
export const MOST_LINKS: i32 = 1 << 20;

/** The columns before a trail's ring. For the dead they hold x, y and z of the death, and the seconds since. */
export const END_SLOTS: i32 = 4;
/** How long a particle that lives for ever takes to fade, once its emitter is stopped. */
export const FADE_SECONDS: f32 = 1;
/** Seconds from the stop to the end of that fade, however long the mortal particles could yet live. */
export const LONGEST_FADE: f32 = 6;

export const UNSORTED: i32 = 0;
export const BY_DEPTH: i32 = 1;
export const NEWEST_FIRST: i32 = 2;

/** One for each world. Each matrix is four columns. */
@unmanaged
export class Viewer {
  view0: v128;
  view1: v128;
  view2: v128;
  view3: v128;
  projection0: v128;
  projection1: v128;
  projection2: v128;
  projection3: v128;
  /** What `present` gives: the addresses of its `Slice`s and `Light`s, and their numbers. */
  slices: usize;
  sliceCount: i32;
  lights: usize;
  lightCount: i32;
  /** Changes before each `present`. An emitter's `band` and `group` count only if its `placedAt` is this. */
  stamp: i32;
  /** Of the other emitters. */
  band: i32;
  group: i32;
  /** Whether any emitter is placed. */
  hasPlacements: bool;
  /** False when the matrices are not this frame's. */
  isLooking: bool;
}

/** The group of an emitter that a view leaves out. */
export const HIDDEN: i32 = -1;

// Two things of the same blend class look the same in either order, but for the first.
export const BLENDS_IN_ORDER: i32 = 0;
export const BLENDS_BY_ADDING: i32 = 1;
export const BLENDS_BY_DEPTH: i32 = 2;
export const BLENDS_BY_GLOWING: i32 = 3;

/** What is drawn with one style: a pool's particles, its ribbons, its trails or its links. */
@unmanaged
export class Batch {
  /** Its system's next, in the order of the effect's layers. */
  next: Batch;
  pool: Pool;
  /** None for particles. */
  strips: Strips;
  /** None but for the lines between them. */
  links: Links;
  /** A key that sorts as `render.order` does, with solid meshes first. */
  pass: u32;
  blendClass: i32;
  /** Nothing is drawn further from a position than this times its size or width. */
  reach: f32;
  /** Whether it may cast a shadow into the view from outside, so that it is never culled. */
  castsShadow: bool;
  // As of the last `present`.
  /** Among the batches that are playing. */
  index: i32;
  /** The emitters of which something is in view, and their particles. */
  pieceCount: i32;
  particles: i32;
  /** Its particles or vertices to draw. */
  count: i32;
  /** The ends of its list of slices, and the first of the latest group. */
  firstSlice: Slice;
  lastSlice: Slice;
  groupSlice: Slice;
}

/** One draw call: a range of a batch. */
@unmanaged
export class Slice {
  /** Where it sorts among a host's objects. */
  position: v128;
  /** None where it stands for one of those. */
  batch: Batch;
  first: i32;
  count: i32;
  group: i32;
  /** Its neighbours among its batch's slices. */
  previous: Slice;
  next: Slice;
  /** The addresses of the ends of its list of pieces. */
  firstPiece: usize;
  lastPiece: usize;
}

/** A particle that could be one of the world's lights. */
@unmanaged
export class Light {
  /** Its radius is in w. */
  position: v128;
  r: f32;
  g: f32;
  b: f32;
  /** What it adds to the view. */
  claim: f32;
  /** The same from frame to frame for an emitter's first light in a layer, for its second, and so on. */
  id: i32;
  padding1: i32;
  padding2: i32;
  padding3: i32;
}

/** The attributes of a `DrawBatch`, which are the first of `Shown`. */
export const BATCH_ATTRIBUTES: i32 = 15;

/** What a layer's view gives for drawing, in the slots after the state's. Here each is the address of a column. */
@unmanaged
export class Shown {
  x: usize;
  y: usize;
  z: usize;
  age: usize;
  life: usize;
  size: usize;
  rotation: usize;
  frame: usize;
  r: usize;
  g: usize;
  b: usize;
  a: usize;
  ux: usize;
  uy: usize;
  uz: usize;
  // For ribbons and trails, with curves applied.
  stripAge: usize;
  stripWidth: usize;
  stripAlpha: usize;
  ribbonR: usize;
  ribbonG: usize;
  ribbonB: usize;
  /** The unit vector that a blade spans. */
  bladeX: usize;
  bladeY: usize;
  bladeZ: usize;
  trailR: usize;
  trailG: usize;
  trailB: usize;
  /** A ribbon joins only particles that agree in it. */
  strip: usize;
  /** The emitter, for trails that are sorted. */
  owner: usize;
  lightR: usize;
  lightG: usize;
  lightB: usize;
  lightRadius: usize;
  // A link has the mean of its two ends' widths and colours, and the lesser of their alphas.
  linkWidth: usize;
  linkR: usize;
  linkG: usize;
  linkB: usize;
  linkAlpha: usize;
  pointerAlpha: usize;
}

/** What a layer's view gives for `BOUNDING`. Here each is the address of a column. */
@unmanaged
export class Extent {
  x: usize;
  y: usize;
  z: usize;
  /** A stretched particle's velocity. */
  ux: usize;
  uy: usize;
  uz: usize;
  size: usize;
  age: usize;
  lifeLeft: usize;
}

/** One particle's step, as its trail has it. */
@unmanaged
export class Chord {
  x0: f32;
  y0: f32;
  z0: f32;
  x1: f32;
  y1: f32;
  z1: f32;
  startAge: f32;
  age: f32;
  /** As `sweep` leaves it. */
  life: f32;
  rate: f32;
}

/** How a pool is drawn. */
@unmanaged
export class Drawable {
  /** An address is 0 where the value is constant, and then `constants` has it. */
  shown: Shown;
  constants: usize;
  /** The batch: an address or 0 for each attribute, and the lanes that those columns have. */
  views: usize;
  lanes: i32;
  /** The particles that `shown` holds. */
  count: i32;
  /** Changes with `views`, `lanes` and `constants`. */
  version: i32;
  /** The batch's columns, where several ranges must be joined or sorted. */
  packed: Buffer;
  /** For a material: how many columns follow those of `shown`, and the same interleaved, for each particle or ribbon vertex. */
  pixelStride: i32;
  pixelInputs: Buffer;
  /** A particle reaches no further than `radius` times its size, and `stretch` times its velocity. */
  radius: f32;
  stretch: f32;
  sort: i32;
  /** The most lights for each emitter. */
  lightCount: i32;
  trail: Strips;
  ribbon: Strips;
  links: Links;
  /** Whether its particles are a batch. */
  hasColumns: bool;
  /** Whether a size may be negative. */
  mayMirror: bool;
  /** Whether it is a mesh whose axis' length is its height, and whose frame is its depth. */
  isScaled: bool;
}

/** The lines between a layer's particles. */
@unmanaged
export class Links {
  distance: Amount;
  pointerDistance: Amount;
  /** Their batch. Only its `constants`, `views`, `lanes`, `version` and `packed` are used. */
  drawable: Drawable;
}

/** The vertices of a layer's ribbons, or of its trails. */
@unmanaged
export class Strips {
  vertices: Buffer;
  /** The most that one particle can need. */
  verticesEach: i32;
  /** A trail's factors from head to tail: r, g, b, a, then width and three spare numbers. */
  curve: usize;
  /** Each is where a colour param is in an emitter, padded to 16 bytes, and a vector of its weights for each knot. */
  params: usize;
  paramCount: i32;
  duration: f32;
  /** A trail remembers a position at each whole age · rate, and keeps the last `points` of them. */
  rate: f32;
  points: i32;
  /** The slot of the first: x, y and z of each. */
  history: i32;
  /** Gives the width and colour of a dead particle's trail. */
  look: Program;
  /** The emitters' lists of such trails, and how many those hold. */
  drains: Chain;
  draining: i32;
  isOpaque: bool;
  /** Whether a vertex's side is multiplied by its emitter's scale, for `softness`. */
  isSoft: bool;
  /** Whether a ribbon spans an axis rather than face the camera, and whether it is curved between particles. */
  isBlade: bool;
  isSmooth: bool;
}

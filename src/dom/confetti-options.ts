import type { ColorLike } from "../world/colors.js";

export interface TextShape {
  text: string;
  /** The size that the text is drawn at, as a multiple of 10 pixels. */
  scalar?: number;
  color?: string;
  fontFamily?: string;
}

export interface PathShape {
  /** As in an SVG path's `d`. */
  path: string;
  /** Takes it to about 10 pixels across, around the origin. By default it is fitted. */
  matrix?: ArrayLike<number>;
}

/** What canvas-confetti's own `shapeFromText` gives. */
export interface BitmapShape {
  bitmap: ImageBitmap;
  matrix: ArrayLike<number>;
}

export type ConfettiShape = "square" | "circle" | "star" | TextShape | PathShape | BitmapShape;

/** Those of canvas-confetti, with the same defaults. A tick is 1/60 s, and lengths are CSS pixels. */
export interface ConfettiOptions {
  /** 50 by default. */
  particleCount?: number;
  /** Degrees, counter-clockwise from the right. 90 by default. */
  angle?: number;
  /** The full angle of the fan, in degrees. 45 by default. */
  spread?: number;
  /** Pixels a tick, give or take a half. 45 by default. */
  startVelocity?: number;
  /** The share of that speed which is left after each tick. 0.9 by default. */
  decay?: number;
  /** At 1, the default, pieces sink 3 pixels a tick. */
  gravity?: number;
  /** Pixels a tick to the right. */
  drift?: number;
  /** Pieces do not tumble. */
  flat?: boolean;
  /** The life. 200 by default. */
  ticks?: number;
  /** An element's centre, or shares of the viewport from its top left. The middle by default. */
  origin?: Element | { x?: number; y?: number } | null;
  /** Any CSS colours, as the `origin` element or else the body sees them. */
  colors?: readonly ColorLike[];
  /** Squares and circles by default. */
  shapes?: readonly ConfettiShape[];
  /** In place of the default shapes: a list, or a string of them. */
  emoji?: string | readonly string[];
  /** Multiplies the size. */
  scalar?: number;
  /** 100 by default. */
  zIndex?: number;
  /** Nothing is shown to a visitor who prefers reduced motion, unless this is `false`. */
  disableForReducedMotion?: boolean;
}

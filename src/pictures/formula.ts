/** Alpha is straight. Without green and blue, it is grey. All are clamped to 0..1 afterwards. */
export type Texel = readonly [level: number, alpha: number, green?: number, blue?: number];

export interface Cell {
  /** Counted from 0, to seed a variation. */
  readonly index: number;
  /** The fraction of a loop at this frame, from 0 up to 1. */
  readonly phase: number;
  /** The width of a pixel, for smooth edges. */
  readonly pixel: number;
}

/** For one cell of a sheet, gives the function from a point to its texel. x and y run from −1 to 1, and y is up. */
export type ImageFormula = (cell: Cell) => (x: number, y: number) => Texel;

export const CLEAR: Texel = [1, 0];
export const TAU = 2 * Math.PI;

export function clamp(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** GLSL's smoothstep, where `from` may be above `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/** Several times quicker than `Math.hypot`. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The distance from (x, y) to the segment from a to b. */
export function distanceToSegment(
  x: number,
  y: number,
  ax: number,
  ay: number,
  bx: number,
  by: number,
): number {
  const dx = bx - ax;
  const dy = by - ay;
  const along = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy));
  return length(x - ax - along * dx, y - ay - along * dy);
}

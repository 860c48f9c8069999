// What the effects for a page share: formulas that fit a box of any size, in CSS pixels.

/** Lengths grow far more slowly than the box: 0.46 in a button, 0.82 on a phone, and 1 at 800 by 600. */
export const FIT = "pow(viewWidth * viewHeight / 480000, 0.21)";

/** The box's area over that of 800 by 600, in those lengths. Counts go by it. */
export const ROOM = "pow(viewWidth * viewHeight / 480000, 0.58)";

/** Assignments that blend the params `tint` and `tint2` by a share from 0 to 1. */
export function blendTints(share: string): string[] {
  return ["r", "g", "b"].map((it) => `${it} = mix(tint.${it}, tint2.${it}, ${share})`);
}

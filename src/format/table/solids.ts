// The shapes of colliders, collectors and regions.
import type { SolidOf } from "../generated/checked.js";
import { direction, extent, group, key, list, numbers, required, value, vector } from "../kinds.js";
import type { Refuse, Tagged } from "../kinds.js";
import { meshRule } from "../rules.js";
import { placement, triangles } from "./shapes.js";

function heightfieldRule({ heights }: SolidOf<"heightfield">, refuse: Refuse): void {
  const odd = heights.findIndex((row) => row.length !== heights[0].length);
  if (odd < 0) return;
  refuse(
    `heights[${odd}]`,
    `expected ${heights[0].length} heights, as in the first row, found ${heights[odd].length}`,
  );
}

/** The shapes that have an inside. */
export const solid: Tagged = {
  is: "tagged",
  name: "Solid",
  noun: "shape",
  variants: {
    plane: group(
      undefined,
      { normal: key(direction, "Points away from the solid side.", { y: 1 }), ...placement },
      { doc: "The half-space behind a plane." },
    ),
    sphere: group(
      undefined,
      { radius: key(value({ min: 0 }), { unit: "u", doc: "From the centre to the edge." }, 1), ...placement },
      { doc: "A ball." },
    ),
    box: group(
      undefined,
      {
        size: key(
          extent,
          { unit: "u", doc: "Full extents. In a 2D effect, z is ignored." },
          { x: 1, y: 1, z: 1 },
        ),
        ...placement,
      },
      { doc: "A box, which may be as thin as 0." },
    ),
    capsule: group(
      undefined,
      {
        from: key(vector, { unit: "u", doc: "One end." }, { y: -0.5 }),
        to: key(vector, { unit: "u", doc: "The other end." }, { y: 0.5 }),
        radius: key(value({ min: 0 }), { unit: "u", doc: "From the centre to the edge." }, 0.5),
        ...placement,
      },
      { doc: "The volume within `radius` of a line segment." },
    ),
    heightfield: group(
      undefined,
      {
        heights: required(list(numbers({}, 2), 1), {
          unit: "u",
          doc: "Rows from -z to +z, each from -x to +x. One row is enough in 2D.",
        }),
        size: key(extent, { unit: "u", doc: "Its full width in x and depth in z." }, { x: 1, z: 1 }),
        ...placement,
      },
      {
        doc: "The volume below a bilinear terrain. Beyond its edges, the edge heights continue.",
        rule: heightfieldRule,
      },
    ),
  },
};

export const obstacle: Tagged = {
  is: "tagged",
  name: "Obstacle",
  noun: "shape",
  variants: {
    ...solid.variants,
    mesh: group(
      undefined,
      { ...triangles, ...placement },
      { doc: "Two-sided triangles. A 2D effect collides with their cross-section at z = 0.", rule: meshRule },
    ),
  },
};

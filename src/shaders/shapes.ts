import { when } from "./glsl.js";

/** A built-in texture. It is a formula, so it is sharp at any size and the same in every cell of a sheet. */
export interface Shape {
  /** GLSL for the coverage, 0..1, at `offset` pixels from the centre of a particle `width` pixels across. */
  readonly coverage: string;
  /** The mean coverage over the particle's square. */
  readonly mean: number;
  /** GLSL for the mean coverage of the slice at t, from −1 to 1, given `rest` = 1 − t². */
  readonly slice: string;
  /** A round shape needs no rotation. */
  readonly round: boolean;
}

export const SHAPES = {
  // (1 − r²)³ is close to a Gaussian, and reaches 0 at the rim with no visible edge.
  soft: {
    coverage: `vec2 unit = 2.0 * offset / width;
  float falloff = max(1.0 - dot(unit, unit), 0.0);
  return falloff * falloff * falloff;`,
    mean: Math.PI / 16,
    slice: "16.0 / 35.0 * rest * rest * rest * sqrt(rest)",
    round: true,
  },
  // The distance to an ellipse's rim is about its implicit function over the length of that function's gradient.
  circle: {
    coverage: `vec2 unit = abs(offset) / width + 1e-6;
  float radius = length(unit);
  return clamp((0.5 - radius) / length(unit / (radius * width)) + 0.5, 0.0, 1.0);`,
    mean: Math.PI / 4,
    slice: "sqrt(rest)",
    round: true,
  },
  square: {
    coverage: "return boxCoverage(offset, width);",
    mean: 1,
    slice: "1.0",
    round: false,
  },
} as const satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

export function isShapeName(name: string): name is ShapeName {
  return Object.hasOwn(SHAPES, name);
}

/**
 * A few pixels sample a shape so coarsely that it flickers as it moves. So a narrow one becomes a uniform box of
 * equal total coverage, which keeps its profile along its length if it is long. `box` is the coverage of that box.
 */
export function shapeGlsl(
  { coverage, mean, slice }: Shape,
  oblong: boolean,
  box = "boxCoverage(offset, width)",
): string {
  const lengthwise = `float t = 2.0 * (width.x > width.y ? offset.x / width.x : offset.y / width.y);
  float rest = max(1.0 - t * t, 0.0);
  even = mix(even, ${slice}, smoothstep(2.0, 4.0, max(width.x, width.y)));`;
  return `
float shapeCoverage(vec2 offset, vec2 width) {
  ${coverage}
}

vec4 sprite(vec2 offset, vec2 width, vec2 uv) {
  float even = ${mean.toFixed(6)};
  ${when(oblong, lengthwise)}
  float box = even * ${box};
  return vec4(mix(box, shapeCoverage(offset, width), smoothstep(2.0, 4.0, min(width.x, width.y))));
}`;
}

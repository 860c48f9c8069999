/** A built-in texture. It is a formula, so it is sharp at any size and the same in every cell of a sheet. */
export interface Shape {
  /** GLSL for the coverage, 0..1, at `offset` pixels from the centre of a particle `width` pixels across. */
  readonly coverage: string;
  /** The mean coverage over the particle's square. */
  readonly mean: number;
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
    round: true,
  },
  circle: {
    coverage: "return clamp((0.5 - length(offset / width)) * min(width.x, width.y) + 0.5, 0.0, 1.0);",
    mean: Math.PI / 4,
    round: true,
  },
  square: {
    coverage: "return boxCoverage(offset, width);",
    mean: 1,
    round: false,
  },
} as const satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

export function isShapeName(name: string): name is ShapeName {
  return Object.hasOwn(SHAPES, name);
}

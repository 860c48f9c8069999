/** An attribute that is not a column. Its offset is in bytes. */
export interface VertexAttribute {
  readonly name: string;
  readonly size: number;
  readonly offset: number;
}

/** How the vertices of a geometry lie in their one buffer. */
export interface VertexLayout {
  readonly primitive: "points" | "triangle strip" | "triangles";
  /** Whether each particle is an instance, so that columns have a divisor of 1. */
  readonly instanced: boolean;
  /** In bytes. */
  readonly stride: number;
  readonly attributes: readonly VertexAttribute[];
}

/** The GLSL that covers a particle with triangles. */
export interface Geometry {
  readonly layout: VertexLayout;
  /** Whether the pixels to a unit vary over a particle. */
  readonly perPixel: boolean;
  /** Declarations for both shaders. */
  readonly varyings: string;
  /**
   * Statements that follow the reading of `place` (in the world), `extent` (width and height), `color` and `axis`.
   * They move `place` to the vertex and set `gl_Position`, `pixels` (the size on the screen, unless `perPixel`),
   * `isSeen`, and the picture's unit vectors `across` and `up`, or a mesh's `normal`. They may dim `color.a`.
   */
  readonly vertex: string;
  /**
   * Statements that set `offset` (pixels from the centre, along the picture's axes), `width` (the picture's size in
   * pixels, at least 1), `uv` (from the top left) and, if `perPixel`, `share` (how much a thin particle is dimmed).
   */
  readonly fragment: string;
}

export const UV_OF_OFFSET = "uv = 0.5 + vec2(1.0, -1.0) * offset / width;";

/** Counter-clockwise. The angle is reduced first, because a GPU's sine is poor far from 0. */
export const TURN = `float angle = radians(mod(particle_rotation, 360.0));
  vec2 turn = vec2(cos(angle), sin(angle));`;

/** The attribute `corner` of a quad, as a triangle strip. */
export const CORNERS = [-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5];

export const QUAD: VertexLayout = {
  primitive: "triangle strip",
  instanced: true,
  stride: 8,
  attributes: [{ name: "corner", size: 2, offset: 0 }],
};

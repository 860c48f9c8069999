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
  /** Whether the scale, in pixels per world unit, varies over a particle. */
  readonly perPixel: boolean;
  /** Declarations for both shaders. */
  readonly varyings: string;
  /**
   * Statements that follow the reading of `position` (in the world), `extent` (width and height), `color`, `axis`
   * and `mirror` (−1 for a particle that is mirrored in its x axis, or else 1). They move `position` to the vertex and
   * set `gl_Position`, `pixels` (the size on the screen, unless `perPixel`), `isVisible`, and the unmirrored quad's
   * unit vectors `across` and `up`, or a mesh's `normal`. They may dim `color.a`.
   */
  readonly vertex: string;
  /**
   * Statements that set `offset` (pixels from the centre, along the texture's axes), `width` (the texture's size in
   * pixels, at least 1), `uv` (from the top left) and, if `perPixel`, `thinFade` (how much a thin particle is dimmed).
   */
  readonly fragment: string;
}

export const UV_OF_OFFSET = "uv = 0.5 + vec2(1.0, -1.0) * offset / width;";

/** Sets `rotation` to the cosine and sine of the counter-clockwise angle. That is reduced first, because a GPU's sine is poor far from 0. */
export function rotationBy(degrees: string): string {
  return `float angle = radians(mod(${degrees}, 360.0));
  vec2 rotation = vec2(cos(angle), sin(angle));`;
}

/** The attribute `corner` of a quad, as a triangle strip. */
export const CORNERS = [-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5];

export const QUAD: VertexLayout = {
  primitive: "triangle strip",
  instanced: true,
  stride: 8,
  attributes: [{ name: "corner", size: 2, offset: 0 }],
};

/** GLSL by which a material changes the shaders, or a host's renderer fits them into its own pipeline. */
export interface Hooks {
  /** For GLSL ES 3.00: with multisampling, a pixel at a triangle's edge takes its colour from inside the triangle. */
  readonly centroid?: boolean;
  /** Declarations: uniforms, varyings and functions. */
  readonly vertexHead?: string;
  /** Statements that follow the reading of a particle. `Geometry.vertex` has the names that they may change. */
  readonly particle?: string;
  /** Statements that follow the setting of `gl_Position`. `position` is the vertex in the world, before a billboard, point or ribbon is widened. */
  readonly vertexEnd?: string;
  readonly fragmentHead?: string;
  /** Statements that declare `vec4 texel`, which is premultiplied, in place of the sprite and its functions. */
  readonly texel?: string;
  /** An expression for the fog factor, 0..1, at `vDepth` along the view. By default it is linear over `fogRange`. */
  readonly fog?: string;
  /** An expression for the scene's depth at the pixel, 0..1. By default it is read from the sampler `sceneDepth`. */
  readonly sceneDepth?: string;
  /** Statements that may change `float behind`, the distance along the view of the scene's `depth`, −1..1. */
  readonly behind?: string;
  /** Statements that apply `vec3 light`, in a lit layer. By default it multiplies `color.rgb`. */
  readonly light?: string;
  /**
   * Statements that change `vec4 color`, which is sRGB, premultiplied and lit, and may pass 1. Fog and the
   * blend follow. Use it for tone mapping, an output colour space or a tint.
   */
  readonly color?: string;
  /** Statements that follow the setting of `gl_FragColor`. */
  readonly fragmentEnd?: string;
}

/** Declarations and statements of `first` come before those of `second`. Where only one can hold, the second's does. */
export function composeHooks(first: Hooks, second: Hooks): Hooks {
  const joined = (["vertexHead", "particle", "vertexEnd", "fragmentHead", "color", "fragmentEnd"] as const)
    .filter((name) => first[name] && second[name])
    .map((name) => [name, `${first[name]}\n${second[name]}`]);
  return { ...first, ...second, ...Object.fromEntries(joined) } as Hooks;
}

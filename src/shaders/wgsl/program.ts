import { QUAD, type VertexLayout } from "../geometry/geometry.js";
import type { Hooks } from "../hooks.js";
import { programOf, type Program } from "../program.js";
import type { ShaderVariant } from "../variant.js";
import { parseGlsl } from "./parse.js";
import type { Shader } from "./tree.js";

/** A variant's shaders as typed trees. Its primitive is never points. */
export interface TypedProgram {
  readonly vertex: Shader;
  readonly fragment: Shader;
  readonly layout: VertexLayout;
}

/**
 * The square that a rasteriser makes of a point. Its coordinate runs downward. A smoothed one is a whole number of pixels
 * wide, so that snapping its corners to the sub-pixel grid does not stretch it.
 */
function widenPoint({ blend }: ShaderVariant): string {
  return `vec2 pointCorner = corner * ${blend === "opaque" ? "pointSize" : "ceil(pointSize)"};
  vPointCoord = 0.5 + vec2(1.0, -1.0) * pointCorner / pointSize;
  gl_Position.xy += 2.0 * gl_Position.w * pointCorner / viewport;`;
}

/**
 * As `programOf`, with a quad for each point, since WebGPU's points are one pixel wide. The uniform `maxPointSize` still
 * limits its side. The hooks see a quad that is already widened.
 */
export function quadProgramOf(variant: ShaderVariant, hooks: Hooks = {}): Program {
  if (variant.form !== "point") return programOf(variant, hooks);
  const { vertex, fragment } = programOf(variant, {
    ...hooks,
    vertexHead: `attribute vec2 corner;\nvarying vec2 vPointCoord;\nfloat pointSize;\n${hooks.vertexHead ?? ""}`,
    vertexEnd: `${widenPoint(variant)}\n${hooks.vertexEnd ?? ""}`,
    fragmentHead: `varying vec2 vPointCoord;\n${hooks.fragmentHead ?? ""}`,
  });
  return {
    vertex: vertex.replaceAll("gl_PointSize", "pointSize"),
    fragment: fragment.replaceAll("gl_PointCoord", "vPointCoord"),
    layout: QUAD,
  };
}

export function typedProgramOf(variant: ShaderVariant, hooks: Hooks = {}): TypedProgram {
  const { vertex, fragment, layout } = quadProgramOf(variant, hooks);
  return { vertex: parseGlsl(vertex), fragment: parseGlsl(fragment), layout };
}

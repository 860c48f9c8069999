import { fragmentShader } from "./fragment.js";
import { blade } from "./geometry/blade.js";
import { billboard, point } from "./geometry/facing.js";
import type { Geometry, VertexLayout } from "./geometry/geometry.js";
import { mesh } from "./geometry/mesh.js";
import { oblique } from "./geometry/oblique.js";
import { ribbon } from "./geometry/ribbon.js";
import type { Hooks } from "./hooks.js";
import type { ShaderVariant } from "./variant.js";
import { vertexShader } from "./vertex.js";

/** A variant's shaders, in GLSL ES 1.00 with no extension, so that WebGL 2 runs them too. */
export interface Program {
  readonly vertex: string;
  readonly fragment: string;
  readonly layout: VertexLayout;
}

function geometryOf(variant: ShaderVariant): Geometry {
  const { form } = variant;
  if (form === "billboard") return billboard(variant);
  if (form === "point") return point(variant);
  if (form === "mesh") return mesh(variant);
  if (form === "ribbon") return variant.isBlade ? blade(variant) : ribbon(variant);
  return oblique(form, variant);
}

export function layoutOf(variant: ShaderVariant): VertexLayout {
  return geometryOf(variant).layout;
}

/** The hooks must hold the variant's material, if it has one. */
export function assembleProgram(variant: ShaderVariant, hooks: Hooks): Program {
  const geometry = geometryOf(variant);
  return {
    vertex: vertexShader(variant, geometry, hooks),
    fragment: fragmentShader(variant, geometry, hooks),
    layout: geometry.layout,
  };
}

import { when } from "../glsl.js";
import type { ShaderVariant } from "../variant.js";
import { rotationBy, type Geometry } from "./geometry.js";

/** Added to the x of a unit normal, to mark the vertices of a mesh's mirrored copy. No attribute is free for a flag. */
export const MIRRORED_TAG = 4;

/** Reads the vertices that drawing/instance-vertices.ts gives. Each particle shows the mesh or its mirrored copy. */
export function mesh({ isScaled, isOpen, shape }: ShaderVariant): Geometry {
  const sides = isScaled
    ? `float height = length(axis);
  axis /= max(height, 1e-15);
  vec3 sides = vec3(extent.x, height * aspect, particle_frame);`
    : "vec3 sides = extent.xyx;";
  // With a very large length, a built-in shape gives only its cross-section.
  const profile = "width = vec2(1e3, 1e5);\n  offset = vec2((uv.y - 0.5) * width.x, 0.0);";
  return {
    layout: {
      primitive: "triangles",
      instanced: true,
      stride: 32,
      attributes: [
        { name: "meshPosition", size: 4, offset: 0 },
        { name: "meshNormal", size: 4, offset: 16 },
      ],
    },
    perPixel: false,
    varyings: "varying vec2 vUv;",
    // Rodrigues' formula: cos · I + sin · [k]× + (1 − cos) · k kᵀ.
    vertex: `${rotationBy("particle_rotation")}
  ${sides}
  float longest = max(max(sides.x, sides.y), max(sides.z, 1e-12));
  vec3 k = normalizeOr(axis, vec3(0.0, 0.0, 1.0));
  vec3 skew = rotation.y * k;
  vec3 outer = (1.0 - rotation.x) * k;
  mat3 model = mat3(rotation.x, skew.z, -skew.y, -skew.z, rotation.x, skew.x, skew.y, -skew.x, rotation.x) +
    mat3(k.x * outer, k.y * outer, k.z * outer);
  pixels = ${isOpen ? "vec2(3.0, 1.0) * longest" : isScaled ? "vec2(longest)" : "extent"} * length(pixelAxes.zw) / max(toClip(vec4(position, 1.0)).w, 1e-6);
  bool isCopy = meshNormal.x > ${MIRRORED_TAG / 2}.0;
  isVisible = isVisible && isCopy == (mirror < 0.0);
  vec3 modelNormal = meshNormal.xyz - vec3(isCopy ? ${MIRRORED_TAG}.0 : 0.0, 0.0, 0.0);
  position += model * (meshPosition.xyz * sides);
  normal = normalizeOr(model * (modelNormal * longest / max(sides, 1e-4 * longest)), k);
  vUv = vec2(meshPosition.w, 1.0 - meshNormal.w);
  gl_Position = toClip(vec4(position, 1.0));`,
    fragment: `uv = vUv;${when(isOpen && shape, `\n  ${profile}`)}`,
  };
}

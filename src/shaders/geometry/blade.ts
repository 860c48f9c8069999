import { when } from "../glsl.js";
import type { ShaderVariant } from "../variant.js";
import type { Geometry } from "./geometry.js";
import { RIBBON_LAYOUT } from "./ribbon.js";

/** A ribbon whose vertices lie on its edges already, as `DrawBatch.vertices` describes. */
export function blade({ blend }: ShaderVariant): Geometry {
  const { stride, attributes } = RIBBON_LAYOUT;
  const isBlended = blend !== "opaque";
  return {
    layout: {
      ...RIBBON_LAYOUT,
      attributes: [
        ...attributes,
        { name: "bladePrevious", size: 4, offset: stride },
        { name: "bladeNext", size: 4, offset: 3 * stride },
      ],
    },
    perPixel: true,
    // The offset from the middle in widths, the width in pixels, the v coordinate times the weight, and the weight.
    varyings: "varying vec4 vBlade;",
    vertex: `float side = sign(ribbonCoord.y);
  vec4 other = side < 0.0 ? bladeNext : bladePrevious;
  vec3 span = side < 0.0 ? other.xyz - position : position - other.xyz;
  vec4 edge = toClip(vec4(position, 1.0));
  float spanned = length(screenDelta(span, edge)) / max(edge.w * edge.w, 1e-12);
  float isSeam = extent.x < 0.0 ? 1.0 : 0.0;
  extent = vec2(max(abs(extent.x) + abs(other.w), 1e-12));
  // This strip's share of the blade's width.
  float part = clamp(length(span) / extent.x, 1e-6, 1.0);
  // A fan's quads are trapezoids, whose diagonals would show. Whatever varies along the ribbon is therefore multiplied
  // by its edge's weight and divided by it in each pixel, as a projective texture is.
  float weight = 1.0 - abs(other.w) / extent.x;
  across = normalizeOr(span, cameraRight);
  up = normalizeOr(ribbonBefore - ribbonAfter, vec3(0.0));
  // Half a pixel more, for the edge to fade in, but not past the hub of a fan, where triangles would fold over.
  float margin = ${isBlended ? "(1.0 - isSeam) * side * min(0.5 / max(spanned, 1.0), weight)" : "0.0"};
  position += span * margin;
  weight = max(weight + abs(margin) * (2.0 * weight - 1.0), 0.001);
  ${when(isBlended, "color.a *= 0.5 * weight;")}
  float fromMiddle = side * mix(0.5, part - 0.5, isSeam) + margin * part;
  vBlade = vec4(fromMiddle, spanned / part, ribbonCoord.x * weight, weight);
  gl_Position = toClip(vec4(position, 1.0));
  isVisible = true;`,
    // With a very large length, a built-in shape gives only its cross-section.
    fragment: `width = vec2(max(vBlade.y, 1.0), 1e4);
  offset = vec2(vBlade.x * width.x, 0.0);
  thinFade = 2.0 / max(vBlade.w, 0.001);
  uv = vec2(0.5 + vBlade.x, vBlade.z / max(vBlade.w, 0.001));`,
  };
}

import { when } from "../glsl.js";
import type { ShaderVariant } from "../variant.js";
import type { Geometry, VertexLayout } from "./geometry.js";

const STRIDE = 40;

export const RIBBON_LAYOUT: VertexLayout = {
  primitive: "triangle strip",
  instanced: false,
  stride: STRIDE,
  attributes: [
    { name: "ribbonBefore", size: 3, offset: 0 },
    { name: "ribbonPoint", size: 4, offset: 2 * STRIDE },
    { name: "ribbonColor", size: 4, offset: 2 * STRIDE + 16 },
    { name: "ribbonCoord", size: 2, offset: 2 * STRIDE + 32 },
    { name: "ribbonAfter", size: 3, offset: 4 * STRIDE },
  ],
};

/**
 * Reads `DrawBatch.vertices`. It is widened on the screen, in clip space, with no division by w: so a piece that
 * passes behind the camera is clipped like any triangle.
 */
export function ribbon({ blend }: ShaderVariant): Geometry {
  return {
    layout: RIBBON_LAYOUT,
    perPixel: true,
    // The offset and the width in pixels, both times w so that they are linear on the screen, then the v coordinate.
    varyings: "varying vec3 vRibbon;",
    vertex: `vec4 center = toClip(vec4(position, 1.0));
  // Some rasterisers drop a triangle that has a vertex exactly level with the eye.
  if (center.w == 0.0) center.w = -1e-4;
  vec2 arriving = screenDelta(position - ribbonBefore, center);
  vec2 leaving = screenDelta(ribbonAfter - position, center);
  float span = 0.5 * (length(arriving) + length(leaving));
  // Points within a hundredth of a pixel have no direction between them.
  float least = 0.01 * center.w * center.w;
  arriving = length(arriving) > least ? normalize(arriving) : vec2(0.0);
  leaving = length(leaving) > least ? normalize(leaving) : arriving;
  if (arriving == vec2(0.0)) arriving = leaving;

  // The cosine of half the bend. A mitre is 1 / cosine long up to a bend of 120°, and shortens beyond that.
  float cosine = 0.5 * length(arriving + leaving);
  vec2 along = cosine > 1e-3 ? 0.5 * (arriving + leaving) / cosine : arriving;
  float mitre = cosine > 0.5 ? 1.0 / cosine : 1.0 + 2.0 * cosine;
  mat2 axes = mat2(pixelAxes);
  float handedness = sign(axes[0].x * axes[1].y - axes[0].y * axes[1].x);
  vec2 right = handedness * vec2(-along.y, along.x);

  float pixel = max(center.w, 0.0);
  float full = max(extent.x, 0.0) * length(right * axes);
  float reach = 0.5 * (max(full, pixel)${when(blend !== "opaque", " + pixel")});
  // Inside a tight curve, the edge stops short of the centre of curvature: past it, triangles would fold over
  // in stripes. A bend of 60° and more is a corner, not a curve, and may reach as far as its arms do.
  float side = sign(ribbonCoord.y);
  float bend = side * dot(leaving - arriving, right) * pixel;
  float room = span * cosine * mix(4.0, 0.9, smoothstep(0.75, 0.87, cosine));
  if (bend > 0.0) reach = min(reach, max(room / bend, pixel));
  reach *= side;
  vRibbon = vec3(reach, full, ribbonCoord.x);
  gl_Position = center + vec4(2.0 * reach * mitre * right / viewport, 0.0, 0.0);

  right = right * axes;
  across = normalizeOr(right.x * cameraRight + right.y * cameraUp, cameraRight);
  up = cross(cameraBack, across);
  // Moving one vertex out of the clip volume would stretch the triangles that it shares with its neighbours.
  isVisible = true;`,
    // With a very large length, a built-in shape gives only its cross-section.
    fragment: `vec2 seen = vRibbon.xy * gl_FragCoord.w;
  offset = vec2(seen.x, 0.0);
  thinFade = clamp(seen.y, 0.0, 1.0);
  width = vec2(max(seen.y, 1.0), 1e4);
  uv = vec2(0.5 + offset.x / width.x, vRibbon.z);`,
  };
}

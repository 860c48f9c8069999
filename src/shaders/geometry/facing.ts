// Billboards and points lie parallel to the screen, so one scale holds for the whole of a particle.
import { when } from "../glsl.js";
import type { ShaderVariant } from "../variant.js";
import { QUAD, rotationBy, UV_OF_OFFSET, type Geometry } from "./geometry.js";

/** Leaves `center` in clip space, and in `steps` the screen offset of one pixel along each of the texture's axes. */
function measure({ rotates, pivot, blend }: ShaderVariant): string {
  return `${rotates ? rotationBy("particle_rotation + roll") : "vec2 rotation = vec2(1.0, 0.0);"}
  across = rotation.x * cameraRight + rotation.y * cameraUp;
  up = rotation.x * cameraUp - rotation.y * cameraRight;
  ${when(pivot, "position -= mirror * pivot.x * extent.x * across + pivot.y * extent.y * up;")}
  vec4 center = toClip(vec4(position, 1.0));
  // Up to two pixels wide, rotation is ignored: an axis-aligned box has the same total coverage at every position.
  ${when(rotates, "if (max(extent.x, extent.y) * length(pixelAxes.zw) <= 2.0 * center.w) rotation = vec2(1.0, 0.0);")}
  mat2 steps = mat2(pixelAxes) * mat2(rotation, -rotation.y, rotation.x);
  float area = steps[0].x * steps[1].y - steps[0].y * steps[1].x;
  vec2 scale = abs(area) / vec2(length(steps[1]), length(steps[0]));
  steps = mat2(steps[0] / scale.x, steps[1] / scale.y);
  pixels = extent * scale / center.w;
  isVisible = isVisible && center.w > 0.0 && area != 0.0;

  // Under a pixel wide, a particle fades instead of shrinking. Dimming by area would round it to nothing.
  ${when(blend !== "opaque", "color.a *= clamp(min(pixels.x, pixels.y), 0.0, 1.0);")}
  vWidth = pixels = max(pixels, 1.0);`;
}

export function billboard(variant: ShaderVariant): Geometry {
  return {
    layout: QUAD,
    perPixel: false,
    varyings: "varying vec2 vWidth, vOffset;",
    // Half a pixel on each side holds the smoothed edge. A rasteriser snaps a quad's corners to a sub-pixel
    // grid, which would make a tiny particle's width flicker unless it is a whole number of pixels.
    vertex: `${measure(variant)}
  vOffset = corner * ${variant.blend === "opaque" ? "pixels" : "ceil(pixels + 0.999)"};
  gl_Position = center + vec4(2.0 * center.w * (steps * vOffset) / viewport, 0.0, 0.0);`,
    fragment: `offset = vOffset;
  width = vWidth;
  ${UV_OF_OFFSET}`,
  };
}

export function point(variant: ShaderVariant): Geometry {
  return {
    layout: { primitive: "points", instanced: false, stride: 0, attributes: [] },
    perPixel: false,
    // `vAxes` takes gl_PointCoord, less a half, to pixels along the texture's axes.
    varyings: "varying vec2 vWidth;\nvarying vec4 vAxes;",
    vertex: `${measure(variant)}
  vec2 footprint = pixels${when(variant.blend !== "opaque", " + 1.0")};
  vec2 bounds = abs(steps[0]) * footprint.x + abs(steps[1]) * footprint.y;
  float side = max(bounds.x, bounds.y);
  vAxes = vec4(steps[1].yx, -steps[0].yx) * side * scale.x * scale.y / area;
  gl_PointSize = isVisible ? clamp(side, 1.0, maxPointSize) : 1.0;
  gl_Position = center;`,
    fragment: `vec2 pointCoord = gl_PointCoord - 0.5;
  offset = vec2(dot(vAxes.xy, pointCoord), dot(vAxes.zw, pointCoord));
  width = vWidth;
  ${UV_OF_OFFSET}`,
  };
}

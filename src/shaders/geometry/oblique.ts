// Quads that lie at any angle in the world, and so are seen in perspective.
import { when } from "../glsl.js";
import type { ShaderVariant } from "../variant.js";
import { QUAD, rotationBy, UV_OF_OFFSET, type Geometry } from "./geometry.js";

/** Each sets `across` and `up`. `DrawStyle.axis` gives their meanings. */
const AXES = {
  upright: `up = normalizeOr(axis, vec3(0.0, 1.0, 0.0));
  across = normalizeOr(cross(up, toEye(position)), normalize(cameraRight));`,
  // The height follows the velocity as it is seen, so a particle that flies at the camera is a dot, not an edge.
  stretched: `vec3 toCamera = toEye(position);
  float ahead = dot(toCamera, cameraBack);
  vec3 resting = normalize(cos(radians(roll)) * cameraUp - sin(radians(roll)) * cameraRight);
  up = normalizeOr(sign(ahead) * (axis * ahead - toCamera * dot(axis, cameraBack)), resting);
  across = cross(up, cameraBack);`,
  flat: `normal = normalizeOr(axis, level);
  across = normalizeOr(vec3(normal.z, 0.0, -normal.x), vec3(sign(normal.y), 0.0, 0.0));
  up = cross(normal, across);`,
  heading: `up = normalizeOr(axis, cross(level, vec3(1.0, 0.0, 0.0)));
  across = normalizeOr(cross(up, level), vec3(1.0, 0.0, 0.0));`,
};

const ROTATE_AXES = `${rotationBy("particle_rotation")}
  vec3 rotated = rotation.x * across + rotation.y * up;
  up = rotation.x * up - rotation.y * across;
  across = rotated;`;

/**
 * The quad is a homography from its own (u, v) to the screen. The rows of its inverse give the slopes of u and v
 * at any pixel, and with them the exact width of an edge, with no need of the derivatives that GLSL ES 1.00 lacks.
 */
export function oblique(form: keyof typeof AXES, { rotates, pivot, blend }: ShaderVariant): Geometry {
  return {
    layout: QUAD,
    perPixel: true,
    varyings: "varying vec2 vQuad;\nvarying vec4 vSlopes;",
    vertex: `${AXES[form]}
  ${when(rotates, ROTATE_AXES)}
  vec3 sideU = extent.x * across;
  vec3 sideV = extent.y * up${when(form === "stretched", " + stretch * axis")};
  ${when(pivot, "position -= mirror * pivot.x * sideU + pivot.y * sideV;")}
  vec3 toPixels = vec3(0.5 * viewport, 1.0);
  vec3 center = toClip(vec4(position, 1.0)).xyw * toPixels;
  vec3 alongU = toClip(vec4(sideU, 0.0)).xyw * toPixels;
  vec3 alongV = toClip(vec4(sideV, 0.0)).xyw * toPixels;
  vec3 rowW = cross(alongU, alongV);
  float volume = max(abs(dot(rowW, center)), 1e-12);
  vec4 slopes = vec4(cross(alongV, center).xy, cross(center, alongU).xy) / volume;
  vec4 bend = rowW.xyxy / volume;

  // The quad grows to hold a pixel's width and a smoothed edge, up to a limit for when it is seen edge on.
  float w = abs(center.z + corner.x * alongU.z + corner.y * alongV.z);
  vSlopes = slopes - corner.xxyy * bend;
  vec2 limit = max(4.0 * w / max(extent * length(pixelAxes.zw), 1e-12), 0.5);
  vec2 pixel = min(w * vec2(length(vSlopes.xy), length(vSlopes.zw)), limit);
  vQuad = corner * (max(pixel, 1.0)${when(blend !== "opaque", " + 1.25 * pixel")});
  vSlopes = slopes - vQuad.xxyy * bend;
  position += vQuad.x * sideU + vQuad.y * sideV;
  gl_Position = toClip(vec4(position, 1.0));`,
    fragment: `width = gl_FragCoord.w / max(vec2(length(vSlopes.xy), length(vSlopes.zw)), 1e-18);
  offset = vQuad * width;
  thinFade = clamp(min(width.x, width.y), 0.0, 1.0);
  width = max(width, 1.0);
  ${UV_OF_OFFSET}`,
  };
}

// Reads sheets with repeats. A frame has neighbours in its texture, so the shader filters across the seam itself.
import { when } from "../glsl.js";
import { shapeGlsl, SHAPES } from "../shapes.js";
import { levelGlsl, sheetSelectionGlsl } from "../sheet.js";
import { showsShape, type ShaderVariant } from "../variant.js";

/** `repeats` is 1 for an axis that repeats and 0 for one that is clamped. `pixels` is one repeat's size on the screen. */
export const SAMPLING_GLSL = `
vec4 straight(vec4 texel) {
  return vec4(min(texel.rgb / max(texel.a, 1e-6), 1.0), texel.a);
}

vec2 wrapped(vec2 uv, vec2 repeats) {
  return clamp(uv - repeats * floor(uv), 0.0, 1.0);
}

vec4 readLevel(sampler2D image, vec2 texelSize, vec4 level, vec2 texel, vec2 repeats) {
  vec2 inside = clamp(texel, vec2(0.5), level.zw - 0.5);
  vec2 share = abs(texel - inside) * repeats;
  vec2 own = (level.xy + inside) * texelSize;
  vec4 color = texture2D(image, own);
  if (share.x + share.y > 0.0) {
    vec2 other = (level.xy + level.zw - inside) * texelSize;
    color = mix(
      mix(color, texture2D(image, vec2(other.x, own.y)), share.x),
      mix(texture2D(image, vec2(own.x, other.y)), texture2D(image, other), share.x),
      share.y);
  }
  return color;
}

vec4 imageLevel(vec4 cell, vec2 tile, float level) {
  ${levelGlsl("cell")}
}

// A sheet of one frame.
vec4 readImage(sampler2D image, vec4 cell, vec2 uv, vec2 pixels, vec2 repeats) {
  vec2 texels = cell.xy / pixels;
  float density = max(min(texels.x, texels.y), 0.5 * max(texels.x, texels.y));
  float level = clamp(log2(density), 0.0, cell.z - cell.x);
  vec2 place = wrapped(uv, repeats);
  vec4 fine = imageLevel(cell, vec2(0.0), floor(level));
  vec4 coarse = imageLevel(cell, vec2(0.0), ceil(level));
  return mix(
    readLevel(image, 1.0 / cell.zw, fine, place * fine.zw, repeats),
    readLevel(image, 1.0 / cell.zw, coarse, place * coarse.zw, repeats),
    fract(level));
}`;

function sheetBody({ nearest, blendFrames }: ShaderVariant): string {
  const level = (name: string): string => {
    const texel = nearest ? `min(floor(place * ${name}.zw), ${name}.zw - 1.0) + 0.5` : `place * ${name}.zw`;
    return `readLevel(sheet, vSampling.xy, ${name}, ${texel}, spriteRepeats)`;
  };
  const frame = (suffix: string): string =>
    nearest
      ? level(`vFine${suffix}`)
      : `mix(${level(`vFine${suffix}`)}, ${level(`vCoarse${suffix}`)}, vSampling.z)`;
  return `selectFrame(vFrame, pixels);
  return ${blendFrames ? `mix(${frame("")}, ${frame("Next")}, vSampling.w)` : frame("")};`;
}

function shapeBody({ form }: ShaderVariant): string {
  // An open mesh shows only a shape's cross-section along v, and a ribbon that along u.
  if (form === "mesh") return "return sprite(vec2((place.y - 0.5) * width.x, 0.0), width, place);";
  return `vec2 moves = spriteRepeats${when(form === "ribbon", " * vec2(1.0, 0.0)")};
  vec2 size = moves * max(pixels, 1.0) + (1.0 - moves) * width;
  vec4 texel = sprite(moves * (place - 0.5) * size + (1.0 - moves) * offset, size, place);
  // A large shape has a smoothed edge of its own, which that of the quad must not dim again.
  float isLarge = smoothstep(2.0, 4.0, min(size.x, size.y));
  return min(texel / mix(1.0, max(boxCoverage(offset, width), 1e-6), isLarge), 1.0);`;
}

/** Defines `readSprite`, which leaves out the smoothed edge of the particle's quad. */
export function spriteGlsl(variant: ShaderVariant): string {
  const { shape, oblong } = variant;
  const isPlain = shape === "square" || (shape !== null && !showsShape(variant));
  const head = shape
    ? when(!isPlain, shapeGlsl(SHAPES[shape], oblong, "1.0"))
    : `${sheetSelectionGlsl(variant)}\nuniform sampler2D sheet;`;
  return `
uniform vec2 spriteRepeats;
${head}

vec4 readSprite(vec2 uv, vec2 pixels, vec2 offset, vec2 width) {
  vec2 place = wrapped(uv, spriteRepeats);
  ${isPlain ? "return vec4(1.0);" : shape ? shapeBody(variant) : sheetBody(variant)}
}`;
}

// Reads the sheets that drawing/sheet.ts packs.
import { when } from "./glsl.js";
import type { ShaderVariant } from "./variant.js";

/** A mip level is x, y, width and height in texels. `vSampling` is a texel's size, then the level and frame blend weights. */
function levels({ blendFrames, nearest }: ShaderVariant, qualifier: string): string {
  const names = ["vFine", when(!nearest, "vCoarse")].filter(Boolean);
  const next = blendFrames ? names.map((name) => `${name}Next`) : [];
  return `${qualifier} vec4 ${[...names, ...next, "vSampling"].join(", ")};`;
}

/** Statements that return where `level` lies, for the `tile` whose sizes are in `cell`. */
export function levelGlsl(cell: string): string {
  return `if (level < 0.5) return vec4(tile, ${cell}.xy);
  vec2 size = (${cell}.xy + 0.5) * exp2(-level);
  vec2 corner = vec2(${cell}.x - floor(2.0 * size.x) + level - 1.0, ${cell}.y);
  return vec4(tile + corner, max(floor(size), 1.0));`;
}

function selection({ blendFrames, nearest }: ShaderVariant): string {
  const select = (suffix: string, index: string): string =>
    `tile = sheetTile(${index});
  vFine${suffix} = sheetLevel(tile, floor(level));
  ${when(!nearest, `vCoarse${suffix} = sheetLevel(tile, ceil(level));`)}`;
  return `
uniform vec4 sheetCell;
uniform vec4 sheetGrid;

// Here and below, adding a half keeps floor() right where a division or exp2() is inexact.
vec2 sheetTile(float index) {
  float row = floor((index + 0.5) / sheetGrid.x);
  return vec2(index - row * sheetGrid.x, row - sheetGrid.y * floor((row + 0.5) / sheetGrid.y)) * sheetCell.zw;
}

vec4 sheetLevel(vec2 tile, float level) {
  ${levelGlsl("sheetCell")}
}

void selectFrame(float frame, vec2 pixels) {
  // A bilinear fetch spans two texels, so a squashed image may stay a level sharper than its short side asks.
  vec2 texels = sheetCell.xy / clamp(pixels, 1e-6, 1e12);
  float density = max(min(texels.x, texels.y), 0.5 * max(texels.x, texels.y));
  float level = ${nearest ? "0.0" : "clamp(log2(density), 0.0, sheetGrid.z)"};
  float index = floor(frame);
  vec2 ${select("", "index")}
  ${when(blendFrames, select("Next", "index + 1.5 > sheetGrid.w ? 0.0 : index + 1.0"))}
  vSampling = vec4(1.0 / (sheetCell.zw * sheetGrid.xy), fract(level), frame - index);
}`;
}

/**
 * Whether the fragment flips u by `vMirror`. A mirrored sprite keeps its quad, and so its normals and its winding.
 * Built-in shapes are symmetric, a mirrored mesh has vertices of its own, and a material flips u itself.
 */
export function flipsTexture({ shape, form, pixelCode }: ShaderVariant): boolean {
  return !shape && !pixelCode && form !== "mesh" && form !== "ribbon";
}

/** Defines `selectFrame`. With `perPixel`, the scale varies over the particle, and the fragment picks the level. */
export function sheetVertexGlsl(variant: ShaderVariant, perPixel: boolean): string {
  const mirror = when(flipsTexture(variant), "varying float vMirror;\n");
  if (!perPixel) return mirror + levels(variant, "varying") + selection(variant);
  return `${mirror}
uniform vec4 sheetCell;
varying float vFrame;

void selectFrame(float frame, vec2 pixels) {
  // Clamped away from whole numbers, which interpolation error could round into the previous frame.
  vFrame = floor(frame) + clamp(fract(frame), 0.001, 0.999);
}`;
}

/** Defines `selectFrame` in a fragment shader that picks the level itself. */
export function sheetSelectionGlsl(variant: ShaderVariant): string {
  return `varying float vFrame;\n${levels(variant, "")}${selection(variant)}`;
}

export function sheetFragmentGlsl(variant: ShaderVariant, perPixel: boolean): string {
  const { blendFrames, nearest, form } = variant;
  const frame = (suffix: string): string =>
    nearest
      ? `sampleLevel(vFine${suffix}, uv)`
      : `mix(sampleLevel(vFine${suffix}, uv), sampleLevel(vCoarse${suffix}, uv), vSampling.z)`;
  return `
${perPixel ? sheetSelectionGlsl(variant) : levels(variant, "varying")}
${when(flipsTexture(variant), "varying float vMirror;")}
uniform sampler2D sheet;

// Staying half a texel inside the level stops bilinear filtering from bleeding in its neighbours.
vec4 sampleLevel(vec4 level, vec2 uv) {
  vec2 texel = ${nearest ? "floor(uv * level.zw) + 0.5" : "uv * level.zw"};
  return texture2D(sheet, (level.xy + clamp(texel, vec2(0.5), level.zw - 0.5)) * vSampling.xy);
}

vec4 sprite(vec2 offset, vec2 width, vec2 uv) {
  ${when(flipsTexture(variant), "if (vMirror < 0.0) uv.x = 1.0 - uv.x;")}
  ${when(perPixel, "selectFrame(vFrame, width);")}
  vec4 texel = ${frame("")};
  ${when(blendFrames, `texel = mix(texel, ${frame("Next")}, vSampling.w);`)}
  return texel${when(form !== "mesh", " * boxCoverage(offset, width)")};
}`;
}

import { BLENDS } from "./blends.js";
import { SHAPES, type Shape } from "./shapes.js";
import { SHEET_FRAGMENT_GLSL } from "./sheet.js";
import type { Variant } from "./variant.js";

/** Each mode gives the fragment's place in pixels from the particle's centre, along the particle's axes. */
const MODES = {
  billboard: `
varying vec2 vOffset;

vec2 fragmentOffset() {
  return vOffset;
}`,
  point: `
varying vec4 vAxes;

vec2 fragmentOffset() {
  vec2 place = gl_PointCoord - 0.5;
  return vec2(dot(vAxes.xy, place), dot(vAxes.zw, place));
}`,
};

const SHEET_SPRITE = `${SHEET_FRAGMENT_GLSL}

vec4 sprite(vec2 offset, vec2 width) {
  return sampleFrame(0.5 + vec2(1.0, -1.0) * offset / width) * boxCoverage(offset, width);
}`;

// A few pixels sample a shape so coarsely that it flickers as it moves. It becomes an even box of equal light.
function shapeSprite({ coverage, mean }: Shape): string {
  return `
float shapeCoverage(vec2 offset, vec2 width) {
  ${coverage}
}

vec4 sprite(vec2 offset, vec2 width) {
  float speck = ${mean.toFixed(6)} * boxCoverage(offset, width);
  return vec4(mix(speck, shapeCoverage(offset, width), smoothstep(2.0, 4.0, width.x)));
}`;
}

// A speck is kept whole, or it could miss every pixel.
const CUT_OUT = "if (texel.a < (max(vWidth.x, vWidth.y) > 4.0 ? 0.5 : 0.01)) discard;";

/** GLSL ES 1.00. */
export function fragmentShader({ mode, blend, shape }: Variant): string {
  return `
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
varying vec4 vColor;
varying vec2 vWidth;
${MODES[mode]}

// The exact share of a pixel that lies in a box at least a pixel wide.
float boxCoverage(vec2 offset, vec2 width) {
  vec2 overlap = clamp(0.5 * width + 0.5 - abs(offset), 0.0, 1.0);
  return overlap.x * overlap.y;
}
${shape ? shapeSprite(SHAPES[shape]) : SHEET_SPRITE}

vec4 blendSource(vec4 color) {
  ${BLENDS[blend].glsl}
}

void main() {
  vec4 texel = sprite(fragmentOffset(), vWidth);
  ${blend === "opaque" ? CUT_OUT : ""}
  gl_FragColor = blendSource(texel * vColor);
}`;
}

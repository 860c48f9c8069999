// A layer's pixel program, as hooks in the particle shaders. drawing/material.ts gives its uniforms.
import type { PixelCode } from "../../format/material/program.js";
import { when } from "../glsl.js";
import type { Hooks } from "../hooks.js";
import { pixelAttributes, usesOp, type ShaderVariant } from "../variant.js";
import { FUNCTIONS_GLSL } from "./functions.js";
import { NOISE_GLSL } from "./noise.js";
import { SAMPLING_GLSL, spriteGlsl } from "./sampling.js";
import { stepsGlsl, valueName } from "./steps.js";

/** Far above what a bloom needs, and within a half float. */
const BRIGHTEST = "1e4";

const WHOLE_IF_NEAR = `
// Interpolation may move a whole number slightly, and pow and == would tell.
vec4 wholeIfNear(vec4 x) {
  vec4 whole = floor(x + 0.5);
  return whole + (x - whole) * step(2e-6 * abs(whole), abs(x - whole));
}`;

function uniformsGlsl({ steps }: PixelCode): string {
  const lines = steps.map(({ op, index = 0 }) => {
    if (op === "number") return `uniform mat4 pixelNumbers${index >> 4};`;
    if (op === "facing") return "uniform vec4 eye;";
    const isTexture = op === "sample" || op === "lookUp";
    return when(isTexture, `uniform sampler2D pixelTexture${index};\nuniform vec4 pixelCell${index};`);
  });
  return [...new Set(lines)].join("\n");
}

export function materialHooks(variant: ShaderVariant, code: PixelCode): Hooks {
  const { form } = variant;
  const isMesh = form === "mesh";
  const attributes = pixelAttributes(code);
  const eachInput = (glsl: (index: number) => string): string =>
    attributes
      .map((_, index) => when(index > 0, glsl(index)))
      .join("\n  ")
      .trim();
  // `vPixelForm` is the size on the screen, and −1 for a mirrored sprite.
  const varyings = `varying vec3 vPixelForm;\n${eachInput((index) => `varying vec4 vPixelInputs${index};`)}`;
  const [r, g, b, a] = code.color.map(valueName);
  return {
    vertexHead: `${attributes.map((name) => `attribute vec4 ${name};`).join("\n")}\n${varyings}`,
    particle: `color = ${attributes[0]};`,
    vertexEnd: `vPixelForm = vec3(pixels, ${isMesh || form === "ribbon" ? "1.0" : "mirror"});
  ${eachInput((index) => `vPixelInputs${index} = ${attributes[index]};`)}`,
    fragmentHead: [
      varyings,
      uniformsGlsl(code),
      FUNCTIONS_GLSL,
      WHOLE_IF_NEAR,
      SAMPLING_GLSL,
      spriteGlsl(variant),
      when(usesOp(code, "noise"), NOISE_GLSL),
    ].join("\n"),
    // A quad has a margin for its smoothed edge, where the coordinates would pass 0 and 1.
    texel: `vec2 pixelUv = vec2(vPixelForm.z < 0.0 ? 1.0 - uv.x : uv.x, 1.0 - uv.y);
  ${when(!isMesh, "pixelUv = clamp(pixelUv, 0.0, 1.0);")}
  vec2 pixelSlopes = 1.0 / max(${isMesh ? "vPixelForm.xy" : "width"}, 1e-6);
  ${eachInput((index) => `vec4 particleInputs${index} = wholeIfNear(vPixelInputs${index});`)}
  ${stepsGlsl(code).join("\n  ")}
  vec4 texel = vec4(clamp(vec3(${r}, ${g}, ${b}), 0.0, ${BRIGHTEST}), 1.0) * clamp(${a}, 0.0, 1.0)${when(!isMesh, " * boxCoverage(offset, width)")};`,
  };
}

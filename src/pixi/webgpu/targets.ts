// A WebGPU pipeline is made for the formats of a render pass, and for the state of Pixi's masks.
import { GpuStencilModesToPixi, STENCIL_MODES, type WebGPURenderer } from "pixi.js";

/** Equal targets are one object. */
export interface Target {
  readonly formats: readonly GPUTextureFormat[];
  readonly samples: number;
  readonly depthFormat: GPUTextureFormat | undefined;
  readonly stencilMode: STENCIL_MODES;
  readonly colorMask: number;
}

/** Pixi has setters for these, and no getters. */
interface MaskState {
  _stencilMode: STENCIL_MODES;
  _colorMask: number;
}

const ALL_CHANNELS = 15;
/** Of the buffer that Pixi adds to a target for its first mask. */
const DEPTH_STENCIL = "depth24plus-stencil8";

const known: Target[] = [];

function targetOf(
  colors: readonly { format: string }[],
  samples: number,
  depthFormat: GPUTextureFormat | undefined,
  mode: STENCIL_MODES,
  colorMask: number,
): Target {
  const stencilMode = depthFormat?.includes("stencil") ? mode : STENCIL_MODES.NONE;
  for (let index = 0; index < known.length; index++) {
    const target = known[index];
    let isEqual = target.formats.length === colors.length && target.samples === samples;
    for (let at = 0; at < colors.length; at++) isEqual &&= target.formats[at] === colors[at].format;
    isEqual &&= target.depthFormat === depthFormat && target.stencilMode === stencilMode;
    if (isEqual && target.colorMask === colorMask) return target;
  }
  const formats = Array.from(colors, formatOf);
  return known[known.push({ formats, samples, depthFormat, stencilMode, colorMask }) - 1];
}

function formatOf({ format }: { format: string }): GPUTextureFormat {
  return format as GPUTextureFormat;
}

/** During a render. */
export function currentTarget(renderer: WebGPURenderer): Target {
  const { colorTextures, depthStencilTexture } = renderer.renderTarget.renderTarget;
  const { _stencilMode, _colorMask } = renderer.pipeline as unknown as MaskState;
  const samples = colorTextures[0]?.antialias ? 4 : 1;
  return targetOf(colorTextures, samples, depthStencilTexture?.format, _stencilMode, _colorMask);
}

/** The canvas and Pixi's textures for filters and caches: bare, with a depth buffer, and under a mask. */
export function likelyTargets({ view }: WebGPURenderer): Target[] {
  const samples = view.antialias ? 4 : 1;
  const surfaces = [
    [view.texture.source, samples],
    [{ format: "bgra8unorm" }, samples],
    [{ format: "bgra8unorm" }, 1],
  ] as const;
  const targets = surfaces.flatMap(([color, count]) => [
    targetOf([color], count, undefined, STENCIL_MODES.NONE, ALL_CHANNELS),
    targetOf([color], count, DEPTH_STENCIL, STENCIL_MODES.DISABLED, ALL_CHANNELS),
    targetOf([color], count, DEPTH_STENCIL, STENCIL_MODES.MASK_ACTIVE, ALL_CHANNELS),
  ]);
  return [...new Set(targets)];
}

export function hasDepth({ depthFormat }: Target): boolean {
  return depthFormat?.includes("depth") ?? false;
}

/** The part of a pipeline's descriptor that must match the target. Only its first colour attachment is written. */
export function stateFor(
  target: Target,
  module: GPUShaderModule,
  color: Omit<GPUColorTargetState, "format">,
  depth: Omit<GPUDepthStencilState, "format">,
): Pick<GPURenderPipelineDescriptor, "fragment" | "multisample" | "depthStencil"> {
  const { formats, samples, depthFormat, stencilMode, colorMask } = target;
  const first = { writeMask: colorMask, ...color };
  const stencil = GpuStencilModesToPixi[stencilMode] as Partial<GPUDepthStencilState> | undefined;
  return {
    fragment: {
      module,
      targets: formats.map((format, index) => ({ format, ...(index === 0 ? first : { writeMask: 0 }) })),
    },
    multisample: { count: samples },
    depthStencil: depthFormat && { format: depthFormat, ...stencil, ...(hasDepth(target) && depth) },
  };
}

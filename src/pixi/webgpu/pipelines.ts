import type { Pipeline } from "../../drawing/appearance.js";
import type { BlendFactor } from "../../drawing/blending.js";
import type { ShaderVariant } from "../../shaders/variant.js";
import { BINDINGS, wgslModuleOf, type WgslModule } from "../../shaders/wgsl/module.js";
import { HOOKS, OPAQUE_BLENDING } from "../device.js";
import { SHADER_STAGE } from "./flags.js";
import { stateFor, type Target } from "./targets.js";

const FACTORS: Record<BlendFactor, GPUBlendFactor> = {
  zero: "zero",
  one: "one",
  srcColor: "src",
  oneMinusSrcColor: "one-minus-src",
  srcAlpha: "src-alpha",
  oneMinusSrcAlpha: "one-minus-src-alpha",
  dstColor: "dst",
  oneMinusDstColor: "one-minus-dst",
  dstAlpha: "dst-alpha",
  oneMinusDstAlpha: "one-minus-dst-alpha",
};

/** A triangle that covers the target at the far plane. A real clear would end Pixi's pass, and lose its stencil on a tiled GPU. */
const FAR_PLANE = `
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1) * 4 - 1, f32(index & 2) * 2 - 1, 1, 1);
}
@fragment fn fragment() -> @location(0) vec4f { return vec4f(); }`;

/** The GPU's pipelines that differ only in their target. */
export class TargetPipelines {
  readonly #device: GPUDevice;
  readonly #describe: (target: Target) => GPURenderPipelineDescriptor;
  readonly #made = new Map<Target, GPURenderPipeline>();
  readonly #compiling = new Map<Target, Promise<GPURenderPipeline>>();

  constructor(device: GPUDevice, describe: (target: Target) => GPURenderPipelineDescriptor) {
    this.#device = device;
    this.#describe = describe;
  }

  get(target: Target): GPURenderPipeline {
    let pipeline = this.#made.get(target);
    if (!pipeline)
      this.#made.set(target, (pipeline = this.#device.createRenderPipeline(this.#describe(target))));
    return pipeline;
  }

  async prepare(target: Target): Promise<void> {
    if (this.#made.has(target)) return;
    const compiling =
      this.#compiling.get(target) ?? this.#device.createRenderPipelineAsync(this.#describe(target));
    this.#compiling.set(target, compiling);
    this.#made.set(target, await compiling.finally(() => this.#compiling.delete(target)));
  }
}

/** A variant's shaders. */
export class Program {
  readonly wgsl: WgslModule;
  readonly bindings: GPUBindGroupLayout;
  readonly #device: GPUDevice;
  readonly #module: GPUShaderModule;
  /** By the key of a `Pipeline`: for front faces that are counter-clockwise, and then clockwise. */
  readonly #pipelines = new Map<string, TargetPipelines[]>();

  constructor(device: GPUDevice, variant: ShaderVariant) {
    const visibility = SHADER_STAGE.VERTEX | SHADER_STAGE.FRAGMENT;
    this.wgsl = wgslModuleOf(variant, HOOKS);
    this.#device = device;
    this.#module = device.createShaderModule({ label: "sparkdrift", code: this.wgsl.code });
    this.bindings = device.createBindGroupLayout({
      entries: [
        { binding: BINDINGS.uniforms, visibility, buffer: { hasDynamicOffset: true } },
        {
          binding: BINDINGS.streams,
          visibility: SHADER_STAGE.VERTEX,
          buffer: { type: "read-only-storage" },
        },
        ...this.wgsl.textures.flatMap((_, index) => [
          { binding: BINDINGS.firstTexture + 2 * index, visibility, texture: {} },
          { binding: BINDINGS.firstTexture + 2 * index + 1, visibility, sampler: {} },
        ]),
      ],
    });
  }

  pipelines(pipeline: Pipeline, isMirrored: boolean): TargetPipelines {
    const windings = this.#pipelines.get(pipeline.key) ?? this.#add(pipeline);
    return windings[Number(isMirrored && pipeline.cullsBack)];
  }

  #add({ key, blending, cullsBack }: Pipeline): TargetPipelines[] {
    const module = this.#module;
    const { instanced, primitive, stride, attributes } = this.wgsl.layout;
    const { srcRGB, dstRGB, srcAlpha, dstAlpha } = blending ?? OPAQUE_BLENDING;
    const blend = {
      color: { srcFactor: FACTORS[srcRGB], dstFactor: FACTORS[dstRGB] },
      alpha: { srcFactor: FACTORS[srcAlpha], dstFactor: FACTORS[dstAlpha] },
    };
    const vertices = {
      arrayStride: stride,
      attributes: attributes.map(({ size, offset }, shaderLocation) => ({
        format: `float32x${size}` as GPUVertexFormat,
        offset,
        shaderLocation,
      })),
    };
    const layout = this.#device.createPipelineLayout({ bindGroupLayouts: [this.bindings] });
    const windings = (["ccw", "cw"] as const).map(
      (frontFace) =>
        new TargetPipelines(this.#device, (target) => ({
          label: "sparkdrift",
          layout,
          vertex: { module, buffers: instanced ? [vertices] : [] },
          primitive: {
            topology: primitive === "triangles" ? "triangle-list" : "triangle-strip",
            cullMode: cullsBack ? "back" : "none",
            frontFace,
          },
          ...stateFor(
            target,
            module,
            { blend },
            { depthWriteEnabled: !blending, depthCompare: "less-equal" },
          ),
        })),
    );
    this.#pipelines.set(key, windings);
    return windings;
  }
}

const caches = new WeakMap<GPUDevice, Programs>();

/** What has been compiled for a device. It stays for other views, as Pixi's own shaders do. */
export class Programs {
  /** It takes three vertices, and leaves the stencil as it is. */
  readonly depthClear: TargetPipelines;
  readonly #device: GPUDevice;
  readonly #programs = new Map<string, Program>();

  static of(device: GPUDevice): Programs {
    const programs = caches.get(device) ?? new Programs(device);
    caches.set(device, programs);
    return programs;
  }

  private constructor(device: GPUDevice) {
    this.#device = device;
    this.depthClear = new TargetPipelines(device, (target) => {
      const module = device.createShaderModule({ code: FAR_PLANE });
      const depth = { depthWriteEnabled: true, depthCompare: "always", stencilWriteMask: 0 } as const;
      return { layout: "auto", vertex: { module }, ...stateFor(target, module, { writeMask: 0 }, depth) };
    });
  }

  get(variant: ShaderVariant): Program {
    const key = JSON.stringify(variant);
    const program = this.#programs.get(key) ?? new Program(this.#device, variant);
    this.#programs.set(key, program);
    return program;
  }
}

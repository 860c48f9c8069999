import { Color, ShaderMaterial, type IUniform, type Texture } from "three";
import type { Appearance, Pipeline } from "../../drawing/appearance.js";
import { fillUniforms, type UniformSlot } from "../../drawing/uniforms.js";
import { programOf } from "../../shaders/program.js";
import { attributeName, type ShaderVariant } from "../../shaders/variant.js";
import { setPipelineState } from "../pipeline-state.js";
import { hooksFor } from "./hooks.js";

export interface Depths {
  /** What a soft layer fades against. */
  soft: Texture | null;
  /** What hides a distorting layer. */
  drawn: Texture | null;
}

/** Draws one pipeline, for any number of layers. */
export class PipelineMaterial extends ShaderMaterial {
  readonly variant: ShaderVariant;
  readonly #shared: Record<string, Float32Array>;
  readonly #sharedSlots: UniformSlot[];
  readonly #ownSlots: UniformSlot[];
  readonly #samplers: string[];

  constructor(pipeline: Pipeline, appearance: Appearance, shared: Record<string, Float32Array>) {
    const { variant } = pipeline;
    const { vertex, fragment, layout } = programOf(variant, hooksFor(variant));
    super({
      // three declares position, normal and uv, which count toward the 16 attributes even when unused. With the
      // word `in` blanked out in its preamble, they are plain variables.
      defines: { in: "" },
      vertexShader: `#undef in\n${vertex}`,
      fragmentShader: `#undef in\n${fragment}`,
      fog: variant.fog !== "none",
      clipping: true,
      // A multiplying colour is a filter and not a light: its white must stay white.
      toneMapped: variant.blend !== "multiply",
    });
    // Desktop GL emulates a disabled array at location 0, slowly.
    this.index0AttributeName = layout.attributes[0]?.name ?? attributeName("x");
    setPipelineState(this, pipeline);
    const slot = (name: string): UniformSlot => ({
      name,
      holder: (this.uniforms[name] = { value: null }),
      key: "value",
      last: NaN,
    });
    this.variant = variant;
    this.#shared = shared;
    this.#sharedSlots = Object.keys(shared).map(slot);
    this.#ownSlots = Object.keys(appearance.uniforms).map(slot);
    this.#samplers = Object.keys(appearance.samplers);
    for (const name of [...this.#samplers, "sceneDepth", "drawnDepth", "fogNear", "fogFar", "fogDensity"])
      slot(name);
    // three fills in the fog's uniforms, with its colour in the space that is being drawn in.
    const fogColor: IUniform = { value: new Color() };
    Object.assign(this.uniforms, { fogColor, fogTint: fogColor });
  }

  /** For the draw call that follows. */
  load(appearance: Appearance, textures: Record<string, Texture>, depths: Depths): void {
    fillUniforms(this.#sharedSlots, this.#shared);
    fillUniforms(this.#ownSlots, appearance.uniforms);
    for (let index = 0; index < this.#samplers.length; index++) {
      this.uniforms[this.#samplers[index]].value = textures[this.#samplers[index]];
    }
    this.uniforms.sceneDepth.value = depths.soft;
    this.uniforms.drawnDepth.value = depths.drawn;
    this.uniformsNeedUpdate = true;
  }
}

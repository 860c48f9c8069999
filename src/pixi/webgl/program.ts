import {
  GlProgram,
  Shader,
  UniformGroup,
  type TextureSource,
  type UniformData,
  type WebGLRenderer,
} from "pixi.js";
import type { Appearance, Pipeline } from "../../drawing/appearance.js";
import { fillUniforms, type UniformSlot } from "../../drawing/uniforms.js";
import { programOf } from "../../shaders/program.js";
import { MAX_LIGHTS } from "../../shaders/surface.js";
import { HOOKS } from "../device.js";

const TYPES: Record<number, UniformData["type"]> = {
  1: "f32",
  2: "vec2<f32>",
  3: "vec3<f32>",
  4: "vec4<f32>",
  16: "mat4x4<f32>",
};

/** Any other length is that of an array with an element for each light. */
function declare(value: Float32Array): UniformData {
  const type = TYPES[value.length];
  if (!type) return { value, type: TYPES[value.length / MAX_LIGHTS], size: MAX_LIGHTS };
  return { value: value.length === 1 ? value[0] : value, type };
}

/** The shader of one pipeline, for any number of layers. */
export class PipelineProgram {
  isLinked = false;
  readonly #shader: Shader;
  readonly #shared: Record<string, Float32Array>;
  readonly #sharedSlots: UniformSlot[];
  readonly #ownSlots: UniformSlot[];
  /** In the order of their texture units. */
  readonly #samplers: string[];

  constructor({ variant }: Pipeline, appearance: Appearance, shared: Record<string, Float32Array>) {
    const { vertex, fragment } = programOf(variant, HOOKS);
    this.#samplers = Object.keys(appearance.samplers);
    const group = new UniformGroup(
      Object.fromEntries([
        ...Object.entries({ ...shared, ...appearance.uniforms }).map(([name, value]) => [
          name,
          declare(value),
        ]),
        // As numbers, because Pixi allocates whenever a shader's texture is exchanged.
        ...this.#samplers.map((name, unit) => [name, { value: unit, type: "i32" }]),
      ]),
    );
    const slot = (name: string): UniformSlot => ({ name, holder: group.uniforms, key: name, last: NaN });
    this.#shared = shared;
    this.#sharedSlots = Object.keys(shared).map(slot);
    this.#ownSlots = Object.keys(appearance.uniforms).map(slot);
    const glProgram = GlProgram.from({ name: "sparkdrift", vertex, fragment });
    this.#shader = new Shader({ glProgram, resources: { group } });
  }

  get glProgram(): GlProgram {
    return this.#shader.glProgram;
  }

  /** Binds it. The first time, Pixi links it and generates the code that sets its uniforms. */
  link(renderer: WebGLRenderer): void {
    renderer.shader.bind(this.#shader, false);
    this.isLinked = true;
  }

  /** For the draw call that follows. */
  bind(renderer: WebGLRenderer, appearance: Appearance, textures: Record<string, TextureSource>): GlProgram {
    fillUniforms(this.#sharedSlots, this.#shared);
    fillUniforms(this.#ownSlots, appearance.uniforms);
    this.link(renderer);
    for (let unit = 0; unit < this.#samplers.length; unit++) {
      renderer.texture.bind(textures[this.#samplers[unit]], unit);
    }
    return this.#shader.glProgram;
  }

  /** The compiled program stays in Pixi's cache, for other views. */
  destroy(): void {
    this.#shader.destroy();
  }
}

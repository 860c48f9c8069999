import {
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RGBADepthPacking,
  type IUniform,
  type Material,
  type Texture,
} from "three";
import type { Appearance } from "../../drawing/appearance.js";
import { fillUniforms, type UniformSlot } from "../../drawing/uniforms.js";
import { programOf } from "../../shaders/program.js";
import type { ShaderVariant } from "../../shaders/variant.js";
import { derive, nextMaterialId, placing } from "../own-materials.js";

const PREFIX = "sparkdrift_";
const MAIN = /void\s+main\s*\([^)]*\)\s*\{/;
const TINT = "varying vec4 vSparkdriftTint;";

const PLACE = `${PREFIX}main();
  position = ${PREFIX}gl_Position.xyz;
  normal = ${PREFIX}placedNormal;
  uv = vec2(meshPosition.w, meshNormal.w);
  vSparkdriftTint = ${PREFIX}vPlacedColor;`;

const MULTIPLY = "#include <color_fragment>\n  diffuseColor *= sRGBTransferEOTF(max(vSparkdriftTint, 0.0));";

/** The particle's vertex shader as functions and plain variables, with names that no other shader has. */
function placingGlsl(given: ShaderVariant): string {
  const { variant, hooks } = placing(given);
  const glsl = `vec4 gl_Position;\n${programOf(variant, hooks).vertex}`.replace(/\/\/.*/g, "");
  const declared = glsl.matchAll(/^(?:uniform |varying )?(?!attribute|precision)\w+ ([\w, ]+)[;(]/gm);
  const names = [...declared].flatMap(([, list]) => list.split(", "));
  return glsl
    .replace(/^varying /gm, "")
    .replace(new RegExp(`(?<![\\w.])(${names.join("|")})\\b`, "g"), `${PREFIX}$1`);
}

/** A user's material with its vertices placed by the particles, and the two that draw its shadows. */
export class OwnMaterial {
  readonly color: Material;
  readonly depth: Material;
  readonly distance: Material;
  readonly #uniforms: Record<string, IUniform> = {};
  readonly #slots: UniformSlot[];
  readonly #samplers: { name: string; uniform: IUniform }[];
  readonly #glsl: string;
  #loaded: Appearance | null = null;

  constructor(source: Material, variant: ShaderVariant, appearance: Appearance) {
    const uniform = (name: string): IUniform & Record<string, unknown> =>
      (this.#uniforms[PREFIX + name] = { value: null });
    this.#glsl = placingGlsl(variant);
    this.#slots = Object.keys(appearance.uniforms).map((name) => ({
      name,
      holder: uniform(name),
      key: "value",
      last: NaN,
    }));
    this.#samplers = Object.keys(appearance.samplers).map((name) => ({ name, uniform: uniform(name) }));
    this.color = this.#adapt(source);
    this.depth = this.#adapt(new MeshDepthMaterial({ depthPacking: RGBADepthPacking }));
    this.distance = this.#adapt(new MeshDistanceMaterial());
    this.color.addEventListener("dispose", () => {
      this.depth.dispose();
      this.distance.dispose();
    });
  }

  /** For the draw call that follows. */
  load(appearance: Appearance, textures: Record<string, Texture>): void {
    fillUniforms(this.#slots, appearance.uniforms);
    for (let index = 0; index < this.#samplers.length; index++)
      this.#samplers[index].uniform.value = textures[this.#samplers[index].name];
    if (appearance === this.#loaded) return;
    this.#loaded = appearance;
    // three uploads the uniforms of its own kinds of material only when the id differs from that of the last draw call.
    (this.color as { id?: number }).id = nextMaterialId();
    (this.depth as { id?: number }).id = nextMaterialId();
    (this.distance as { id?: number }).id = nextMaterialId();
  }

  #adapt(source: Material): Material {
    const material = derive(source);
    material.customProgramCacheKey = () => source.customProgramCacheKey() + this.#glsl;
    material.onBeforeCompile = (shader, renderer) => {
      source.onBeforeCompile(shader, renderer);
      // With the word `in` blanked out in three's preamble, position, normal and uv are plain variables.
      shader.defines = { ...shader.defines, in: "" };
      shader.uniforms = { ...shader.uniforms, ...this.#uniforms };
      shader.vertexShader = `#undef in\n${this.#glsl}\n${TINT}\n${shader.vertexShader.replace(MAIN, `$&\n  ${PLACE}`)}`;
      shader.fragmentShader = `#undef in\n${TINT}\n${shader.fragmentShader.replace("#include <color_fragment>", MULTIPLY)}`;
    };
    return material;
  }
}

// `render.material`: a mesh layer is drawn with a material of the user's own.
import { MathUtils, type Material, type Side } from "three";
import { when } from "../shaders/glsl.js";
import type { Hooks } from "../shaders/hooks.js";
import { pixelAttributes, type ShaderVariant } from "../shaders/variant.js";
import { refuse } from "../world/arguments.js";

/** The materials that layers name in `render.material`. */
export class Materials {
  /** @internal Counts the changes. */
  version = 0;
  readonly #materials = new Map<string, Material>();
  readonly #onChange: () => void;

  /** @internal */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** The material is not changed, and what you change in it later shows at once. */
  set(name: string, material: Material): void {
    if (typeof name !== "string") refuse("materials.set: name", "a string", name);
    if (!material?.isMaterial) refuse("materials.set: material", "a three.js Material", material);
    if (/^(RawShader|Sprite|Points|Line)/.test(material.type))
      refuse("materials.set: material", "a mesh's material that is not raw", material.type);
    this.#materials.set(name, material);
    this.#changed();
  }

  get(name: string): Material | undefined {
    return this.#materials.get(name);
  }

  /** Its layers are drawn as usual again. */
  delete(name: string): void {
    if (this.#materials.delete(name)) this.#changed();
  }

  #changed(): void {
    this.version++;
    this.#onChange();
  }
}

let lastId = 0;

/** three's own count upward. */
export function nextMaterialId(): number {
  return --lastId;
}

/** Another material to three, which reads all its properties from the source and writes none to it. */
export function derive<Source extends Material>(source: Source): Source {
  let updates = 0;
  let side: Side | undefined;
  return Object.create(source, {
    id: { value: nextMaterialId(), writable: true },
    uuid: { value: MathUtils.generateUUID() },
    _listeners: { value: undefined, writable: true },
    // three sets these two for a moment, to draw back faces before front ones.
    version: {
      get: () => source.version + updates,
      set: (to: number) => {
        updates = to - source.version;
      },
    },
    side: {
      get: () => side ?? source.side,
      set: (to: Side) => {
        side = to === source.side ? undefined : to;
      },
      enumerable: true,
    },
  }) as Source;
}

/**
 * For the vertex shader that only places a mesh. It leaves the vertex in `gl_Position`, before any camera, its normal in
 * `placedNormal`, and the particle's colour in `vPlacedColor`: sRGB, and not premultiplied.
 */
export function placing(given: ShaderVariant): { variant: ShaderVariant; hooks: Hooks } {
  const [, ownColor] = pixelAttributes(given.pixelCode);
  return {
    variant: { ...given, blend: "alpha", lit: false, soft: false, fog: "none" },
    hooks: {
      vertexHead: "vec3 placedNormal;\nvarying vec4 vPlacedColor;",
      particle: when(ownColor, `color *= ${ownColor};`),
      vertexEnd: "gl_Position = vec4(position, 1.0);\n  placedNormal = normal;\n  vPlacedColor = color;",
    },
  };
}

import type { Material } from "three";
import type { Appearance, Pipeline } from "../drawing/appearance.js";
import type { Backend } from "./backend.js";
import type { Materials } from "./own-materials.js";

interface Adapted {
  readonly source: Material;
  /** By the key of a pipeline. */
  readonly materials: Map<string, Material>;
}

/** A view's materials. They outlive their layers, or three would compile them for every explosion. */
export class MaterialCache {
  readonly #backend: Backend;
  readonly #library: Materials;
  readonly #usual = new Map<string, Material>();
  /** By their names in the library. */
  readonly #adapted = new Map<string, Adapted>();
  #version = 0;

  constructor(backend: Backend, library: Materials) {
    this.#backend = backend;
    this.#library = library;
  }

  /** The user's material for a layer, if it has one. */
  sourceOf({ variant }: Pipeline, { material }: Appearance): Material | undefined {
    return material !== undefined && variant.technique === "color" ? this.#library.get(material) : undefined;
  }

  get(pipeline: Pipeline, appearance: Appearance): Material {
    if (this.#version !== this.#library.version) this.#freeReplaced();
    const source = this.sourceOf(pipeline, appearance);
    const materials = source ? this.#adaptedOf(appearance.material as string, source) : this.#usual;
    let material = materials.get(pipeline.key);
    if (material) return material;
    material = source
      ? this.#backend.adaptMaterial(source, pipeline, appearance)
      : this.#backend.createMaterial(pipeline, appearance);
    materials.set(pipeline.key, material);
    return material;
  }

  clear(): void {
    for (const material of this.#usual.values()) material.dispose();
    this.#usual.clear();
    for (const name of this.#adapted.keys()) this.#free(name);
  }

  #adaptedOf(name: string, source: Material): Map<string, Material> {
    if (!this.#adapted.has(name)) this.#adapted.set(name, { source, materials: new Map() });
    return (this.#adapted.get(name) as Adapted).materials;
  }

  #freeReplaced(): void {
    this.#version = this.#library.version;
    for (const [name, { source }] of this.#adapted) if (this.#library.get(name) !== source) this.#free(name);
  }

  #free(name: string): void {
    for (const material of this.#adapted.get(name)?.materials.values() ?? []) material.dispose();
    this.#adapted.delete(name);
  }
}

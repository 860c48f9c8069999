import { found } from "../../format/wording.js";
import { messageOf } from "../error.js";
import { OverLimit } from "../limits.js";
import type { ImportOptions, RawTexture } from "../types.js";
import { imageType, pictureOf, type Picture } from "./picture.js";
import { readPixiTexture } from "./pixi-texture.js";

export type Warn = (problem: string) => void;

/** The result of some work on a picture, or nothing and a warning if the picture is damaged. */
export async function unlessDamaged<Result>(
  work: () => Result | Promise<Result>,
  warn: (cause: string) => void,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof OverLimit) throw error;
    warn(messageOf(error).replace(/\.$/, ""));
    return undefined;
  }
}

/** A name without its folders and its extension. */
function stemOf(name: string): string {
  return name
    .split(/[\\/]/)
    .at(-1)!
    .replace(/\.\w+$/, "");
}

/** A plain `{ width, height }` tells a size and holds no picture. */
function isSizeAlone(source: unknown): boolean {
  return Object(source).constructor === Object && !("data" in Object(source));
}

/** Effects share one library of textures, so each object keeps a name that no other has. */
const objectNames = new WeakMap<object, string>();
let objectCount = 0;

/** The textures that the caller gave, and those that the effect uses. */
export class Shelf {
  readonly used = new Map<string, unknown>();
  readonly #held = new Map<string, object>();
  readonly #given: NonNullable<ImportOptions["textures"]>;

  constructor(given: ImportOptions["textures"]) {
    this.#given = given ?? {};
  }

  get names(): string[] {
    return typeof this.#given === "function" ? [] : Object.keys(this.#given);
  }

  /** Names a texture that the config itself holds. */
  hold(texture: object): string {
    const name = objectNames.get(texture) ?? `imported-texture-${++objectCount}`;
    objectNames.set(texture, name);
    this.#held.set(name, texture);
    return name;
  }

  async #source(name: string): Promise<unknown> {
    if (this.#held.has(name)) return this.#held.get(name);
    if (typeof this.#given === "function") return this.#given(name);
    const { names } = this;
    const key = names.includes(name) ? name : names.find((other) => stemOf(other) === stemOf(name));
    return key === undefined ? undefined : this.#given[key];
  }

  async find(name: string, warn: Warn): Promise<Picture | undefined> {
    const source = await this.#source(name);
    if (source === undefined || source === null) return undefined;
    return unlessDamaged(
      async () => {
        const pixi = await readPixiTexture(source);
        return { ...pictureOf(name, pixi?.pixels ?? source), resolution: pixi?.resolution };
      },
      (cause) => warn(`the texture ${found(name)} cannot be read: ${cause}.`),
    );
  }

  /** For an effect of our own, which needs no sizes. */
  async passOn(name: string): Promise<void> {
    const source = this.used.get(name) ?? (await this.#source(name));
    if (source) this.use({ name, source });
  }

  use({ name, source }: Pick<Picture, "name" | "source">): string {
    if (!isSizeAlone(source)) this.used.set(name, source);
    return name;
  }

  /** Unrelated files give their pictures the same name, so the content goes into it, as an FNV-1a hash. */
  useOwn(name: string, source: Uint8Array | RawTexture): string {
    const bytes = source instanceof Uint8Array ? source : source.data;
    let hash = 0x811c9dc5;
    for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    const stem = stemOf(name).slice(0, 40).replace(/\W+/g, "-").replace(/^-|-$/g, "") || "texture";
    const type = source instanceof Uint8Array ? imageType(source) : "png";
    return this.use({ name: `${stem}-${(hash >>> 0).toString(16).padStart(8, "0")}.${type}`, source });
  }
}

import type { Layer } from "./generated/public.js";

/** A key that names a texture. `path` is within its layer. */
export interface TextureKey {
  path: string;
  name: string;
  rename(name: string): void;
}

/** Every texture that a layer of a file names. */
export function textureKeysOf({ sprite, trail, render, textures = {} }: Layer): TextureKey[] {
  const keysIn = <Key extends string>(
    prefix: string,
    holder: Partial<Record<Key, string>>,
    key: Key,
  ): TextureKey[] => {
    const name = holder[key];
    const rename = (next: string): void => void (holder[key] = next);
    return name === undefined ? [] : [{ path: `${prefix}.${key}`, name, rename }];
  };
  return [
    ...keysIn("sprite", sprite ?? {}, "texture"),
    ...keysIn("trail", trail ?? {}, "texture"),
    ...keysIn("render.dissolve", render?.dissolve ?? {}, "texture"),
    ...Object.keys(textures).flatMap((key) => keysIn("textures", textures, key)),
  ];
}

import { generateImage, PICTURE_NAMES } from "../pictures/index.js";
import { ImageLibrary, type OwnTextures, type Pictures, type Sprite } from "./image-library.js";
import { SpriteImage } from "./sprite-image.js";

export type { LayerImages, OwnTextures, Sprite, Textures } from "./image-library.js";

/** Generated when first used, and shared by every library. */
const builtIn = new Map<string, SpriteImage>();

function builtInImage(name: string): SpriteImage {
  const image = builtIn.get(name) ?? new SpriteImage(generateImage.bind(null, name));
  builtIn.set(name, image);
  return image;
}

/** A material samples even a built-in shape as an image. */
export function imageOf(sprite: Sprite): SpriteImage {
  return typeof sprite === "string" ? builtInImage(sprite) : sprite;
}

export const PICTURES: Pictures = { names: PICTURE_NAMES, imageOf };

/** A renderer's images, with the built-in pictures at hand. */
export class TextureLibrary<Own = never> extends ImageLibrary<Own> {
  constructor(onChange?: () => void, own?: OwnTextures<Own>) {
    super(PICTURES, onChange, own);
  }
}

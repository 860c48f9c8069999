import type { Texture } from "three";
import { className, isTextureSource, readPixels } from "../drawing/images.js";
import type { Pixels } from "../pictures/pixels.js";
import type { OwnTextures } from "../drawing/textures.js";

/** Milliseconds. A loader gives its texture an image later, and no event reports that or a failure. */
const WAIT = { between: 20, most: 60_000 };

function upsideDown({ width, height, data }: Pixels): Pixels {
  const flipped = new Uint8Array(data.length);
  const row = width * 4;
  for (let y = 0; y < height; y++) flipped.set(data.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return { width, height, data: flipped };
}

async function readWhenLoaded(texture: Texture): Promise<Pixels> {
  for (let waited = 0; !texture.image; waited += WAIT.between) {
    if (waited >= WAIT.most) throw new Error("it still has no image after a minute. Did its loader fail?");
    await new Promise((resolve) => setTimeout(resolve, WAIT.between));
  }
  return read(texture);
}

/** Copies the pixels in the orientation that a `Sprite` shows. */
function read(texture: Texture): Pixels | Promise<Pixels> {
  const { image } = texture;
  if (!image) return readWhenLoaded(texture);
  if ("isCompressedTexture" in texture || !isTextureSource(image)) {
    throw new Error(
      "a compressed, video, cube or render-target texture cannot be copied. Give one made from an image, " +
        "a canvas or RGBA bytes",
    );
  }
  const pixels = readPixels(image);
  // WebGL ignores flipY for an ImageBitmap.
  if (texture.flipY && className(image) !== "ImageBitmap") return pixels;
  return pixels instanceof Promise ? pixels.then(upsideDown) : upsideDown(pixels);
}

export const THREE_TEXTURES: OwnTextures<Texture> = {
  noun: "a three.js texture",
  accepts: (source): source is Texture =>
    (source as Texture | null)?.isTexture === true && "flipY" in (source as Texture),
  read,
};

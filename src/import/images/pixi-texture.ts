// The pixels of a Pixi `Texture`. The emitter runs on versions 6 and 7, and Sparkdrift's view on 8.
import { PIXI_TEXTURES, type PixiTextures } from "../../pixi/textures.js";
import type { RawTexture } from "../types.js";

type Texture = Exclude<PixiTextures, readonly unknown[]>;

interface OlderTexture extends Pick<Texture, "orig" | "trim"> {
  _uvs: Texture["uvs"];
  baseTexture: {
    realWidth: number;
    realHeight: number;
    resolution: number;
    alphaMode: number;
    resource: { source?: unknown; data?: unknown; load(): Promise<unknown> } | null;
  };
}

/** Of `ALPHA_MODES`. */
const PREMULTIPLIED = 2;

async function upgraded(texture: OlderTexture): Promise<Texture> {
  const { resource } = texture.baseTexture;
  // `Texture.from(url)` is 1 pixel wide until it has loaded.
  await resource?.load();
  const { orig, trim, _uvs: uvs, baseTexture: base } = texture;
  const source = {
    resource: resource?.source ?? resource?.data,
    pixelWidth: base.realWidth,
    pixelHeight: base.realHeight,
    resolution: base.resolution,
    alphaMode: base.alphaMode === PREMULTIPLIED ? "premultiplied-alpha" : "no-premultiply-alpha",
  };
  return { isTexture: true, orig, trim, uvs, source } as unknown as Texture;
}

/** Nothing for any other source, or where the pixels are not at hand, as in a render texture. */
export async function readPixiTexture(
  source: unknown,
): Promise<{ pixels: RawTexture; resolution: number } | undefined> {
  const texture = "_uvs" in Object(source) ? await upgraded(source as OlderTexture) : source;
  if (Array.isArray(texture) || !PIXI_TEXTURES.accepts(texture)) return undefined;
  try {
    const { width, height, data } = PIXI_TEXTURES.read(texture) as RawTexture;
    const { resolution } = (texture as Texture).source;
    return { pixels: { width, height, data: new Uint8ClampedArray(data.buffer) }, resolution };
  } catch {
    return undefined;
  }
}

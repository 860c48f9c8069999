// Pixi gives each particle its own texture. A layer has one, so several are put together into a sheet.
import type { FrameRectangle, Layer, Sprite } from "../../format/generated/public.js";
import { either, found } from "../../format/wording.js";
import { pixelsOf, type Picture } from "../images/picture.js";
import { layOut, paste } from "../images/sheet.js";
import { unlessDamaged, type Shelf } from "../images/shelf.js";
import { formula } from "../writing.js";
import type { Animation, Art } from "./settings.js";

/** Pixi's sizes are multiples of the texture's, so one is needed even without a texture. */
const ASSUMED_WIDTH = 64;

interface Drawn {
  layer: Layer;
  /** In pixels, at a scale of 1. */
  width: number;
}

function frameIn({ frames: { length }, fps, loops }: Animation): string {
  if (fps === undefined) return formula`min(floor(t * ${length}), ${length - 1})`;
  return loops
    ? formula`mod(floor(age * ${fps}), ${length})`
    : formula`min(floor(age * ${fps}), ${length - 1})`;
}

function playing(art: Art, sprite: Sprite): Layer {
  if (art.type !== "animated") {
    const startFrame = art.type === "random" ? "random" : `mod(id, ${art.names.length})`;
    return { sprite: { ...sprite, fps: 0, startFrame } };
  }
  const { animations } = art;
  const [only] = animations;
  if (animations.length === 1) {
    const isPlain = only.loops || only.fps === undefined;
    return isPlain
      ? { sprite: { ...sprite, fps: only.fps } }
      : { sprite, onUpdate: [`frame = ${frameIn(only)}`] };
  }
  let first = 0;
  const onUpdate = animations.map((animation, index) => {
    const assignment = `frame = clip == ${index} ? ${first} + ${frameIn(animation)} : frame`;
    first += animation.frames.length;
    return assignment;
  });
  return { sprite, attributes: { clip: { pick: animations.map((_, index) => index) } }, onUpdate };
}

async function sheetOf(
  pictures: Picture[],
  shelf: Shelf,
): Promise<{ texture: string; places: FrameRectangle[] }> {
  const unsized = pictures.find(({ size }) => !size);
  if (unsized) throw new Error(`the size of ${found(unsized.name)} is not known`);
  const { width, height, places } = layOut(pictures.map(({ size }) => size!));
  const sheet = { width, height, data: new Uint8ClampedArray(width * height * 4) };
  for (const [index, picture] of pictures.entries()) paste(sheet, await pixelsOf(picture), places[index]);
  return { texture: shelf.useOwn("sheet", sheet), places };
}

export async function artOf(art: Art, shelf: Shelf): Promise<Drawn> {
  const { warn } = art.mention;
  const frames =
    art.type === "animated" ? art.animations.flatMap((animation) => animation.frames) : art.names;
  const names = [...new Set(frames)];
  const pictures: Picture[] = [];
  const missing: string[] = [];
  for (const name of names) {
    const picture = await shelf.find(name, warn);
    if (picture) pictures.push(picture);
    else missing.push(found(name));
  }
  const [first] = pictures;
  const lack =
    missing.length > 0 ? `no texture was given for ${either(missing)}` : "the file names no texture";
  if (!first) {
    warn(`${lack}, so a soft dot is drawn, and its size assumed to be ${ASSUMED_WIDTH} pixels.`);
    return { layer: {}, width: ASSUMED_WIDTH };
  }

  const { resolution = 1 } = first;
  const alone = `so ${found(first.name)} alone is drawn`;
  if (missing.length > 0) warn(`${lack}, ${alone}.`);
  else if (names.length > 1) {
    const sheet = await unlessDamaged(
      () => sheetOf(pictures, shelf),
      (cause) => warn(`the textures cannot be put into one sheet (${cause}), ${alone}.`),
    );
    if (sheet) {
      const sprite = {
        texture: sheet.texture,
        frames: frames.map((name) => sheet.places[names.indexOf(name)]),
      };
      return {
        layer: playing(art, sprite),
        width: Math.max(...sheet.places.map(({ width }) => width)) / resolution,
      };
    }
  }
  if (!first.size)
    warn(`the size of ${found(first.name)} is not known, and is assumed to be ${ASSUMED_WIDTH} pixels.`);
  return {
    layer: { sprite: { texture: shelf.use(first) } },
    width: (first.size?.width ?? ASSUMED_WIDTH) / resolution,
  };
}

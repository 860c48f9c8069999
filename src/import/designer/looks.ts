import type { Layer, Value } from "../../format/generated/public.js";
import { found } from "../../format/wording.js";
import type { Fields } from "../fields.js";
import { embeddedPicture, imageType } from "../images/picture.js";
import { isGreyWithAlpha } from "../images/png.js";
import { unlessDamaged, type Shelf } from "../images/shelf.js";
import type { RawTexture } from "../types.js";
import { changing, formula, hexOf, tidy } from "../writing.js";
import { drawn, varied, type Dialect, type Varied } from "./varied.js";

const CHANNELS = ["Red", "Green", "Blue", "Alpha"];
const PRIMARIES = ["#f00", "#0f0", "#00f"];

export function sizeOf(file: Fields, dialect: Dialect): Layer {
  const least = dialect === "pex" ? 0.1 : 0;
  const start = drawn(varied(file, "startParticleSize"), least);
  const end = varied(
    file,
    "finishParticleSize",
    file.spelling("FinishParticleSizeVariance", "finishParticleSizeVariance"),
  );
  return { size: dialect === "plist" && end.base === -1 ? start : changing(start, drawn(end, least)) };
}

export function channelsOf(file: Fields, when: "start" | "finish"): Varied[] {
  return CHANNELS.map((name) => varied(file, `${when}Color${name}`, `${when}ColorVariance${name}`));
}

/** Each channel has a draw of its own, which a range of two colours cannot say. */
function colorOf(channels: Varied[]): string {
  const values = channels.slice(0, 3).map((channel) => drawn(channel, 0, 1));
  if (values.every((value) => typeof value === "number")) return hexOf(values);
  return values
    .flatMap((value, index) => (value === 0 ? [] : formula`${value} * ${PRIMARIES[index]}`))
    .join(" + ");
}

export function colorsOf(file: Fields, dialect: Dialect): Layer {
  const [start, end] = [channelsOf(file, "start"), channelsOf(file, "finish")];
  const [startColor, endColor] = [colorOf(start), colorOf(end)];
  const layer: Layer = {
    color: startColor.includes("random")
      ? { start: startColor, end: endColor }
      : changing(startColor, endColor),
    alpha: { start: drawn(start[3], 0, 1), end: drawn(end[3], 0, 1) },
  };
  const exceeds = ({ base, variance }: Varied): boolean => base - variance < 0 || base + variance > 1;
  if (dialect === "plist" || ![...start, ...end].some(exceeds)) return layer;

  // Starling blends first and clamps afterwards, so a channel that starts above 1 stays full for a while.
  const attributes = CHANNELS.flatMap((name, index): [string, Value][] => [
    [`start${name}`, drawn(start[index])],
    [`end${name}`, drawn(end[index])],
  ]);
  return {
    attributes: Object.fromEntries(attributes),
    onUpdate: CHANNELS.map((name, index) => `${"rgba"[index]} = mix(start${name}, end${name}, t)`),
  };
}

export interface Textured {
  layer: Layer;
  /** Whether the original multiplies the texture's colour by an alpha as it loads it. */
  isPremultiplied: boolean;
}

/** A JPEG has no alpha, and Cocos loads a PNG of grey and alpha as it is. */
function premultiplies(source: unknown, dialect: Dialect): boolean {
  if (!(source instanceof Uint8Array)) return true;
  const type = imageType(source);
  return type !== "jpg" && !(dialect === "plist" && type === "png" && isGreyWithAlpha(source));
}

/** The file beside the emitter comes first, as in Cocos, and then the embedded one. */
export async function spriteOf(file: Fields, dialect: Dialect, shelf: Shelf): Promise<Textured> {
  const name = file.text("textureFileName") ?? shelf.names[0];
  const data = file.raw("textureImageData");
  const warn = (problem: string): void => file.warn("textureFileName", problem);
  const given = name === undefined ? undefined : await shelf.find(name, warn);
  const picture =
    given ??
    (await unlessDamaged(
      () => (data === undefined ? undefined : embeddedPicture(name ?? "", data)),
      (cause) => file.warn("textureImageData", `the embedded image cannot be read: ${cause}.`),
    ));
  if (!picture) {
    warn(
      `${name ? `the texture ${found(name)} was not given` : "the file has no texture"}, so a soft dot is drawn.`,
    );
    return { layer: {}, isPremultiplied: false };
  }
  const texture = given
    ? shelf.use(given)
    : shelf.useOwn(picture.name, picture.source as Uint8Array | RawTexture);
  const isPremultiplied = premultiplies(picture.source, dialect);
  if (dialect === "pex") return { layer: { sprite: { texture } }, isPremultiplied };
  // Cocos stretches every picture to a square.
  if (!picture.size) warn(`the size of ${found(name)} is not known, so it is assumed to be square.`);
  const aspect = picture.size ? tidy(picture.size.width / picture.size.height) : 1;
  return { layer: { sprite: { texture }, render: aspect === 1 ? undefined : { aspect } }, isPremultiplied };
}

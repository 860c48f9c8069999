import { isObject } from "../format/check.js";
import { EffectError } from "../format/error.js";
import type { Effect, Layer } from "../format/generated/public.js";
import { isParticlesConfig } from "../format/page.js";
import { textureKeysOf } from "../format/texture-keys.js";
import { readEffect } from "../format/read.js";
import { found, suggestion } from "../format/wording.js";
import { startsWith } from "./bytes.js";
import { readBinaryPlist } from "./designer/binary-plist.js";
import { designerLayer } from "./designer/emitter.js";
import { readXml } from "./designer/xml.js";
import { ImportError } from "./error.js";
import { Fields } from "./fields.js";
import { imageType } from "./images/picture.js";
import { Shelf } from "./images/shelf.js";
import { checkLimit } from "./limits.js";
import { configEffect, isEmptyConfig } from "./particles-js/config.js";
import { dialectOf } from "./particles-js/dialect.js";
import { pixiLayer } from "./pixi/emitter.js";
import { decodeText, parseJson, refuseMergeMarkers } from "./text.js";
import type { ImportedEffect, ImportOptions } from "./types.js";

interface Parsed {
  format: ImportedEffect["format"];
  values: Record<string, unknown>;
}

const OPTIONS = ["textures", "yUp", "behaviors"];
const EXPECTED =
  "Expected a Sparkdrift effect, Pixi emitter JSON, a Cocos .plist, a Starling .pex or a particles.js config";
const PIXI_KEYS = [
  "lifetime",
  "frequency",
  "emitterLifetime",
  "maxParticles",
  "addAtBack",
  "pos",
  "spawnType",
];

function fromJson(values: unknown): Parsed {
  if (!isObject(values)) throw new ImportError(`${EXPECTED}, found ${found(values)}.`);
  if (Object.keys(values).length === 0) throw new ImportError(`${EXPECTED}, found an empty object.`);
  const has = (key: string): boolean => Object.hasOwn(values, key);
  if (isParticlesConfig(values) || isEmptyConfig(values)) return { format: dialectOf(values), values };
  // Particle Designer also saves its dictionary as JSON.
  if (has("particleLifespan")) return { format: "plist", values };
  // One such key alone is more likely a slip in a file of our own.
  const isPixi = PIXI_KEYS.filter(has).length > 1 || (isObject(values.lifetime) && "min" in values.lifetime);
  return { format: !isPixi ? "sparkdrift" : has("behaviors") ? "pixi" : "pixi-legacy", values };
}

function fromText(whole: string): Parsed {
  // A byte-order mark counts as white space.
  const text = whole.trim();
  if (text === "") throw new ImportError("The file is empty.");
  if (text.startsWith("bplist"))
    throw new ImportError(`${EXPECTED}, found binary data. If it was read as text, pass its bytes instead.`);
  if (text.includes("\0"))
    throw new ImportError(
      `${EXPECTED}, found binary data, or UTF-16 that is read as UTF-8. Save it as UTF-8.`,
    );
  if (text.startsWith("<")) {
    refuseMergeMarkers(whole);
    return readXml(text);
  }
  if (/^([{[]|\/[/*])/.test(text)) return fromJson(parseJson(whole));
  const hint = /^\S{1,200}\.\w+$/.test(text) ? " Pass the file's contents, not its name." : "";
  throw new ImportError(`${EXPECTED}, found text that begins ${found(text)}.${hint}`);
}

function parse(file: unknown, warnings: string[]): Parsed {
  if (typeof file === "string") {
    checkLimit("fileBytes", file.length, "The file's size");
    return fromText(file);
  }
  if (isObject(file) && Object.keys(file).length > 0) return fromJson(file);
  if (!ArrayBuffer.isView(file) && !(file instanceof ArrayBuffer))
    throw new ImportError(`Expected a file's bytes, its text or its parsed JSON, found ${found(file)}.`);
  const bytes = ArrayBuffer.isView(file)
    ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
    : new Uint8Array(file);
  checkLimit("fileBytes", bytes.length, "The file's size");
  if (startsWith(bytes, "bplist")) return { format: "plist", values: readBinaryPlist(bytes) };
  if (imageType(bytes)) throw new ImportError(`${EXPECTED}, found an image.`);
  if (startsWith(bytes, "PK\x03\x04") || startsWith(bytes, "\x1f\x8b"))
    throw new ImportError(`${EXPECTED}, found a compressed archive. Unpack it first.`);
  const text = decodeText(bytes);
  if (text.includes("\uFFFD"))
    warnings.push("The file is not UTF-8, so some letters were lost. Save it as UTF-8.");
  return fromText(text);
}

function checkEffect(effect: unknown, { behaviors = [] }: ImportOptions, preface: string): readonly Layer[] {
  try {
    readEffect(
      effect,
      behaviors.map(({ format }) => format),
    );
  } catch (cause) {
    throw cause instanceof EffectError ? new ImportError(preface + cause.message, { cause }) : cause;
  }
  return (effect as { layers?: Layer[] }).layers ?? [effect as Layer];
}

/**
 * Opens a Sparkdrift effect, a Pixi emitter, a Cocos `.plist`, a Starling `.pex` or a config of particles.js or
 * tsParticles, whichever the content shows it to be. Another tool's effect comes out in pixels, with y up and the emitter at the origin.
 */
export async function importEffect<Source = never>(
  file: string | ArrayBuffer | ArrayBufferView | object,
  options: ImportOptions<Source> = {},
): Promise<ImportedEffect<Source>> {
  const stray = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (stray) throw new ImportError(`Unknown option ${found(stray)}. ${suggestion(stray, OPTIONS)}`);
  const warnings: string[] = [];
  const { format, values } = parse(file, warnings);
  const shelf = new Shelf(options.textures);
  let effect = values as Effect;
  const isConfig = format === "particles.js" || format === "tsparticles";
  if (format !== "sparkdrift") {
    const fields = new Fields(values, warnings);
    const content = isConfig
      ? configEffect(fields, format)
      : format === "plist" || format === "pex"
        ? await designerLayer(fields, format, shelf, options.yUp)
        : await pixiLayer(fields, format, shelf);
    // Through JSON, so that no key is left undefined.
    effect = JSON.parse(JSON.stringify({ version: 1, dimensions: 2, ...content })) as Effect;
  }
  const layers = checkEffect(
    effect,
    options,
    format === "sparkdrift" ? "" : "The file's values do not fit an effect. ",
  );
  if (isConfig || format === "sparkdrift")
    for (const { name } of layers.flatMap(textureKeysOf)) await shelf.passOn(name);
  const textures = Object.fromEntries(shelf.used) as ImportedEffect<Source>["textures"];
  return { effect, textures, format, warnings: [...new Set(warnings)] };
}

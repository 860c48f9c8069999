// From whatever `attach` is given to an effect. Ready effects and the importer are loaded only when they are needed.
import type { TextureSource } from "../drawing/images.js";
import type { ReadyEffect } from "../effects/ready.js";
import { isObject } from "../format/check.js";
import type { Effect, Layer } from "../format/generated/public.js";
import { isParticlesConfig } from "../format/page.js";
import { textureKeysOf } from "../format/texture-keys.js";
import { found, suggestion } from "../format/wording.js";
import { refuse } from "../world/arguments.js";
import type { EffectSource } from "./options.js";

type Textures = Readonly<Record<string, TextureSource>>;

export interface OpenedEffect {
  effect: Effect;
  textures: Textures;
  /** For a ready effect that shows nothing until it is moved. */
  isLed?: boolean;
}

async function readyEffect(name: string): Promise<ReadyEffect> {
  const key = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  let effects: Record<string, ReadyEffect> = await import("../effects/for-pages.js");
  if (!Object.hasOwn(effects, key)) effects = await import("../effects/index.js");
  if (Object.hasOwn(effects, key)) return effects[key];
  throw new TypeError(
    `effect: there is no ready effect ${found(name)}. ${suggestion(key, Object.keys(effects))}`,
  );
}

function parse(text: string, origin: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new SyntaxError(`${origin} is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

async function download(url: URL): Promise<unknown> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`${url} could not be fetched. On another origin, it needs CORS headers.`, { cause });
  });
  if (!response.ok) throw new Error(`${url} could not be fetched: status ${response.status}.`);
  return parse(await response.text(), url.href);
}

/** The images that a file names by URL are beside it. */
function imagesBeside(effect: Effect, url: URL): Textures {
  const layers = ("layers" in effect && Array.isArray(effect.layers) ? effect.layers : [effect]).filter(
    isObject,
  );
  const names = (layers as Layer[]).flatMap(textureKeysOf).map(({ name }) => String(name));
  return Object.fromEntries(
    names.filter((name) => /[./]/.test(name)).map((name) => [name, new URL(name, url).href]),
  );
}

async function fromJson(json: unknown, textures: Textures, url?: URL): Promise<OpenedEffect> {
  if (!isObject(json)) refuse("effect", "an effect, a ready effect's name or a URL", json);
  if (!isParticlesConfig(json))
    return { effect: json, textures: { ...(url && imagesBeside(json, url)), ...textures } };
  const { importEffect } = await import("../import/index.js");
  const imported = await importEffect(json);
  if (imported.warnings.length > 0)
    console.warn(`Sparkdrift: Parts of this config are left out.\n${imported.warnings.join("\n")}`);
  return { effect: imported.effect, textures: { ...imported.textures, ...textures } };
}

export async function openEffect(source: EffectSource, textures: Textures): Promise<OpenedEffect> {
  if (typeof source === "string") {
    if (/^[\w-]+$/.test(source)) {
      const effect = await readyEffect(source);
      const isLed = effect.meta.camera === "2d" && effect.layers.some(({ emit }) => emit?.perDistance);
      return { effect, textures, isLed };
    }
    if (/^\s*\{/.test(source)) return fromJson(parse(source.trim(), "The effect"), textures);
  } else if (!(source instanceof URL)) return fromJson(source, textures);
  const url = new URL(source, document.baseURI);
  return fromJson(await download(url), textures, url.protocol.startsWith("http") ? url : undefined);
}

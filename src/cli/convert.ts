import { encode } from "fast-png";
import { lstat, mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { textureKeysOf } from "../format/texture-keys.js";
import { UsageError, type Command } from "./command.js";
import { layersOf } from "./layers.js";
import { IMAGE_NAME, open, type Opened } from "./open.js";
import { replaceFile } from "./replace.js";

const OPTIONS = {
  out: { type: "string", short: "o" },
  force: { type: "boolean", short: "f" },
  texture: { type: "string", short: "t", multiple: true },
  "y-up": { type: "boolean" },
} as const;

/** `out` is a folder if it is one, ends like one or has no extension. */
async function effectPath(file: string, out: string | undefined): Promise<string> {
  const isFolder =
    out === undefined ||
    /[\\/]$/.test(out) ||
    !extname(out) ||
    (await stat(out).catch(() => null))?.isDirectory();
  if (!isFolder) return out;
  const stem = join(out ?? dirname(file), parse(file).name);
  return resolve(`${stem}.json`) === resolve(file) ? `${stem}.sparkdrift.json` : `${stem}.json`;
}

/** One plain file name, whatever the texture is called, and none that is `taken`, even in another case. */
function fileName(texture: string, isPng: boolean, taken: Set<string>): string {
  const { name, ext } = parse(texture.replaceAll("\\", "/"));
  const plain =
    name
      .slice(0, 80)
      .replace(/[^\w-]+/g, "-")
      .replace(/^-|-$/g, "") || "texture";
  // Windows takes these names for devices.
  const stem = plain.replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, "$1-texture");
  const extension = isPng || /^\.png$/i.test(ext) || !IMAGE_NAME.test(ext) ? ".png" : ext;
  let candidate = stem + extension;
  for (let copy = 2; taken.has(candidate.toLowerCase()); copy++) candidate = `${stem}-${copy}${extension}`;
  taken.add(candidate.toLowerCase());
  return candidate;
}

/** By path. The effect is changed to name the textures' files. */
function filesOf({ effect, textures }: Opened, path: string): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const names = new Map<string | undefined, string>();
  const taken = new Set([parse(path).base.toLowerCase()]);
  for (const [texture, source] of Object.entries(textures)) {
    const isRaw = !(source instanceof Uint8Array);
    const name = fileName(texture, isRaw, taken);
    names.set(texture, name);
    files.set(join(dirname(path), name), isRaw ? encode(source) : source);
  }
  for (const [, layer] of layersOf(effect)) {
    for (const { name, rename } of textureKeysOf(layer)) rename(names.get(name) ?? name);
  }
  return files.set(path, Buffer.from(`${JSON.stringify(effect, undefined, 2)}\n`));
}

export const convert: Command = {
  usage: "FILE [-o OUT] [--force] [--texture IMAGE]... [--y-up]",
  summary:
    "Writes a Pixi, Cocos, Starling or particles.js file as a Sparkdrift effect, with its textures beside it.",
  async run(args) {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    if (positionals.length !== 1) throw new UsageError(`expected one file, found ${positionals.length}.`);
    const [file] = positionals;
    const opened = await open(file, values);
    const path = await effectPath(file, values.out);
    const files = filesOf(opened, path);

    // Nothing is written until everything can be. A texture that is there already needs no writing.
    for (const [target, bytes] of files) {
      const existing = await lstat(target).catch(() => undefined);
      if (!existing) continue;
      const mayBeSame = target !== path && existing.isFile() && existing.size === bytes.length;
      if (mayBeSame && (await readFile(target)).equals(bytes)) files.delete(target);
      else if (existing.isDirectory()) throw new Error(`${target} is a folder. Nothing was written.`);
      else if (!values.force)
        throw new Error(`${target} exists. Nothing was written; pass --force to replace it.`);
    }
    await mkdir(dirname(path), { recursive: true });
    for (const warning of opened.warnings) console.error(`${file}: warning: ${warning}`);
    for (const [target, bytes] of files) {
      await (values.force ? replaceFile(target, bytes) : writeFile(target, bytes, { flag: "wx" }));
      console.log(`wrote ${target}`);
    }
    return 0;
  },
};

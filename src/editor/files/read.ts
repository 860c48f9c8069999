// From a file of any format to the text of a document.
import { importEffect } from "sparkdrift/import";
import { check } from "../document/check.js";
import { setAt, type JsonObject } from "../document/json.js";
import { print, rewrite } from "../document/rewrite.js";
import type { Origin } from "../document/store.js";
import { texturesOf } from "../preview/playable.js";
import { embed, fetchPicture } from "./pictures.js";
import { stemOf } from "./transfer.js";

export interface Source {
  file: File;
  pictures: File[];
  yUp?: boolean;
}

export interface Reading {
  origin: Origin;
  warnings?: string[];
  /** What it was imported from, if that is in another tool's format. */
  source?: Source;
}

export const originOf = (name: string, text: string): Origin => ({
  id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
  file: `${name}.json`,
  text,
});

function decode(bytes: Uint8Array): string {
  const encoding =
    bytes[0] === 0xff || bytes[1] === 0
      ? "utf-16le"
      : bytes[0] === 0xfe || bytes[0] === 0
        ? "utf-16be"
        : "utf-8";
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

/** Whether a text that does not load is ours to mend. A merge may have put its markers first. */
function isJson(name: string, text: string): boolean {
  const start = text.trimStart().replace(/^<{7}.*\s*/, "");
  return (
    /^(\{|\/[/*])/.test(start) || (/\.jsonc?$/i.test(name) && /^[^<]/.test(start) && !text.includes("\0"))
  );
}

const bytesOf = async (file: Blob): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await file.arrayBuffer());

export async function read(source: Source): Promise<Reading> {
  const { file, pictures, yUp } = source;
  const bytes = await bytesOf(file);
  const own = { ...originOf("", decode(bytes)), file: file.name };
  // Plain UTF-8 comes back from the text, so a draft need not hold it twice.
  if (/[\0\uFFFD]/.test(new TextDecoder().decode(bytes))) own.bytes = bytes;
  const given = await Promise.all(pictures.map(async (each) => [each.name, await bytesOf(each)] as const));
  const imported = await importEffect(bytes, { textures: Object.fromEntries(given), yUp }).catch(
    (error: Error) => error,
  );
  if (imported instanceof Error) {
    // A faulty effect opens with its error in place, to be mended here.
    if (!isJson(file.name, own.text)) throw imported;
    const { problem } = check(own.text);
    const isExplained =
      !problem || problem.offset !== undefined || imported.message.includes(problem.message);
    return { origin: own, warnings: isExplained ? [] : [imported.message] };
  }
  const { format, textures, warnings } = imported;
  const plain = imported.effect as JsonObject;
  let effect = plain;
  for (const { path, name } of texturesOf(plain)) {
    const picture = Object.hasOwn(textures, name)
      ? textures[name]
      : pictures.find((each) => stemOf(each.name) === stemOf(name));
    if (picture) effect = setAt(effect, path, await embed(picture));
  }
  if (format !== "sparkdrift") {
    const stem = stemOf(file.name) + (/\.json$/i.test(file.name) ? ".sparkdrift" : "");
    return { origin: originOf(stem, print(effect)), warnings, source };
  }
  if (effect === plain) return { origin: own, warnings };
  return { origin: { ...own, text: rewrite(own.text, plain, effect), bytes: undefined }, warnings };
}

/** The pictures that another tool's file names, from the folder that the command serves. Our own load theirs as they play. */
export async function picturesBeside(file: File): Promise<File[]> {
  const names = new Set<string>();
  const textures = (name: string): undefined => void names.add(name);
  const imported = await importEffect(await bytesOf(file), { textures }).catch(() => undefined);
  if (!imported || imported.format === "sparkdrift") return [];
  const find = async (name: string): Promise<File[]> => {
    const parts = name.split(/[/\\]/).map(encodeURIComponent);
    for (const path of new Set([parts.join("/"), parts.at(-1), `${parts.join("/")}.png`])) {
      const picture = await fetchPicture(`./${path}`);
      if (picture) return [new File([picture], name, { type: picture.type })];
    }
    return [];
  };
  return (await Promise.all([...names].map(find))).flat();
}

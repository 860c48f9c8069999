// Turns files, text and ready effects into the document.
import { importEffect } from "sparkdrift/import";
import { check } from "../document/check.js";
import { setAt, type JsonObject } from "../document/json.js";
import { layerPath } from "../document/layers.js";
import { print } from "../document/rewrite.js";
import { current, openDocument, useDocument, type Origin } from "../document/store.js";
import { isModel } from "../geometry/files.js";
import { addMeshCollider } from "../panels/behaviors.js";
import { texturesOf } from "../preview/playable.js";
import { attempt, dismiss, notify, useSession, type Notice } from "../session.js";
import { diskName } from "./disk-name.js";
import { embed, setPicture } from "./pictures.js";
import { stemOf } from "./transfer.js";

export interface Reading {
  origin: Origin;
  /** Whether it is in another tool's format. */
  isForeign: boolean;
  warnings: string[];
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

export async function read(file: File, pictures: File[] = [], yUp?: boolean): Promise<Reading> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const own = { ...originOf("", decode(bytes)), file: file.name, bytes };
  const given = await Promise.all(
    pictures.map(async (each) => [each.name, new Uint8Array(await each.arrayBuffer())] as const),
  );
  const imported = await importEffect(bytes, { textures: Object.fromEntries(given), yUp }).catch(
    (error: Error) => error,
  );
  if (imported instanceof Error) {
    // A faulty effect opens with its error in place, to be mended here.
    if (!/^\s*\{/.test(own.text)) throw imported;
    const isExplained = imported.message.includes(check(own.text).problem?.message ?? "");
    return { origin: own, isForeign: false, warnings: isExplained ? [] : [imported.message] };
  }
  const { format, textures, warnings } = imported;
  let effect = imported.effect as JsonObject;
  for (const { path, name } of texturesOf(effect)) {
    const picture = Object.hasOwn(textures, name)
      ? textures[name]
      : pictures.find((each) => stemOf(each.name) === stemOf(name));
    if (picture) effect = setAt(effect, path, await embed(picture));
  }
  if (format !== "sparkdrift") {
    const stem = stemOf(file.name) + (/\.json$/i.test(file.name) ? ".sparkdrift" : "");
    return { origin: originOf(stem, print(effect)), isForeign: true, warnings };
  }
  if (effect !== imported.effect)
    return { origin: originOf(stemOf(file.name), print(effect)), isForeign: false, warnings };
  return {
    origin: check(own.text).problem ? { ...own, text: print(effect) } : own,
    isForeign: false,
    warnings,
  };
}

export function open(origin: Origin, warnings: string[] = [], actions?: Notice["actions"]): void {
  openDocument(origin);
  if (!diskName) useDocument.setState({ saved: origin.text });
  useSession.setState({ dialog: undefined });
  for (const topic of ["textures", "warnings"]) dismiss(topic);
  if (warnings.length)
    notify({
      topic: "warnings",
      tone: "warning",
      title: `Opened with ${warnings.length === 1 ? "a warning" : `${warnings.length} warnings`}`,
      lines: warnings,
      actions,
    });
}

export const openEffect = (name: string, effect: object): void =>
  open(originOf(name, print(effect as JsonObject)));

/** An import's sizes depend on its pictures, so it is done again if they come before any edit. */
let lastImport: { file: File; pictures: File[]; yUp?: boolean; text: string } | undefined;

async function openFile(file: File, pictures: File[], yUp?: boolean): Promise<void> {
  const { origin, warnings, isForeign } = await read(file, pictures, yUp);
  lastImport = isForeign ? { file, pictures, yUp, text: origin.text } : undefined;
  const mayFlip = !yUp && warnings.some((warning) => warning.includes("yUp"));
  open(origin, warnings, mayFlip ? { "Flip it": () => openFile(file, pictures, true) } : {});
}

async function takePictures(pictures: File[]): Promise<void> {
  const { json, text } = current();
  if (lastImport?.text === text) {
    const { file, pictures: earlier, yUp } = lastImport;
    if ((await read(file, [...earlier, ...pictures], yUp)).origin.text !== text)
      return openFile(file, [...earlier, ...pictures], yUp);
  }
  const awaited = texturesOf(json).flatMap(({ path, name }) =>
    pictures
      .filter((each) => stemOf(each.name) === stemOf(name) && name.includes("."))
      .map((picture) => ({ path, picture })),
  );
  const chosen = {
    path: [...layerPath(json, useSession.getState().layer), "sprite", "texture"],
    picture: pictures[0],
  };
  for (const { path, picture } of awaited.length ? awaited : [chosen]) await setPicture(path, picture);
  dismiss("textures");
}

/** An effect with its pictures, or pictures alone. */
export async function openFiles(files: File[]): Promise<void> {
  const pictures = files.filter(({ type }) => type.startsWith("image/"));
  const file = files.find((each) => !pictures.includes(each));
  if (files.length === 0) return;
  useSession.setState({ dialog: undefined });
  const model = files.find(isModel);
  if (model) return attempt(`${model.name} cannot be used`, () => addMeshCollider(files));
  await attempt(`${(file ?? pictures[0]).name} cannot be opened`, () =>
    file ? openFile(file, pictures) : takePictures(pictures),
  );
}

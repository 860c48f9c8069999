// Turns files, text and ready effects into the document.
import type { JsonObject } from "../document/json.js";
import { layerPath } from "../document/layers.js";
import { print } from "../document/rewrite.js";
import { current, openDocument, useDocument } from "../document/store.js";
import { isModel } from "../geometry/files.js";
import { addMeshCollider } from "../panels/behaviors.js";
import { texturesOf } from "../preview/playable.js";
import { ask, attempt, notify, useSession } from "../session.js";
import { setPicture } from "./pictures.js";
import { originOf, read, type Reading } from "./read.js";
import { diskName } from "./server.js";
import { stemOf } from "./transfer.js";

/** An import's sizes depend on its pictures, so it is done again if they come before any edit. */
let lastOpened: Reading | undefined;

export function open(reading: Reading): void {
  const { origin, warnings = [], source } = (lastOpened = reading);
  openDocument(origin);
  if (!diskName) useDocument.setState({ saved: origin.text });
  useSession.setState({ dialog: undefined });
  if (warnings.length === 0) return;
  const mayFlip = source && !source.yUp && warnings.some((warning) => warning.includes("yUp"));
  notify({
    topic: "warnings",
    tone: "warning",
    lasts: "document",
    title: `Opened with ${warnings.length === 1 ? "a warning" : `${warnings.length} warnings`}`,
    lines: warnings,
    actions: mayFlip ? { "Flip it": () => read({ ...source, yUp: true }).then(open) } : {},
  });
}

export const openEffect = (name: string, effect: object): void =>
  open({ origin: originOf(name, print(effect as JsonObject)) });

/** Asks which, if there are several. */
async function oneOf(files: File[], title: string): Promise<File | undefined> {
  if (files.length === 1) return files[0];
  const choices = Object.fromEntries(files.map((file) => [file.name, file]));
  return ask(title, [], choices);
}

async function takePictures(pictures: File[]): Promise<void> {
  const { json, text } = current();
  if (lastOpened?.source && lastOpened.origin.text === text) {
    const { source } = lastOpened;
    const reading = await read({ ...source, pictures: [...source.pictures, ...pictures] });
    if (reading.origin.text !== text) return open(reading);
  }
  const awaited = texturesOf(json).flatMap(({ path, name }) =>
    pictures
      .filter((each) => stemOf(each.name) === stemOf(name) && name.includes("."))
      .map((picture) => ({ path, picture })),
  );
  for (const { path, picture } of awaited) await setPicture(path, picture);
  const picture = awaited.length === 0 && (await oneOf(pictures, "Which picture is the layer's texture?"));
  if (picture)
    await setPicture([...layerPath(json, useSession.getState().layer), "sprite", "texture"], picture);
}

/** An effect with its pictures, a model with its buffers, or pictures alone. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  useSession.setState({ dialog: undefined });
  const pictures = files.filter(({ type }) => type.startsWith("image/"));
  const buffers = files.some(isModel) ? files.filter(({ name }) => /\.bin$/i.test(name)) : [];
  const others = files.filter((each) => !pictures.includes(each) && !buffers.includes(each));
  if (others.length === 0) return attempt("The picture cannot be used", () => takePictures(pictures));
  const file = await oneOf(others, "The editor opens one file at a time. Which one?");
  if (!file) return;
  if (isModel(file)) await attempt(`${file.name} cannot be used`, () => addMeshCollider([file, ...files]));
  else await attempt(`${file.name} cannot be opened`, () => read({ file, pictures }).then(open));
}

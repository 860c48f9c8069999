// Pictures go into the effect as data URLs, so that a saved file or a link plays anywhere by itself.
import type { RawTexture } from "sparkdrift/import";
import { getAt, type Path } from "../document/json.js";
import { current, editAt, requireJson } from "../document/store.js";
import { editLayerAt } from "../inspector/edit.js";
import { siteOf } from "../preview/playable.js";
import { dataUrlOf, stemOf } from "./transfer.js";

export async function embed(picture: Blob | Uint8Array | RawTexture): Promise<string> {
  if (picture instanceof Blob) return dataUrlOf(picture);
  // Browsers tell a picture's format from its bytes, whatever the type says.
  if (picture instanceof Uint8Array)
    return dataUrlOf(new Blob([picture.slice()], { type: picture[0] === 0xff ? "image/jpeg" : "image/png" }));
  const { width, height, data } = picture;
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.putImageData(new ImageData(data.slice(), width, height), 0, 0);
  return dataUrlOf(await context.canvas.convertToBlob());
}

/** From this page's own server, and no other. */
export async function fetchPicture(url: string): Promise<Blob | undefined> {
  if (siteOf(url)) return undefined;
  const blob = await fetch(url).then(
    (response) => response.blob(),
    () => undefined,
  );
  return blob?.type.startsWith("image/") ? blob : undefined;
}

/** `path` is that of a texture. */
export async function setPicture(path: Path, file: File): Promise<void> {
  requireJson();
  const texture = await embed(file);
  await Object.assign(new Image(), { src: texture })
    .decode()
    .catch(() => {
      throw new Error(`${file.name} is not a picture that this browser can read.`);
    });
  // The picture that the file names already is the sheet that its frames describe.
  const named = getAt(current().json, path);
  const isAwaited = typeof named === "string" && named.includes(".") && stemOf(named) === stemOf(file.name);
  (isAwaited ? editAt : editLayerAt)(path, texture);
}

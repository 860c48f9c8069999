// Reads an effect file of any format, with the textures that lie beside it.
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { IMPORT_LIMITS, importEffect, type ImportedEffect } from "sparkdrift/import";

export type Opened = ImportedEffect<Uint8Array>;

export const IMAGE_NAME = /\.(png|jpe?g|gif|webp|tiff?|svg|avif)$/i;
const PROBLEMS: Record<string, string> = { ENOENT: "no such file", EACCES: "no permission to read it" };

/** The size is checked first, so that a huge file is not even read. */
async function read(path: string): Promise<Uint8Array> {
  const entry = await stat(path).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read ${path}: ${PROBLEMS[code ?? ""] ?? message}.`);
  });
  if (!entry.isFile()) throw new Error(`${path} is ${entry.isDirectory() ? "a folder, " : ""}not a file.`);
  if (entry.size > IMPORT_LIMITS.fileBytes)
    throw new Error(`The size of ${path} is over the limit of ${IMPORT_LIMITS.fileBytes / 2 ** 20} MiB.`);
  return readFile(path);
}

/** A file chooses its textures' names, so they reach only images, and only within its own folder. */
async function textureIn(folder: string, name: string): Promise<Uint8Array | undefined> {
  if (/^(data|https?):/i.test(name)) return undefined;
  const root = await realpath(folder);
  const path = name.replaceAll("\\", "/");
  for (const candidate of [path, basename(path), `${path}.png`].filter((each) => IMAGE_NAME.test(each))) {
    const real = await realpath(join(root, candidate)).catch(() => undefined);
    const way = real && relative(root, real);
    if (way && !isAbsolute(way) && way.split(sep)[0] !== "..") return read(real);
  }
  return undefined;
}

/** `texture` are image files that take the place of those beside it. */
export async function open(
  file: string,
  options: { texture?: string[]; "y-up"?: boolean } = {},
): Promise<Opened> {
  const bytes = await read(file);
  const given = await Promise.all(
    (options.texture ?? []).map(async (path) => [basename(path), await read(path)]),
  );
  return importEffect<Uint8Array>(bytes, {
    textures: given.length > 0 ? Object.fromEntries(given) : (name) => textureIn(dirname(file), name),
    yUp: options["y-up"],
  });
}

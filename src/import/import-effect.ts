import { readEffect } from "../effect/read.js";
import { ImportError } from "./error.js";
import type { ImportedEffect, ImportOptions } from "./types.js";

export async function importEffect<Source = never>(
  file: string | Uint8Array | ArrayBuffer,
  _options: ImportOptions<Source> = {},
): Promise<ImportedEffect<Source>> {
  const text = typeof file === "string" ? file : new TextDecoder().decode(file);
  try {
    readEffect(text);
    return { effect: JSON.parse(text), textures: {}, format: "sparkdrift", warnings: [] };
  } catch (cause) {
    throw new ImportError((cause as Error).message, { cause });
  }
}

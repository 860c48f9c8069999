export { ImportError } from "./error.js";
export { importEffect } from "./import-effect.js";
export type { ImportedEffect, ImportOptions, RawTexture } from "./types.js";

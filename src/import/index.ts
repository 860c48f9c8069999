export { ImportError } from "./error.js";
export { importEffect } from "./import-effect.js";
export { LIMITS as IMPORT_LIMITS } from "./limits.js";
export type { ImportedEffect, ImportOptions, RawTexture } from "./types.js";

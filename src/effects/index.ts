// Ready effects, in alphabetical order. Each is a plain literal, so a bundler keeps only those in use.
export type { ReadyEffect } from "./ready.js";
export { campfire } from "./campfire.js";
export { smoke } from "./smoke.js";
export { snow } from "./snow.js";

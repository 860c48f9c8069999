// Ready effects, in alphabetical order. Each is a plain literal, so a bundler keeps only those in use.
export type { ReadyEffect } from "./ready.js";
export { campfire } from "./campfire.js";
export { dust } from "./dust.js";
export { embers } from "./embers.js";
export { explosion } from "./explosion.js";
export { fallingLeaves } from "./falling-leaves.js";
export { fog } from "./fog.js";
export { meteors } from "./meteors.js";
export { mosquitoes } from "./mosquitoes.js";
export { muzzleFlash } from "./muzzle-flash.js";
export { rain } from "./rain.js";
export { rocketExhaust } from "./rocket-exhaust.js";
export { smoke } from "./smoke.js";
export { snow } from "./snow.js";
export { sparks } from "./sparks.js";
export { torch } from "./torch.js";
export { tornado } from "./tornado.js";

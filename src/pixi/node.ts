// The entry point in Node. Modules run in the order of their imports, so the stand-in is there just while pixi.js
// loads. Nothing is awaited, because `require` cannot load a module that waits.
import { removeStandIn } from "./navigator.js";

export * from "./index.js";

removeStandIn();

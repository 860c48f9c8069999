import { assembleProgram, type Program } from "./assemble.js";
import { composeHooks, type Hooks } from "./hooks.js";
import { materialHooks } from "./material/hooks.js";
import type { ShaderVariant } from "./variant.js";

export { layoutOf, type Program } from "./assemble.js";

/** A variant's shaders, with its material and a host's hooks. */
export function programOf(variant: ShaderVariant, host: Hooks = {}): Program {
  const hooks = variant.pixelCode ? composeHooks(materialHooks(variant, variant.pixelCode), host) : host;
  return assembleProgram(variant, hooks);
}

import type { LayeredEffect, Point } from "../scenes/scene.js";

/** By name: a number, a colour or a vector. */
export type Params = Record<string, number | string | Point>;

/** The values that an effect's params have until they are set. */
export function defaultsOf({ params = {} }: LayeredEffect): Params {
  return Object.fromEntries(
    Object.entries(params).map(([name, param]) => [
      name,
      typeof param === "object" && "value" in param ? param.value : param,
    ]),
  );
}

/** The effect with these values as its params' own. */
export function withDefaults(effect: LayeredEffect, values: Params): LayeredEffect {
  if (!effect.params) return effect;
  const params = Object.entries(effect.params).map(([name, param]) => [
    name,
    typeof param === "object" && "value" in param ? { ...param, value: values[name] } : values[name],
  ]);
  return { ...effect, params: Object.fromEntries(params) };
}

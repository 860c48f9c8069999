// A layer's material, in order: the formulas for u and v, the sprite with its tiling and gradient, the particle's
// colour, the formulas for r, g, b and a, and the dissolve.
import { EffectError, pathTo } from "../error.js";
import type { Layer } from "../generated/checked.js";
import { CHANNELS, MaterialBuilder } from "./builder.js";
import { lowerFormula } from "./formulas.js";
import { spriteCoordinate, withDissolve, withGradient } from "./keys.js";
import type { Material } from "./program.js";

function lower(layer: Layer, path: string, ownNames: readonly string[], hoists: boolean): Material {
  const { sprite, render, onPixel, textures } = layer;
  const builder = new MaterialBuilder();
  const blame = (key: string): void => {
    builder.fail = (problem) => {
      throw new EffectError(pathTo(path, key), problem);
    };
  };
  // A mesh has no vertex attribute left for the scale of its softness, so that is its first input.
  if (render.mode === "mesh" && render.softness > 0) builder.input("render.softness", { is: "emitterScale" });
  const uv = [builder.apply("u"), builder.apply("v")];
  let color: number[] | undefined;

  function readSprite(): number[] {
    const { fail } = builder;
    if (sprite.tile ?? sprite.scroll) blame("sprite");
    const place = (["x", "y"] as const).map((axis, index) =>
      spriteCoordinate(builder, layer, axis, uv[index]),
    );
    const read = builder.apply("sprite", place);
    let texel = CHANNELS.map((channel) => builder.apply("channel", [read], channel));
    if (render.gradient) {
      blame("render.gradient");
      texel = withGradient(builder, render.gradient, texel);
    }
    builder.fail = fail;
    return builder.ownColor().map((own, channel) => builder.apply("*", [texel[channel], own]));
  }

  function read(name: string): number {
    if (name === "facing") return builder.apply(name);
    return "uv".includes(name) ? uv["uv".indexOf(name)] : (color ??= readSprite())["rgba".indexOf(name)];
  }

  onPixel.forEach((expression, index) => {
    const { target, source } = expression;
    const value = lowerFormula(expression, `onPixel[${index}]`, {
      builder,
      textures,
      ownNames,
      hoists,
      read,
    });
    if ("rgba".includes(target)) (color ??= readSprite())["rgba".indexOf(target)] = value;
    else if (!color) uv["uv".indexOf(target)] = value;
    else {
      const problem = `the sprite has been read by now. Set "${target}" before any formula uses r, g, b or a.`;
      expression.fail(source.indexOf(target) + 1, problem);
    }
  });
  color ??= readSprite();
  blame("render.dissolve");
  if (render.dissolve) color = withDissolve(builder, render.dissolve, color);
  const repeats = (axis: "x" | "y", name: string): boolean =>
    (sprite.tile?.[axis] ?? 1) !== 1 ||
    (sprite.scroll?.[axis] ?? 0) !== 0 ||
    onPixel.some(({ target }) => target === name);
  return builder.finish(color, [repeats("x", "u"), repeats("y", "v")]);
}

/** For a layer whose names are resolved. `ownNames` are those of its attributes and its effect's params. */
export function materialOf(layer: Layer, path: string, ownNames: readonly string[]): Material | undefined {
  const { sprite, render, onPixel } = layer;
  if (onPixel.length === 0 && !(sprite.scroll ?? sprite.tile ?? render.gradient ?? render.dissolve)) return;
  try {
    return lower(layer, path, ownNames, true);
  } catch (error) {
    // Many formulas of a few names take fewer inputs if the pixel works them out.
    try {
      return lower(layer, path, ownNames, false);
    } catch {
      throw error;
    }
  }
}

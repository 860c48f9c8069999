// Splits an `onPixel` formula into the parts that the kernel works out for each particle, and steps for each pixel.
import { nodesOf, type Expression } from "../expression/expression.js";
import type { Tree } from "../expression/parse.js";
import { PIXEL_NAMES, sampledChannel } from "../expression/vocabulary.js";
import type { MaterialBuilder } from "./builder.js";

export interface FormulaScope {
  builder: MaterialBuilder;
  textures: Readonly<Record<string, string>>;
  /** The attributes and params, which hide built-in names. */
  ownNames: readonly string[];
  /** Whether the kernel works out all that it can, or only gives the values of names. */
  hoists: boolean;
  /** The value that one of `PIXEL_NAMES` now has. */
  read(name: string): number;
}

/** What a tree depends on: nothing, the particle, or the pixel too. */
const [CONSTANT, PER_PARTICLE, PER_PIXEL] = [0, 1, 2];

/** They give NaN for some finite arguments. */
// prettier-ignore
const PARTIAL = ["/", "%", "mod", "sqrt", "inversesqrt", "log", "log2", "pow", "asin", "acos", "smoothstep"];

function rateOf(tree: Tree, ownNames: readonly string[]): number {
  if (tree.is === "name") {
    if (ownNames.includes(tree.name)) return PER_PARTICLE;
    return PIXEL_NAMES.includes(tree.name) ? PER_PIXEL : tree.name === "pi" ? CONSTANT : PER_PARTICLE;
  }
  if (tree.is !== "call") return CONSTANT;
  if (sampledChannel(tree.name) >= 0) return PER_PIXEL;
  const least = tree.name === "random" ? PER_PARTICLE : CONSTANT;
  return Math.max(least, ...tree.args.map((arg) => rateOf(arg, ownNames)));
}

/** The same for trees of the same value. Each `random()` is a draw of its own. */
function keyOf(tree: Tree, path: string): string {
  if (tree.is !== "call") return tree.is === "name" ? tree.name : tree.is === "number" ? `${tree.value}` : "";
  if (tree.name === "random") return `${path}:${tree.column}`;
  return `${tree.name}(${tree.args.map((arg) => keyOf(arg, path)).join()})`;
}

/** `path` is that of the assignment within its layer. */
export function lowerFormula(expression: Expression, path: string, scope: FormulaScope): number {
  const { builder, textures, ownNames, hoists } = scope;
  const blame = ({ column }: Tree): void => {
    builder.fail = (problem) => expression.fail(column, problem);
  };

  function input(tree: Tree): number {
    const value = builder.input(keyOf(tree, path), { is: "formula", path, expression, tree });
    const mayFail = nodesOf(tree).some((node) => node.is === "call" && PARTIAL.includes(node.name));
    return mayFail ? builder.apply("decode", [value]) : value;
  }

  function lower(tree: Tree): number {
    blame(tree);
    const rate = rateOf(tree, ownNames);
    // Only the kernel has draws, and noise that never repeats.
    const isLeaf = tree.is !== "call" || tree.name === "random" || tree.name === "noise";
    if (rate === PER_PARTICLE && (hoists || isLeaf)) return input(tree);
    if (tree.is === "name" && rate === PER_PIXEL) return scope.read(tree.name);
    if (tree.is !== "call") return builder.number(tree.is === "number" ? tree.value : Math.PI);
    const [first] = tree.args;
    // So that a number's sign does not change the code.
    if (tree.name === "-()" && first.is === "number") return builder.number(-first.value);
    const channel = sampledChannel(tree.name);
    const args = tree.args.slice(channel < 0 ? 0 : 1).map(lower);
    blame(tree);
    if (channel < 0 || first.is !== "name") return builder.apply(tree.name, args);
    const texel = builder.apply("sample", args, builder.texture(textures[first.name]));
    return builder.apply("channel", [texel], channel);
  }

  return builder.apply("finite", [lower(expression.tree)]);
}

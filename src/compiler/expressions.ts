// From an expression's tree to terms.
import type { Expression } from "../format/expression/expression.js";
import type { Tree } from "../format/expression/parse.js";
import { LARGEST_NUMBER } from "../format/limits.js";
import { parseColor } from "../format/values.js";
import {
  add,
  atMost,
  below,
  choose,
  clamp,
  div,
  either,
  equal,
  finite,
  least,
  most,
  mul,
  negate,
  roundDown,
  sub,
  truncate,
  unequal,
  where,
} from "./ir/arithmetic.js";
import { LOWERINGS } from "./functions.js";
import { drawFor } from "./ir/salt.js";
import type { Term } from "./ir/graph.js";

/** What the names of expressions stand for, at one moment of a particle's life. */
export interface Names {
  /** `channel` picks the part of a colour. */
  read(name: string, channel: number, fail: (problem: string) => never): Term;
  isColor(name: string): boolean;
  /** What `random()` depends on. */
  key(): Term;
}

const ARITHMETIC: Record<string, (a: Term, b: Term) => Term> = {
  "+": add,
  "-": sub,
  "*": mul,
  "/": div,
  "%": (a, b) => (b === 0 ? NaN : sub(a, mul(b, truncate(div(a, b))))),
  "-()": negate,
};

const COMPARISONS: Record<string, (a: Term, b: Term) => Term> = {
  "<": below,
  "<=": atMost,
  ">": (a, b) => below(b, a),
  ">=": (a, b) => atMost(b, a),
  "==": equal,
  "!=": unequal,
};

const LOGIC = ["&&", "||", "!"];

/** `path` tells one expression's `random()` from another's. */
function lowering(
  expression: Expression,
  names: Names,
  path: string,
  channel: number,
): Record<"number" | "condition", (tree: Tree) => Term> {
  const isCondition = (tree: Tree): tree is Tree & { is: "call" } =>
    tree.is === "call" && (tree.name in COMPARISONS || LOGIC.includes(tree.name));

  function condition(tree: Tree): Term {
    if (!isCondition(tree)) return below(0, LOWERINGS.abs(number(tree)));
    const [first, second] = tree.args;
    if (tree.name === "!") return equal(where(condition(first), 1), 0);
    if (tree.name === "&&") return where(condition(first), condition(second));
    return tree.name === "||"
      ? either(condition(first), condition(second))
      : COMPARISONS[tree.name](number(first), number(second));
  }

  function number(tree: Tree): Term {
    if (tree.is === "number") return tree.value;
    if (tree.is === "color") return parseColor(tree.hex)[channel];
    if (tree.is === "name")
      return names.read(tree.name, channel, (problem) => expression.fail(tree.column, problem));
    const { name, args, column } = tree;
    if (name in COMPARISONS || LOGIC.includes(name)) return where(condition(tree), 1);
    if (name === "?") return choose(condition(args[0]), number(args[1]), number(args[2]));
    if (name === "random") return drawFor(names.key(), `${path}:${column}`);
    const law: (...terms: Term[]) => Term = ARITHMETIC[name] ?? LOWERINGS[name as keyof typeof LOWERINGS];
    return law(...args.map(number));
  }

  return { number, condition };
}

/** A result that is not a finite number counts as 0, and it is then kept within the bounds of its key. */
export function evaluate(expression: Expression, names: Names, path: string): Term {
  const {
    above,
    min = above === undefined ? undefined : above + 1 / LARGEST_NUMBER,
    max = Infinity,
    whole,
  } = expression.bounds;
  const value = finite(lowering(expression, names, path, 0).number(expression.tree));
  return least(min === undefined ? value : most(whole ? roundDown(value) : value, min), max);
}

/** A part of an expression's tree. It may be infinite or NaN. */
export function evaluatePart(expression: Expression, part: Tree, names: Names, path: string): Term {
  return lowering(expression, names, path, 0).number(part);
}

export function evaluateCondition(expression: Expression, names: Names, path: string): Term {
  return lowering(expression, names, path, 0).condition(expression.tree);
}

function alphaOf(tree: Tree, names: Names): Tree {
  if (tree.is === "color" || (tree.is === "name" && names.isColor(tree.name))) return tree;
  if (tree.is !== "call" || !["mix", "?"].includes(tree.name)) return { ...tree, is: "number", value: 1 };
  const selector = tree.name === "mix" ? 2 : 0;
  return { ...tree, args: tree.args.map((arg, index) => (index === selector ? arg : alphaOf(arg, names))) };
}

/** Once for each of red, green and blue. Alpha survives `mix` and `?:`, but no arithmetic. */
export function evaluateColor(expression: Expression, names: Names, path: string): Term[] {
  const channel = (index: number, tree = expression.tree): Term =>
    clamp(finite(lowering(expression, names, path, index).number(tree)), 0, 1);
  return [channel(0), channel(1), channel(2), channel(3, alphaOf(expression.tree, names))];
}

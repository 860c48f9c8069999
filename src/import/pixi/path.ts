// A Pixi path is JavaScript in x. It is parsed and rewritten, never run.
import { FUNCTIONS } from "../../format/expression/vocabulary.js";
import { parseExpression, type Tree } from "../../format/expression/parse.js";
import { LONGEST_EXPRESSION } from "../../format/limits.js";
import { found } from "../../format/wording.js";
import { messageOf } from "../error.js";
import { term } from "../writing.js";
import type { Mention } from "./settings.js";

const CONSTANTS = ["E", "LN2", "LN10", "LOG2E", "LOG10E", "PI", "SQRT1_2", "SQRT2"] as const;

/** JavaScript's functions that expressions lack or spell otherwise. */
const REWRITTEN: Record<string, (...args: string[]) => string> = {
  atan2: (y, x) => `atan(${y}, ${x})`,
  hypot: (...parts) => `length(${parts.join(", ")})`,
  round: (a) => `floor(${a} + 0.5)`,
  fround: (a) => a,
  cbrt: (a) => `(sign(${a}) * pow(abs(${a}), 1 / 3))`,
  log10: (a) => `(log(${a}) * ${term(Math.LOG10E)})`,
  log1p: (a) => `log(1 + ${a})`,
  expm1: (a) => `(exp(${a}) - 1)`,
  sinh: (a) => `((exp(${a}) - exp(-${a})) / 2)`,
  cosh: (a) => `((exp(${a}) + exp(-${a})) / 2)`,
  asinh: (a) => `log(${a} + sqrt(${a} * ${a} + 1))`,
  acosh: (a) => `log(${a} + sqrt(${a} * ${a} - 1))`,
  atanh: (a) => `(log((1 + ${a}) / (1 - ${a})) / 2)`,
};

function fail(_column: number, problem: string): never {
  throw new Error(problem);
}

function call(name: string, args: string[]): string {
  if (name === "-()") return `(-${args[0]})`;
  if (/^[-+*/%]$/.test(name)) return `(${args.join(` ${name} `)})`;
  if (name === "min" || name === "max") return args.reduce((a, b) => `${name}(${a}, ${b})`);
  const [fewest, most] = Object.hasOwn(REWRITTEN, name)
    ? [Math.max(REWRITTEN[name].length, 1), REWRITTEN[name].length || 3]
    : Object.hasOwn(FUNCTIONS, name)
      ? FUNCTIONS[name as keyof typeof FUNCTIONS]
      : fail(0, `unknown function ${found(name)}.`);
  if (args.length < fewest || args.length > most) fail(0, `${name} cannot take ${args.length} arguments.`);
  return REWRITTEN[name]?.(...args) ?? `${name}(${args.join(", ")})`;
}

function written(tree: Tree, variable: string): string {
  if (tree.is === "number") return term(tree.value);
  if (tree.is === "color") return fail(0, "expected a number, found a colour.");
  const name = tree.name.replace(/^Math\./, "");
  if (tree.is === "name") {
    const constant = CONSTANTS.find((known) => known === name);
    return name === "x"
      ? variable
      : constant
        ? term(Math[constant])
        : fail(0, `unknown name ${found(name)}.`);
  }
  const text = call(
    name,
    tree.args.map((arg) => written(arg, variable)),
  );
  return text.length < LONGEST_EXPRESSION - 20 ? text : fail(0, "it is too long.");
}

/** The path as an expression in `variable`; or nothing, with a warning. */
export function translatePath(path: string, variable: string, mention: Mention): string | undefined {
  try {
    const expression = written(parseExpression(path, fail), variable);
    parseExpression(expression, fail);
    return expression;
  } catch (error) {
    mention.warn(`${found(path)} cannot be read, so particles fly straight: ${messageOf(error)}`);
    return undefined;
  }
}

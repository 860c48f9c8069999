// The names that expressions may use, and the check that they use no others.
import { color } from "../kinds.js";
import { isHexColor } from "../values.js";
import { found, quoted, suggestion } from "../wording.js";
import { nodesOf, type Expression } from "./expression.js";
import type { Tree } from "./parse.js";

/** The fewest and the most arguments. */
// prettier-ignore
export const FUNCTIONS = {
  random: [0, 0], noise: [1, 3], length: [1, 3], atan: [1, 2],
  radians: [1, 1], degrees: [1, 1], sin: [1, 1], cos: [1, 1], tan: [1, 1], asin: [1, 1], acos: [1, 1], tanh: [1, 1],
  exp: [1, 1], log: [1, 1], exp2: [1, 1], log2: [1, 1], sqrt: [1, 1], inversesqrt: [1, 1], pow: [2, 2],
  abs: [1, 1], sign: [1, 1], floor: [1, 1], ceil: [1, 1], round: [1, 1], trunc: [1, 1], fract: [1, 1], mod: [2, 2],
  min: [2, 2], max: [2, 2], clamp: [3, 3], mix: [3, 3], step: [2, 2], smoothstep: [3, 3],
} as const;

export const ASSIGNABLE = [
  "x",
  "y",
  "z",
  "vx",
  "vy",
  "vz",
  "size",
  "r",
  "g",
  "b",
  "a",
  "rotation",
  "frame",
  "energy",
];
export const BIRTH_PLACE = ["birthX", "birthY", "birthZ"] as const;
export const EMITTER_NAMES = ["pi", "time", "dt"];
export const PARTICLE_NAMES = [...ASSIGNABLE, "speed", "age", "life", "t", "id"];

export interface Vocabulary {
  readable: readonly string[];
  assignable: readonly string[];
  /** Params that are colours. */
  colors: readonly string[];
  /** Why a particle's own names mean nothing here, if they do not. */
  withoutParticle?: string;
}

function checkCall(expression: Expression, { name, args, column }: Tree & { is: "call" }): void {
  if (!/^\w/.test(name)) return;
  if (!Object.hasOwn(FUNCTIONS, name)) {
    const hint =
      name === "atan2" ? "Use atan(y, x)." : suggestion(name.replace(/^Math\./, ""), Object.keys(FUNCTIONS));
    expression.fail(
      column,
      `unknown function ${found(name)}. ${name === "lerp" ? 'Did you mean "mix"?' : hint}`,
    );
  }
  const [fewest, most] = FUNCTIONS[name as keyof typeof FUNCTIONS];
  if (args.length >= fewest && args.length <= most) return;
  expression.fail(
    column,
    `${name} takes ${fewest === most ? fewest : `${fewest} to ${most}`} arguments, found ${args.length}.`,
  );
}

/** The words that a key takes beside expressions, which a misspelling would otherwise be taken for. */
function wordsAt(path: string): string[] {
  return /\blife$/.test(path) ? ["forever"] : path.endsWith(".startFrame") ? ["random"] : [];
}

function checkName(expression: Expression, name: string, column: number, vocabulary: Vocabulary): void {
  const { readable, colors, withoutParticle } = vocabulary;
  const isColor = expression.form === "color";
  const fail = (problem: string): never => expression.fail(column, problem);
  if (colors.includes(name))
    return isColor ? undefined : fail(`${found(name)} is a colour. Did you mean "${name}.r"?`);
  const known = [...readable, ...colors.flatMap((param) => [..."rgba"].map((part) => `${param}.${part}`))];
  if (known.includes(name)) return;
  if (withoutParticle && PARTICLE_NAMES.includes(name))
    fail(`${found(name)} belongs to a particle, but ${withoutParticle}.`);
  if (Object.hasOwn(FUNCTIONS, name)) fail(`${found(name)} is a function. Did you mean "${name}(…)"?`);
  if (isColor && expression.tree.is === "name") {
    fail(`expected ${color.summary}${colors.length ? ` or ${quoted(colors)}` : ""}, found ${found(name)}.`);
  }
  fail(
    `unknown name ${found(name)}. ${suggestion(name, [...known, ...(isColor ? colors : wordsAt(expression.path))])}`,
  );
}

export function checkNames(expression: Expression, vocabulary: Vocabulary): void {
  const { target, source, form } = expression;
  if (target && !vocabulary.assignable.includes(target)) {
    const hint = vocabulary.readable.includes(target)
      ? `Allowed: ${quoted(vocabulary.assignable)}.`
      : suggestion(target, vocabulary.assignable);
    expression.fail(source.indexOf(target) + 1, `${found(target)} cannot be assigned. ${hint}`);
  }
  for (const node of nodesOf(expression.tree)) {
    if (node.is === "call") checkCall(expression, node);
    else if (node.is === "name") checkName(expression, node.name, node.column, vocabulary);
    else if (node.is === "color" && (form !== "color" || !isHexColor(node.hex))) {
      expression.fail(
        node.column,
        `expected ${form === "color" ? color.summary : "a number"}, found ${found(node.hex)}.`,
      );
    }
  }
}

import { EffectError } from "../error.js";
import type { Bounds } from "../kinds.js";
import { parseAssignment, parseExpression, type Tree } from "./parse.js";

export type ExpressionForm = "number" | "color" | "assignment";

/** An expression whose syntax is sound. Its names are checked once the whole effect is known. */
export class Expression {
  readonly source: string;
  readonly path: string;
  readonly form: ExpressionForm;
  /** Those of its key. Its result is clamped to them. */
  readonly bounds: Bounds;
  readonly tree: Tree;
  /** The name that an assignment sets. */
  readonly target: string = "";

  constructor(source: string, path: string, form: ExpressionForm, bounds: Bounds) {
    this.source = source;
    this.path = path;
    this.form = form;
    this.bounds = bounds;
    const fail = (column: number, problem: string): never => this.fail(column, problem);
    if (form === "assignment") ({ target: this.target, tree: this.tree } = parseAssignment(source, fail));
    else this.tree = parseExpression(source, fail);
  }

  fail(column: number, problem: string): never {
    const start = Math.max(column - 31, 0);
    const excerpt = `${start > 0 ? "…" : ""}${this.source.slice(start, start + 60)}${this.source.length > start + 60 ? "…" : ""}`;
    throw new EffectError(this.path, `column ${column} of ${JSON.stringify(excerpt)}: ${problem}`, column);
  }
}

export function nodesOf(tree: Tree): Tree[] {
  return tree.is === "call" ? [tree, ...tree.args.flatMap(nodesOf)] : [tree];
}

/** All the expressions in a part of a checked effect. */
export function expressionsIn(value: unknown): Expression[] {
  if (value instanceof Expression) return [value];
  if (typeof value !== "object" || value === null) return [];
  // Meshes and images are long lists of plain numbers.
  return Array.isArray(value) && typeof value[0] === "number"
    ? []
    : Object.values(value).flatMap(expressionsIn);
}

/** Whether any expression in a part of a checked effect reads or assigns this name. */
export function mentions(value: unknown, name: string): boolean {
  return expressionsIn(value).some(
    ({ target, tree }) =>
      target === name || nodesOf(tree).some((node) => node.is === "name" && node.name === name),
  );
}

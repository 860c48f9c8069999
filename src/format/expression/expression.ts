import { EffectError } from "../error.js";
import type { Bounds, ExpressionForm } from "../kinds.js";
import { parseAssignment, parseExpression, type Tree } from "./parse.js";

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

export function nodesOf(tree: Tree, nodes: Tree[] = []): Tree[] {
  nodes.push(tree);
  if (tree.is === "call") for (const argument of tree.args) nodesOf(argument, nodes);
  return nodes;
}

/** All the expressions in a part of a checked effect. */
export function expressionsIn(value: unknown, found: Expression[] = []): Expression[] {
  if (value instanceof Expression) found.push(value);
  // Meshes and images are long lists of plain numbers.
  else if (typeof value === "object" && value !== null && typeof (value as unknown[])[0] !== "number") {
    for (const part of Object.values(value)) expressionsIn(part, found);
  }
  return found;
}

let mentioned: WeakMap<object, Set<unknown>> | undefined;

/** Whether any expression in a part of a checked effect reads or assigns this name. */
export function mentions(part: object, name: string): boolean {
  const names =
    (mentioned ??= new WeakMap()).get(part) ??
    new Set(
      expressionsIn(part).flatMap(({ target, tree }) => [
        target,
        ...nodesOf(tree).map((node) => node.is === "name" && node.name),
      ]),
    );
  mentioned.set(part, names);
  return names.has(name);
}

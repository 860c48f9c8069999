import { EffectError } from "../error.js";
import type { Bounds, ExpressionForm, ParamType } from "../kinds.js";
import { checkedLists } from "../number-lists.js";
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
  /** Set where only the name of a param of this type may stand. */
  readonly paramType: ParamType | undefined;

  constructor(source: string, path: string, form: ExpressionForm, bounds: Bounds, paramType?: ParamType) {
    this.source = source;
    this.path = path;
    this.form = form;
    this.bounds = bounds;
    this.paramType = paramType;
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

/** For walks over a checked effect, which must not enter the bulk data of meshes and images. */
export function mayHoldExpressions(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) ? !checkedLists.has(value) : !ArrayBuffer.isView(value);
}

/** All the expressions in a part of a checked effect. */
export function expressionsIn(value: unknown, found: Expression[] = []): Expression[] {
  if (value instanceof Expression) found.push(value);
  else if (mayHoldExpressions(value)) for (const part of Object.values(value)) expressionsIn(part, found);
  return found;
}

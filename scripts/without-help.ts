import ts from "typescript";
import type { Plugin } from "vite";
import { rewrite } from "./rewrite.js";

/** Which argument of the table's builders is help text, with or without a unit. */
const HELP_ARGUMENT: Record<string, number> = { key: 1, required: 1, force: 0, shape: 0, changingKey: 4 };

function replacementOf(node: ts.Node): string | undefined {
  const { parent } = node;
  if (!parent) return undefined;
  if (ts.isCallExpression(parent))
    return parent.arguments[HELP_ARGUMENT[parent.expression.getText()]] === node ? '""' : undefined;
  const isValue = ts.isPropertyAssignment(parent) && parent.initializer === node;
  return isValue && ["doc", "editor"].includes(parent.name.getText()) ? "undefined" : undefined;
}

/** Leaves the table's help, units and editor entries out of the library: only generated files need them. */
export const withoutHelp: Plugin = {
  name: "without-help",
  enforce: "pre",
  transform(code, id) {
    if (!/\/src\/format\/(table\/|kinds\.ts)/.test(id)) return null;
    return rewrite(id, code, replacementOf);
  },
};

import ts from "typescript";
import type { Plugin } from "vite";
import { rewrite } from "./rewrite.js";

function isHelp(node: ts.Node): boolean {
  if (!ts.isStringLiteral(node) || !node.text.endsWith(".")) return false;
  const { parent } = node;
  if (ts.isCallExpression(parent)) return parent.expression.getText() !== "refuse";
  return ts.isPropertyAssignment(parent) && parent.name.getText() === "doc";
}

/** Leaves the sentences of the format's table out of the library: only the types, schema and reference need them. */
export const withoutHelp: Plugin = {
  name: "without-help",
  enforce: "pre",
  transform(code, id) {
    if (!id.includes("/src/format/table/")) return null;
    return rewrite(id, code, (node) => (isHelp(node) ? '""' : undefined));
  },
};

import ts from "typescript";
import type { Plugin } from "vite";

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
    if (!id.includes("/src/effect/table/")) return null;
    const sentences: ts.Node[] = [];
    const visit = (node: ts.Node): void => {
      if (isHelp(node)) sentences.push(node);
      node.forEachChild(visit);
    };
    visit(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true));
    return sentences.reduceRight(
      (text, node) => `${text.slice(0, node.getStart())}""${text.slice(node.end)}`,
      code,
    );
  },
};

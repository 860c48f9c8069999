import ts from "typescript";
import type { Plugin } from "vite";
import { rewrite } from "./rewrite.js";

function assignSpreadsIn(id: string, code: string): string {
  return rewrite(id, code, (node) => {
    if (!ts.isObjectLiteralExpression(node) || node.properties.length < 2) return undefined;
    if (!ts.isSpreadAssignment(node.properties[0])) return undefined;
    const sources = node.properties
      .map((part) =>
        ts.isSpreadAssignment(part) ? `}, ${part.expression.getText()}, {` : `${part.getText()},`,
      )
      .join("");
    return assignSpreadsIn(id, `Object.assign({${sources}})`);
  });
}

/**
 * Writes `{ ...a, b }` as `Object.assign` in the compiler, whose keys are all its own. Node 20 and the Chrome of its
 * time make a new hidden class for each such literal, which takes twenty times as long.
 */
export const assignSpreads: Plugin = {
  name: "assign-spreads",
  enforce: "pre",
  transform: (code, id) => (id.includes("/src/compiler/") ? assignSpreadsIn(id, code) : null),
};

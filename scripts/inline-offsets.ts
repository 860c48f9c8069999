import ts from "typescript";
import type { Plugin } from "vite";

const ABI = /\/generated\/abi\.js$/;

/** Writes `Pool.count` as its number in the library, so that the names of the kernel's fields need no download. */
export const inlineOffsets: Plugin = {
  name: "inline-offsets",
  enforce: "pre",
  async transform(code, id) {
    if (!id.includes("/src/") || !code.includes("/generated/abi.js")) return null;
    const abi: Record<string, unknown> = await import("../src/kernel/generated/abi.js");
    const structs = new Map<string, Record<string, unknown>>();
    const edits: [node: ts.Node, offset: number][] = [];
    const visit = (node: ts.Node): void => {
      if (
        ts.isImportSpecifier(node) &&
        ABI.test(node.parent.parent.parent.moduleSpecifier.getText().slice(1, -1))
      )
        structs.set(node.name.text, abi[(node.propertyName ?? node.name).text] as Record<string, unknown>);
      const offset =
        ts.isPropertyAccessExpression(node) && structs.get(node.expression.getText())?.[node.name.text];
      if (typeof offset === "number") edits.push([node, offset]);
      else node.forEachChild(visit);
    };
    visit(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true));
    return edits.reduceRight(
      (text, [node, offset]) => text.slice(0, node.getStart()) + offset + text.slice(node.end),
      code,
    );
  },
};

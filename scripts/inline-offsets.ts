import ts from "typescript";
import type { Plugin } from "vite";
import { rewrite } from "./rewrite.js";

const ABI = /\/generated\/abi\.js$/;

/** Writes `Pool.count` as its number in the library, so that the names of the kernel's fields need no download. */
export const inlineOffsets: Plugin = {
  name: "inline-offsets",
  enforce: "pre",
  async transform(code, id) {
    if (!id.includes("/src/") || !code.includes("/generated/abi.js")) return null;
    const abi: Record<string, unknown> = await import("../src/kernel/generated/abi.js");
    const structs = new Map<string, Record<string, unknown>>();
    return rewrite(id, code, (node) => {
      if (
        ts.isImportSpecifier(node) &&
        ABI.test(node.parent.parent.parent.moduleSpecifier.getText().slice(1, -1))
      )
        structs.set(node.name.text, abi[(node.propertyName ?? node.name).text] as Record<string, unknown>);
      const offset =
        ts.isPropertyAccessExpression(node) && structs.get(node.expression.getText())?.[node.name.text];
      return typeof offset === "number" ? String(offset) : undefined;
    });
  },
};

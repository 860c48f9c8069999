// The public API as text: what each entry point exports, and every declaration that those exports lead to.
import { join, relative } from "node:path";
import ts from "typescript";
import { ENTRIES } from "./entries.js";

/** `dist` is a folder with the built declarations. */
export function reportApi(dist: string): string {
  const files = ENTRIES.map(({ output }) => join(dist, `${output}.d.ts`));
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const texts = new Map<ts.Node, string>();

  function follow(symbol: ts.Symbol | undefined): void {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
      const file = statement.getSourceFile();
      if (statement.parent !== file || relative(dist, file.fileName).startsWith("..") || texts.has(statement))
        continue;
      const text = printer.printNode(ts.EmitHint.Unspecified, statement, file);
      texts.set(statement, text.replace(/^(export )?(declare )?/, "").replace(/\n\s*#private;/, ""));
      visit(statement);
    }
  }

  function visit(node: ts.Node): void {
    if (ts.isIdentifier(node)) follow(checker.getSymbolAtLocation(node));
    node.forEachChild(visit);
  }

  const lists = ENTRIES.map(({ name }, index) => {
    const module = checker.getSymbolAtLocation(
      program.getSourceFile(files[index]) as ts.SourceFile,
    ) as ts.Symbol;
    const exports = checker.getExportsOfModule(module);
    exports.forEach(follow);
    return [name, ...exports.map((symbol) => symbol.name).sort()].join("\n    ");
  });
  return `${[...lists, ...[...new Set(texts.values())].sort()].join("\n\n")}\n`;
}

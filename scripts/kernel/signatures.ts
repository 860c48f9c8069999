// Reads the declarations in the kernel's source.
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

/** The types of `assembly/vm/operands.ts`, in the order of the kinds in `signatures.ts` beside it. */
export const OPERAND_TYPES = [
  "Lanes",
  "Setting",
  "Either",
  "Column",
  "Output",
  "InOut",
  "Immediate",
  "List",
  "Cursor",
];

export interface Signature {
  name: string;
  /** Relative to `assembly/`, without an extension. */
  module: string;
  parameters: { name: string; type: string }[];
  returns: string;
  isUnrolled: boolean;
  /** Whether it must run even if nothing reads its outputs. */
  acts: boolean;
}

function statementsOf(module: string): ts.Statement[] {
  const text = readFileSync(`assembly/${module}.ts`, "utf8");
  return [...ts.createSourceFile(module, text, ts.ScriptTarget.Latest, true).statements];
}

function hasTag(declaration: ts.Node, name: string): boolean {
  return ts.getJSDocTags(declaration).some(({ tagName }) => tagName.text === name);
}

function functionsOf(module: string): Signature[] {
  return statementsOf(module)
    .filter(ts.isFunctionDeclaration)
    .filter((declaration) => ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export)
    .map((declaration) => ({
      name: declaration.name?.text ?? "",
      module,
      parameters: declaration.parameters.map(({ name, type }) => ({
        name: name.getText(),
        type: type?.getText() ?? "",
      })),
      returns: declaration.type?.getText() ?? "void",
      isUnrolled: hasTag(declaration, "unrolled"),
      acts: hasTag(declaration, "acts"),
    }));
}

function modulesIn(folder: string): string[] {
  return readdirSync(`assembly/${folder}`)
    .sort()
    .map((file) => `${folder}/${file.replace(/\.ts$/, "")}`);
}

export function readOps(): Signature[] {
  return ["ops", "collide/shapes"]
    .flatMap(modulesIn)
    .flatMap(functionsOf)
    .filter(
      ({ parameters }) =>
        parameters.length > 0 && parameters.every(({ type }) => OPERAND_TYPES.includes(type)),
    );
}

/** The functions that the host may call. */
export function readExports(): Signature[] {
  const passedOn = statementsOf("index")
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause, moduleSpecifier }) => {
      if (!exportClause || !ts.isNamedExports(exportClause) || !moduleSpecifier) return [];
      const names = exportClause.elements.map(({ name }) => name.text);
      return functionsOf(moduleSpecifier.getText().slice(1, -1)).filter(({ name }) => names.includes(name));
    });
  return [...functionsOf("index"), ...passedOn];
}

export function readImports(): Signature[] {
  return functionsOf("host");
}

export interface Layout {
  constants: string[];
  structs: { name: string; fields: { name: string; type: string }[] }[];
}

export function readLayout(): Layout {
  const statements = modulesIn("layout").flatMap(statementsOf);
  return {
    constants: statements
      .filter(ts.isVariableStatement)
      .flatMap(({ declarationList }) => declarationList.declarations.map(({ name }) => name.getText())),
    structs: statements.filter(ts.isClassDeclaration).map((declaration) => ({
      name: declaration.name?.text ?? "",
      fields: declaration.members
        .filter(ts.isPropertyDeclaration)
        .map(({ name, type }) => ({ name: name.getText(), type: type?.getText() ?? "" })),
    })),
  };
}

// Writes the host's view of the kernel: constants, field offsets, ops and functions.
import { operandsOf } from "./loops.js";
import type { Layout, Signature } from "./signatures.js";

/** A module whose exports are the numbers that the compiler chose for the layout. */
export function writeProbe({ constants, structs }: Layout): string {
  return [
    `export { ${constants.join(", ")} } from "../layout";`,
    `import { ${structs.map(({ name }) => name).join(", ")} } from "../layout";`,
    ...structs.flatMap(({ name, fields }) => [
      `export const ${name}_ = offsetof<${name}>();`,
      ...fields.map((field) => `export const ${name}_${field.name} = offsetof<${name}>("${field.name}");`),
    ]),
  ].join("\n");
}

function functionType({ name, parameters, returns }: Signature): string {
  const list = parameters.map((parameter) => `${parameter.name}: number`).join(", ");
  return `  ${name}(${list}): ${returns === "void" ? "void" : "number"};`;
}

export function writeAbi(
  { constants, structs }: Layout,
  valueOf: (probeExport: string) => number,
  functions: { ops: Signature[]; exports: Signature[]; imports: Signature[] },
): string {
  const op = (signature: Signature, code: number): string => {
    const operands = operandsOf(signature).map(({ name, type }) => `${name}: "${type}"`);
    // Such an op acts on the particles themselves, so it can be in no prologue.
    const isPerChunk =
      signature.returns === "Verdict" ||
      signature.parameters.some(({ type }) => type === "Cursor" || type === "Column");
    return `  ${signature.name}: { code: ${code}, isPerChunk: ${isPerChunk}, operands: { ${operands.join(", ")} } },`;
  };
  return [
    ...constants.map((name) => `export const ${name} = ${valueOf(name)};`),
    ...structs.map(({ name, fields }) => {
      const offsets = fields.map((field) => `${field.name}: ${valueOf(`${name}_${field.name}`)}`);
      return `export const ${name} = { ${offsets.join(", ")} } as const;`;
    }),
    `export const BYTES = { ${structs.map(({ name }) => `${name}: ${valueOf(`${name}_`)}`).join(", ")} } as const;`,
    `export const OPS = {\n${functions.ops.map(op).join("\n")}\n} as const;`,
    `export interface Exports {\n${functions.exports.map(functionType).join("\n")}\n}`,
    `export interface Imports {\n${functions.imports.map(functionType).join("\n")}\n}`,
  ].join("\n");
}

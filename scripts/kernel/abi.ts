// Writes the host's view of the kernel: constants, field offsets, ops and functions.
import { isPerChunk, isWritten, operandsOf } from "./loops.js";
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
  // `inputs` are in the order of a node's words. A name that begins with # is an immediate's.
  const op = (signature: Signature, code: number): string => {
    const operands = operandsOf(signature);
    const inputs = operands.flatMap(({ name, type }) =>
      type === "Output" ? [] : `${type === "Immediate" ? "#" : ""}${name}`,
    );
    const outputs = operands.filter(isWritten).map(({ name }) => name);
    return `  ${signature.name}: [${code}, "${inputs.join(" ")}", "${outputs.join(" ")}", ${isPerChunk(signature)}],`;
  };
  const operandTypes = (signature: Signature): string =>
    `  ${signature.name}: { ${operandsOf(signature)
      .map(({ name, type }) => `${name}: "${type}"`)
      .join("; ")} };`;
  return [
    ...constants.map((name) => `export const ${name} = ${valueOf(name)};`),
    ...structs.map(({ name, fields }) => {
      const offsets = fields.map((field) => `${field.name}: ${valueOf(`${name}_${field.name}`)}`);
      return `export const ${name} = { ${offsets.join(", ")} } as const;`;
    }),
    `export const BYTES = { ${structs.map(({ name }) => `${name}: ${Math.ceil(valueOf(`${name}_`) / 4) * 4}`).join(", ")} } as const;`,
    `export const OPS = {\n${functions.ops.map(op).join("\n")}\n} as const;`,
    `export interface OperandTypes {\n${functions.ops.map(operandTypes).join("\n")}\n}`,
    `export interface Exports {\n${functions.exports.map(functionType).join("\n")}\n}`,
    `export interface Imports {\n${functions.imports.map(functionType).join("\n")}\n}`,
  ].join("\n");
}

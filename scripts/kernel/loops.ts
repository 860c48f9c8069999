// Writes the loop around each op, in AssemblyScript. `assembly/operands.ts` describes the convention.
import type { Signature } from "./signatures.js";

type Parameter = Signature["parameters"][number];

const VECTOR_TYPES = ["Lanes", "Setting", "Either"];
/** In a general loop. With more, V8 has no registers for their addresses. */
const MOST_UNROLLED_OPERANDS = 9;

/** What an op returns is its first operand. */
export function operandsOf({ parameters, returns }: Signature): Parameter[] {
  return returns === "void" ? parameters : [{ name: "result", type: "Output" }, ...parameters];
}

/** Takes the operand in this word of the code. */
function decode({ name, type }: Parameter, word: number): string {
  if (type === "Immediate") return `const ${name}_ = load<i32>(code, ${4 * word});`;
  if (type === "List") return `const ${name}_ = code + ${4 * word}; resetList(${name}_);`;
  const register = `load<usize>(registers + (load<u32>(code, ${4 * word}) << 2))`;
  return `const ${name}_ = ${VECTOR_TYPES.includes(type) ? register : `addressOf(${register})`};`;
}

function loop(op: Signature, isFast: boolean): string {
  const setup: string[] = [];
  const addresses: string[] = [];
  // Each operand's address is worked out once in a round, and its vectors are at constant offsets from it.
  const operands = op.parameters.map(({ name, type }): ((offset: number) => string) => {
    if (type === "Cursor") return (offset) => `at + ${offset}`;
    if (type === "Immediate" || type === "List") return () => `${name}_`;
    if (type === "Setting" && isFast) {
      setup.push(`const ${name}_shared = v128.load(addressOf(${name}_));`);
      return () => `${name}_shared`;
    }
    const isInput = VECTOR_TYPES.includes(type);
    if (isInput && (!isFast || type === "Either")) {
      setup.push(`const ${name}_base = addressOf(${name}_); const ${name}_mask = maskOf(${name}_);`);
      addresses.push(`const ${name}_at = ${name}_base + (at & ${name}_mask);`);
    } else addresses.push(`const ${name}_at = ${name}_ + at;`);
    return (offset) => (isInput ? `v128.load(${name}_at, ${offset})` : `${name}_at + ${offset}`);
  });
  const offsets =
    op.isUnrolled && (isFast || op.parameters.length <= MOST_UNROLLED_OPERANDS) ? [0, 16, 32, 48] : [0];
  if (op.returns !== "void")
    addresses.push(`const result_at = result_ + ${op.returns === "Verdict" ? "(at >> 4)" : "at"};`);
  const calls = offsets.map((offset, index) => {
    const call = `inline.always(${op.name}(${operands.map((operand) => operand(offset)).join(", ")}))`;
    if (op.returns === "Verdict") return `store<u8>(result_at, i32x4.bitmask(${call}), ${index});`;
    return op.returns === "void" ? `${call};` : `v128.store(result_at, ${call}, ${offset});`;
  });
  const round = [...addresses, ...calls, `at += ${16 * offsets.length};`].join("\n      ");
  return [...setup, `let at: usize = 0;`, `do {\n      ${round}\n    } while (at < bytes);`].join("\n    ");
}

function body(op: Signature): string {
  if (!op.parameters.some(({ type }) => VECTOR_TYPES.includes(type)))
    return `${op.name}(${op.parameters.map(({ name }) => `${name}_`).join(", ")});`;
  // A fast loop would gain such an op too little to be worth its download.
  if (!op.isUnrolled && !op.parameters.some(({ type }) => type === "Setting")) return loop(op, false);
  const fits = op.parameters.flatMap(({ name, type }) =>
    type === "Lanes" ? `~${name}_` : type === "Setting" ? `${name}_` : [],
  );
  return `if (${fits.join(" & ")} & UNIFORM) {
    ${loop(op, true)}
  } else {
    ${loop(op, false)}
  }`;
}

function runner(op: Signature): string {
  const words = operandsOf(op).filter(({ type }) => type !== "Cursor");
  const list = words.findIndex(({ type }) => type === "List");
  if (list >= 0 && list < words.length - 1) throw new Error(`${op.name}: a List must be the last operand.`);
  return `function run_${op.name}(code: usize, bytes: usize): usize {
  const registers = current.registers;
  ${words.map(decode).join("\n  ")}
  ${body(op)}
  return ${list < 0 ? `code + ${4 * words.length}` : `endOfList(${words[list].name}_)`};
}`;
}

export function writeLoops(ops: Signature[]): string {
  return [
    `import { UNIFORM } from "../layout";`,
    `import { endOfList, resetList } from "../list";`,
    `import { addressOf, current, maskOf } from "../operands";`,
    ...ops.map(({ name, module }) => `import { ${name} } from "../${module}";`),
    ...ops.map(runner),
    // Calls through a table keep each loop a function of its own, with the registers to itself.
    `export const OPS: StaticArray<(code: usize, bytes: usize) => usize> = [${ops.map(({ name }) => `run_${name}`).join(", ")}];`,
  ].join("\n");
}

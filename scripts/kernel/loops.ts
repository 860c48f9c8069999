// Writes the loop around each op, in AssemblyScript. `assembly/operands.ts` describes the convention.
import type { Signature } from "./signatures.js";

type Parameter = Signature["parameters"][number];

const INPUT_TYPES = ["Lanes", "Setting", "Either"];

/** A returned vector is the op's first operand. */
export function operandsOf({ parameters, returns }: Signature): Parameter[] {
  return returns === "v128" ? [{ name: "result", type: "Output" }, ...parameters] : parameters;
}

/** Takes an operand from the code. */
function decode({ name, type }: Parameter): string {
  if (type === "Cursor") return "";
  if (type === "Immediate") return `const ${name}_ = load<i32>(code); code += 4;`;
  if (type === "List") return `const ${name}_ = code; code = resetList(code);`;
  const register = "registerAt(load<u32>(code))";
  const isInput = INPUT_TYPES.includes(type);
  return `const ${name}_ = ${isInput ? register : `addressOf(${register})`}; code += 4;`;
}

function loop(op: Signature, isFast: boolean): string {
  const setup: string[] = [];
  const addresses: string[] = [];
  // Each operand's address is worked out once in a round, and its vectors are at constant offsets from it.
  const operands = operandsOf(op).map(({ name, type }): ((offset: number) => string) => {
    if (type === "Cursor") return (offset) => `at + ${offset}`;
    if (type === "Immediate" || type === "List") return () => `${name}_`;
    if (type === "Setting" && isFast) {
      setup.push(`const ${name}_shared = v128.load(addressOf(${name}_));`);
      return () => `${name}_shared`;
    }
    const isInput = INPUT_TYPES.includes(type);
    if (isInput && (!isFast || type === "Either")) {
      setup.push(`const ${name}_base = addressOf(${name}_); const ${name}_mask = maskOf(${name}_);`);
      addresses.push(`const ${name}_at = ${name}_base + (at & ${name}_mask);`);
    } else addresses.push(`const ${name}_at = ${name}_ + at;`);
    return (offset) => (isInput ? `v128.load(${name}_at, ${offset})` : `${name}_at + ${offset}`);
  });
  const offsets = op.isUnrolled ? [0, 16, 32, 48] : [0];
  const calls = offsets.map((offset) => {
    const values = operands.map((operand) => operand(offset));
    const result = op.returns === "v128" ? values.shift() : undefined;
    const call = `inline.always(${op.name}(${values.join(", ")}))`;
    return result ? `v128.store(${result}, ${call});` : `${call};`;
  });
  const round = [...addresses, ...calls, `at += ${16 * offsets.length};`].join("\n      ");
  return [...setup, `let at: usize = 0;`, `do {\n      ${round}\n    } while (at < bytes);`].join("\n    ");
}

function runner(op: Signature): string {
  const fits = op.parameters.flatMap(({ name, type }) => {
    if (type === "Lanes") return [`!(${name}_ & UNIFORM)`];
    return type === "Setting" ? [`(${name}_ & UNIFORM) != 0`] : [];
  });
  return `function run_${op.name}(code: usize, bytes: usize): usize {
  ${operandsOf(op).map(decode).filter(Boolean).join("\n  ")}
  if (${fits.join(" && ")}) {
    ${loop(op, true)}
  } else {
    ${loop(op, false)}
  }
  return code;
}`;
}

export function writeLoops(ops: Signature[]): string {
  return [
    `import { UNIFORM } from "../layout";`,
    `import { resetList } from "../list";`,
    `import { addressOf, maskOf, registerAt } from "../operands";`,
    ...ops.map(({ name, module }) => `import { ${name} } from "../${module}";`),
    ...ops.map(runner),
    // Calls through a table keep each loop a function of its own, with the registers to itself.
    `export const OPS: StaticArray<(code: usize, bytes: usize) => usize> = [${ops.map(({ name }) => `run_${name}`).join(", ")}];`,
  ].join("\n");
}

// Writes the loop around each op, in AssemblyScript. `assembly/operands.ts` describes the convention.
import type { Signature } from "./signatures.js";

type Parameter = Signature["parameters"][number];

/** A returned vector is the op's first operand. */
export function operandsOf({ parameters, returns }: Signature): Parameter[] {
  return returns === "v128" ? [{ name: "result", type: "Output" }, ...parameters] : parameters;
}

/** Takes an operand from the code. A list is its length, then its registers. */
function decode({ name, type }: Parameter): string {
  if (type === "Cursor") return "";
  if (type === "Immediate") return `const ${name}_ = load<i32>(code); code += 4;`;
  if (type === "List") return `const ${name}_ = code + 4; code += 4 + (load<u32>(code) << 2);`;
  const register = "registerAt(load<u32>(code))";
  const isInput = type === "Lanes" || type === "Setting";
  return `const ${name}_ = ${isInput ? register : `addressOf(${register})`}; code += 4;`;
}

function loop(op: Signature, isFast: boolean): string {
  const setup: string[] = [];
  const values = op.parameters.map(({ name, type }) => {
    if (type === "Cursor") return "at";
    if (type === "Immediate" || type === "List") return `${name}_`;
    if (type === "Output" || type === "InOut") return `${name}_ + at`;
    if (!isFast) {
      setup.push(`const ${name}_base = addressOf(${name}_); const ${name}_mask = maskOf(${name}_);`);
      return `v128.load(${name}_base + (at & ${name}_mask))`;
    }
    if (type === "Lanes") return `v128.load(${name}_ + at)`;
    setup.push(`const ${name}_shared = v128.load(addressOf(${name}_));`);
    return `${name}_shared`;
  });
  const call = `inline.always(${op.name}(${values.join(", ")}))`;
  const body = op.returns === "v128" ? `v128.store(result_ + at, ${call})` : call;
  return [...setup, `let at: usize = 0;`, `do { ${body}; at += 16; } while (at < bytes);`].join("\n    ");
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
    `import { addressOf, maskOf, registerAt } from "../operands";`,
    ...ops.map(({ name, module }) => `import { ${name} } from "../${module}";`),
    ...ops.map(runner),
    // Calls through a table keep each loop a function of its own, with the registers to itself.
    `export const OPS: StaticArray<(code: usize, bytes: usize) => usize> = [${ops.map(({ name }) => `run_${name}`).join(", ")}];`,
  ].join("\n");
}

// Writes the loops around each op, and the linker's table of them, in AssemblyScript. `assembly/vm/operands.ts`
// describes the convention.
import { OPERAND_TYPES, type Signature } from "./signatures.js";

type Parameter = Signature["parameters"][number];

const VECTOR_TYPES = ["Lanes", "Setting", "Either"];
/** In a general loop. With more, V8 has no registers for their addresses. */
const MOST_UNROLLED_OPERANDS = 9;

/** What an op returns is its first operand. */
export function operandsOf({ parameters, returns }: Signature): Parameter[] {
  const operands = parameters.filter(({ type }) => type !== "Cursor");
  return returns === "void" ? operands : [{ name: "result", type: "Output" }, ...operands];
}

export function isWritten({ type }: Parameter): boolean {
  return type === "Output" || type === "InOut";
}

function takes({ parameters }: Signature, ...types: string[]): boolean {
  return parameters.some(({ type }) => types.includes(type));
}

/** Such an op acts on the particles themselves, so it can be in no prologue. */
export function isPerChunk(op: Signature): boolean {
  return op.returns === "LaneMask" || takes(op, "Cursor", "Column", "List", "InOut");
}

/** Any other op would gain too little from one to be worth its download. */
function hasFastLoop(op: Signature): boolean {
  return op.isUnrolled || takes(op, "Setting");
}

/** Takes the operand in this word of the code. */
function decode({ name, type }: Parameter, word: number): string {
  if (type === "Immediate") return `const ${name}_ = load<i32>(code, ${4 * word});`;
  if (type === "List") return `const ${name}_ = code + ${4 * word}; resetList(${name}_);`;
  const operand = `load<u32>(code, ${4 * word})`;
  const mask = VECTOR_TYPES.includes(type) ? ` const ${name}_mask = maskOf(${operand});` : "";
  return `const ${name}_ = addressOf(${operand});${mask}`;
}

function loop(op: Signature, isFast: boolean): string {
  const perSpan = takes(op, "Cursor") ? ["current.end = end;"] : [];
  const addresses: string[] = [];
  // Each operand's address is worked out once in a round, and its vectors are at constant offsets from it.
  const operands = op.parameters.map(({ name, type }): ((offset: number) => string) => {
    if (type === "Cursor") return (offset) => `at + ${offset}`;
    if (type === "Immediate" || type === "List") return () => `${name}_`;
    if (type === "Setting" && isFast) {
      perSpan.push(`const ${name}_shared = v128.load32_splat(${name}_ + (entry & ${name}_mask));`);
      return () => `${name}_shared`;
    }
    const isInput = VECTOR_TYPES.includes(type);
    const isMasked = isInput && (!isFast || type === "Either");
    addresses.push(`const ${name}_at = ${name}_ + ${isMasked ? `(at & ${name}_mask)` : "at"};`);
    return (offset) => (isInput ? `v128.load(${name}_at, ${offset})` : `${name}_at + ${offset}`);
  });
  const offsets =
    op.isUnrolled && (isFast || op.parameters.length <= MOST_UNROLLED_OPERANDS) ? [0, 16, 32, 48] : [0];
  if (op.returns !== "void")
    addresses.push(`const result_at = result_ + ${op.returns === "LaneMask" ? "(at >> 4)" : "at"};`);
  const calls = offsets.map((offset, index) => {
    const call = `inline.always(${op.name}(${operands.map((operand) => operand(offset)).join(", ")}))`;
    if (op.returns === "LaneMask") return `store<u8>(result_at, i32x4.bitmask(${call}), ${index});`;
    return op.returns === "void" ? `${call};` : `v128.store(result_at, ${call}, ${offset});`;
  });
  return `let span = current.spans;
  let entry: usize = 0;
  do {
    let at = spanAt(span).start;
    const end = spanAt(span).end;
    ${perSpan.join("\n    ")}
    do {
      ${[...addresses, ...calls].join("\n      ")}
    } while ((at += ${16 * offsets.length}) < end);
    entry += current.spanStride;
  } while ((span += offsetof<Span>()) < current.spansEnd);`;
}

function runner(op: Signature, isFast: boolean): string {
  const words = operandsOf(op);
  const list = words.findIndex(({ type }) => type === "List");
  if (list >= 0 && list < words.length - 1) throw new Error(`${op.name}: a List must be the last operand.`);
  const whole = `${op.name}(${op.parameters.map(({ name }) => `${name}_`).join(", ")});`;
  return `function ${isFast ? "fast" : "run"}_${op.name}(code: usize): usize {
  ${words.map(decode).join("\n  ")}
  ${takes(op, ...VECTOR_TYPES) ? loop(op, isFast) : whole}
  return ${list < 0 ? `code + ${4 * words.length}` : `endOfList(${words[list].name}_)`};
}`;
}

/** As `assembly/vm/signatures.ts` reads it. */
function signatureTable(ops: Signature[]): string[] {
  const kinds: number[] = [];
  const signatures = ops.flatMap((op) => {
    const first = kinds.length;
    const operands = operandsOf(op);
    kinds.push(...operands.map(({ type }) => OPERAND_TYPES.indexOf(type)));
    const flags = [
      isPerChunk(op),
      !takes(op, ...VECTOR_TYPES),
      hasFastLoop(op),
      op.acts || !operands.some(isWritten),
    ].map(Number);
    return [first & 255, first >> 8, operands.length, operands.filter(isWritten).length, ...flags];
  });
  return [
    `export const OPERAND_KINDS = memory.data<u8>([${kinds.join(", ")}]);`,
    `export const SIGNATURES = memory.data<u8>([${signatures.join(", ")}], 2);`,
  ];
}

export function writeLoops(ops: Signature[]): string {
  const loops = ops.map((op) => `run_${op.name}, ${hasFastLoop(op) ? "fast" : "run"}_${op.name}`);
  return [
    `import { Span } from "../layout";`,
    `import { endOfList, resetList } from "../vm/list";`,
    `import { addressOf, current, maskOf, spanAt } from "../vm/operands";`,
    ...ops.map(({ name, module }) => `import { ${name} } from "../${module}";`),
    ...ops.map((op) => runner(op, false)),
    ...ops.filter(hasFastLoop).map((op) => runner(op, true)),
    `export const enum Op { ${ops.map(({ name }) => name).join(", ")} }`,
    ...signatureTable(ops),
    // Calls through a table keep each loop a function of its own, with the registers to itself.
    `export const LOOPS: StaticArray<(code: usize) => usize> = [${loops.join(", ")}];`,
  ].join("\n");
}

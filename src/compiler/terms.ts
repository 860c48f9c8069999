// A program before it is assembled: a graph of the kernel's ops.
import { OPS } from "../kernel/generated/abi.js";
import type { Uniform } from "../kernel/link.js";

export type OpName = keyof typeof OPS;
export type OperandType =
  "Lanes" | "Setting" | "Either" | "Column" | "Output" | "InOut" | "Immediate" | "List" | "Cursor";

export interface Call {
  op: OpName;
  inputs: Readonly<Record<string, Term | Term[]>>;
  /** False when all particles get one answer, so that it is worked out once, in the prologue. */
  varies: boolean;
}

export interface Result {
  call: Call;
  output: string;
}

export type Node = Uniform | { column: string } | Result;

/** A value for each particle. A plain number is a constant. */
export type Term = number | Node;

type Operands<Op extends OpName> = (typeof OPS)[Op]["operands"];
type Named<Op extends OpName, Types> = {
  [Name in keyof Operands<Op>]: Operands<Op>[Name] extends Types ? Name : never;
}[keyof Operands<Op>];
export type Inputs<Op extends OpName> = Record<
  Named<Op, "Lanes" | "Setting" | "Either" | "Column" | "InOut">,
  Term
> &
  Record<Named<Op, "Immediate">, number> &
  Record<Named<Op, "List">, Term[]>;
type Outputs<Op extends OpName> = Record<Named<Op, "Output" | "InOut">, Result>;

export interface Operand {
  name: string;
  type: OperandType;
  isWritten: boolean;
}

let operands: Partial<Record<OpName, Operand[]>> | undefined;

export function operandsOf(op: OpName): readonly Operand[] {
  return ((operands ??= {})[op] ??= Object.entries<OperandType>(OPS[op].operands).map(([name, type]) => ({
    name,
    type,
    isWritten: type === "Output" || type === "InOut",
  })));
}

export function varies(term: Term): boolean {
  return typeof term === "object" && ("column" in term || ("call" in term && term.call.varies));
}

export function callOf(op: OpName, inputs: Call["inputs"]): Call {
  let isVarying: boolean = OPS[op].isPerChunk;
  for (const name in inputs) {
    const input = inputs[name];
    isVarying ||= Array.isArray(input) ? input.some(varies) : varies(input);
  }
  return { op, inputs, varies: isVarying };
}

/** A call that is made for what it does rather than for its outputs. */
export function action<Op extends OpName>(op: Op, inputs: Inputs<Op>): Call {
  return callOf(op, inputs);
}

export function apply<Op extends OpName>(op: Op, inputs: Inputs<Op>): Outputs<Op> {
  const call = callOf(op, inputs);
  const outputs: Record<string, Result> = {};
  for (const { name, isWritten } of operandsOf(op)) if (isWritten) outputs[name] = { call, output: name };
  return outputs as Outputs<Op>;
}

export function column(name: string): Node {
  return { column: name };
}

export function integer(bits: number): Node {
  return { bits: bits | 0 };
}

export function gather(address: Term, offset: number): Node {
  return apply("gather", { address, offset }).result;
}

/** Terms in the order of a struct's fields, for an op that takes a `List`. */
export function listOf<Field extends string>(
  struct: Record<Field, number>,
  terms: Record<Field, Term>,
): Term[] {
  return (Object.keys(struct) as Field[]).map((field) => terms[field]);
}

// Builds a program as a flat list of nodes, in the form that `assembly/layout/vm.ts` describes. Equal nodes are
// merged as they are made, so two terms are equal exactly when they are `===`.
import {
  AS_COLUMN_NODE,
  COLUMN_NODE,
  CONSTANT_NODE,
  IF_NEEDED_NODE,
  IF_UNIFORM_NODE,
  OPS,
  OWNER_NODE,
  REGION_NODE,
  STORE_NODE,
  WORLD_NODE,
  type OperandTypes,
} from "../../kernel/generated/abi.js";
import type { Program } from "../../kernel/program.js";

/** A stretch of nodes that the linker may skip. Its values are of no use once it has ended. */
interface Region {
  isOpen: boolean;
}

/** The output of a node. */
export interface Value {
  readonly id: number;
  /** 0 if it reads no column. Otherwise 1, with the tags of the columns that it depends on. */
  readonly reads: number;
  readonly region: Region;
  /** For a value that is one constant unless some needs are set. */
  optional?: { needs: number; idle: number };
}

/** A value for each particle. A plain number is a constant. */
export type Term = number | Value;

export type OpName = keyof OperandTypes;
type Named<Op extends OpName, Types> = {
  [Name in keyof OperandTypes[Op]]: OperandTypes[Op][Name] extends Types ? Name : never;
}[keyof OperandTypes[Op]];
export type Inputs<Op extends OpName> = Record<
  Named<Op, "Lanes" | "Setting" | "Either" | "Column" | "InOut">,
  Term
> &
  Record<Named<Op, "Immediate">, number> &
  Record<Named<Op, "List">, readonly Term[]>;
type Outputs<Op extends OpName> = Record<Named<Op, "Output" | "InOut">, Value>;

export interface Signature {
  code: number;
  inputs: string[];
  isImmediate: boolean[];
  outputs: string[];
  isPerChunk: boolean;
}

/** The condition that always holds. It is the first value of every graph. A condition that never does is 0. */
export const ALWAYS: Value = { id: 0, reads: 0, region: { isOpen: true } };

/** A program that is being built. */
export class Graph {
  readonly program: Program = {
    words: [CONSTANT_NODE | (3 << 8), ALWAYS.id, -1],
    values: 1,
    slots: 0,
    sensitivity: 0,
    addresses: [],
  };
  region: Region = ALWAYS.region;
  /** By a hash of their words. A clash loses a merge, and nothing more. */
  readonly nodes = new Map<number, { start: number; outputs: Value[] }>();

  /** All the functions that make terms add to this graph until `build` returns. */
  build<Result>(build: () => Result): Result {
    const outer = graph;
    use(this);
    try {
      return build();
    } finally {
      use(outer);
    }
  }
}

let graph: Graph;
/** What the inputs of the next node read, together. */
let reads = 0;
let signatures: Partial<Record<OpName, Signature>> | undefined;

function use(next: Graph): void {
  graph = next;
}

export function buildProgram(build: () => void): Program {
  const built = new Graph();
  built.build(build);
  return built.program;
}

export function signatureOf(op: OpName): Signature {
  const known = (signatures ??= {})[op];
  if (known) return known;
  const [code, inputs, outputs, isPerChunk] = OPS[op];
  return (signatures[op] = {
    code,
    inputs: inputs.replaceAll("#", "").split(" "),
    isImmediate: inputs.split(" ").map((name) => name[0] === "#"),
    outputs: outputs ? outputs.split(" ") : [],
    isPerChunk,
  });
}

function append(op: number, inputs: readonly number[], count: number, tags: number): Value[] {
  const { program, region } = graph;
  const outputs: Value[] = [];
  program.words.push(op | ((inputs.length + 2) << 8), program.values);
  for (let index = 0; index < inputs.length; index++) program.words.push(inputs[index]);
  while (outputs.length < count) outputs.push({ id: program.values++, reads: tags, region });
  return outputs;
}

function node(op: number, inputs: readonly number[], count: number, tags: number): Value[] {
  const { words } = graph.program;
  let hash = op;
  for (let index = 0; index < inputs.length; index++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ inputs[index], 0x2c1b3c6d);
  const known = graph.nodes.get((hash = (hash ^ (hash >>> 13)) & 0x3fffffff));
  if (known?.outputs[0]?.region.isOpen && words[known.start] === (op | ((inputs.length + 2) << 8))) {
    let same = 0;
    while (same < inputs.length && words[known.start + 2 + same] === inputs[same]) same++;
    if (same === inputs.length) return known.outputs;
  }
  const made = { start: words.length, outputs: append(op, inputs, count, tags) };
  graph.nodes.set(hash, made);
  return made.outputs;
}

export function integer(bits: number): Value {
  return node(CONSTANT_NODE, [bits | 0], 1, 0)[0];
}

const float = /* @__PURE__ */ new Float32Array(1);
const bitsOfFloat = /* @__PURE__ */ new Int32Array(float.buffer);

function idOf(term: Term): number {
  if (typeof term === "number") {
    float[0] = term + 0;
    return integer(bitsOfFloat[0]).id;
  }
  if (!term.region.isOpen) throw new Error("Sparkdrift's compiler has used a value outside its region.");
  reads |= term.reads;
  return term.id;
}

/** `tags` are bits that every value made from it will have among its `reads`. */
export function column(slot: number, tags = 0): Value {
  graph.program.slots = Math.max(graph.program.slots, slot + 1);
  return node(COLUMN_NODE, [slot], 1, tags | 1)[0];
}

/** The address of the particle's emitter, or of the world behaviour whose program this is. */
export function owner(): Value {
  return node(OWNER_NODE, [], 1, 0)[0];
}

export function worldAddress(): Value {
  return node(WORLD_NODE, [], 1, 0)[0];
}

/** The address that a table, or some other object of the effect, will have in the kernel's memory. */
export function addressOf(target: object): Value {
  const { addresses, words } = graph.program;
  const known = addresses.findIndex((entry) => entry.target === target);
  // Until it is installed, the node holds a number that tells it from those of other targets, and from constants.
  const placeholder = known < 0 ? addresses.length : known;
  const start = words.length;
  const [address] = node(CONSTANT_NODE, [placeholder, 0], 1, 0);
  if (words.length > start) addresses.push({ word: start + 2, target });
  return address;
}

export function varies(term: Term): boolean {
  return typeof term === "object" && term.reads !== 0;
}

export function applyBinary(op: OpName, a: Term, b: Term): Value {
  reads = 0;
  return node(OPS[op][0], [idOf(a), idOf(b)], 1, reads)[0];
}

/** For operands whose names are known only at run time. */
export function applyNamed(
  op: OpName,
  inputOf: (name: string) => Term | readonly Term[],
): Record<string, Value> {
  const signature = signatureOf(op);
  const given = signature.inputs.map(inputOf);
  const words: number[] = [];
  reads = Number(signature.isPerChunk);
  for (let index = 0; index < given.length; index++) {
    const input = given[index];
    if (Array.isArray(input)) words.push(input.length, ...input.map(idOf));
    else words.push(signature.isImmediate[index] ? (input as number) : idOf(input as Term));
  }
  const values = node(signature.code, words, signature.outputs.length, reads);
  const outputs: Record<string, Value> = {};
  for (let index = 0; index < values.length; index++) outputs[signature.outputs[index]] = values[index];
  return outputs;
}

/** An op without outputs is called for what it does, after all those that were made before it. */
export function apply<Op extends OpName>(op: Op, inputs: Inputs<Op>): Outputs<Op> {
  return applyNamed(op, (name) => inputs[name as keyof Inputs<Op>]) as Outputs<Op>;
}

export function gather(address: Term, offset: number): Value {
  reads = 0;
  return node(OPS.gather[0], [idOf(address), offset], 1, reads)[0];
}

/** `needed` where the program is linked for one of these needs, and `otherwise` elsewhere. */
export function ifNeeded(needs: number, needed: Term, otherwise: Term): Term {
  if (needed === otherwise) return needed;
  reads = 0;
  return branch(needs, idOf(needed), otherwise);
}

function branch(needs: number, needed: number, otherwise: Term): Value {
  graph.program.sensitivity |= needs;
  const [value] = node(IF_NEEDED_NODE, [needs, needed, idOf(otherwise)], 1, reads);
  if (typeof otherwise === "number") value.optional = { needs, idle: otherwise };
  return value;
}

/** Like `ifNeeded`, but the linker does not even look at the nodes that `build` makes unless they are needed. */
export function whenNeeded<Terms extends readonly Term[]>(
  needs: number,
  build: () => Terms,
  otherwise: Terms,
): Terms {
  const { program, region: outer } = graph;
  const start = program.words.push(REGION_NODE | (3 << 8), needs, 0);
  const region: Region = (graph.region = { isOpen: true });
  const needed = build();
  const ids = needed.map(idOf);
  program.words[start - 1] = program.words.length - start;
  program.sensitivity |= needs;
  region.isOpen = false;
  graph.region = outer;
  return needed.map((term, index) => {
    reads = typeof term === "object" ? term.reads : 0;
    return term === otherwise[index] ? term : branch(needs, ids[index], otherwise[index]);
  }) as readonly Term[] as Terms;
}

/** `uniform` where all the particles of an emitter turn out to share `test`, and `otherwise` elsewhere. */
export function ifUniform(test: Term, uniform: Term, otherwise: Term): Term {
  if (typeof test === "number") return uniform;
  reads = 0;
  return node(IF_UNIFORM_NODE, [idOf(test), idOf(uniform), idOf(otherwise)], 1, reads)[0];
}

/** For a reader that can take nothing but a column. */
export function asColumn(term: Term): Value {
  reads = 1;
  return node(AS_COLUMN_NODE, [idOf(term)], 1, reads)[0];
}

/** Leaves a term in a column, at the program's end. With `needs`, only where it is linked for one of them. */
export function store(slot: number, term: Term, needs = 0): void {
  const { program } = graph;
  const id = idOf(term);
  program.words.push(STORE_NODE | (4 << 8), slot, id, needs);
  program.slots = Math.max(program.slots, slot + 1);
  program.sensitivity |= needs;
}

/** Terms in the order of a struct's fields, for an op that takes a `List`. */
export function listOf<Field extends string>(
  struct: Record<Field, number>,
  terms: Record<NoInfer<Field>, Term>,
): Term[] {
  const list: Term[] = [];
  for (const field in struct) list.push(terms[field]);
  return list;
}

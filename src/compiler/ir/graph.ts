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
  optional: { needs: number; idle: number } | undefined;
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
export const ALWAYS: Value = { id: 0, reads: 0, region: { isOpen: true }, optional: undefined };

const FIRST_TABLE = 2048;
/** The arrays of the last graph that was finished, which cost more to allocate than a small graph does to build. */
let spare: [words: Int32Array, table: Int32Array] | undefined;

/** A program that is being built. */
export class Graph {
  /** Its `words` have room to spare until `finish`. */
  readonly program: Program;
  length = 3;
  /** By their numbers. */
  readonly values: Value[] = [ALWAYS];
  region: Region = ALWAYS.region;
  /** Where nodes begin, by a hash of their words. It has open addressing, and grows with the words. */
  table: Int32Array;
  /** The needs that the program can ever be linked for. */
  readonly possible: number;

  constructor(impossible = 0) {
    this.possible = ~impossible;
    const [words, table] = spare ?? [new Int32Array(2 * FIRST_TABLE), new Int32Array(FIRST_TABLE)];
    spare = undefined;
    words.set([CONSTANT_NODE | (3 << 8), ALWAYS.id, -1]);
    this.table = table;
    this.program = { words, values: 0, slots: 0, sensitivity: 0, addresses: [] };
  }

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

  /** Nothing may be added afterwards. */
  finish(): Program {
    const { program, table } = this;
    if (table.length === FIRST_TABLE) spare = [program.words, table.fill(0)];
    program.words = program.words.slice(0, this.length);
    program.values = this.values.length;
    return program;
  }
}

let graph: Graph;
/** What the inputs of the next node read, together. */
let reads = 0;
/** The words of the next node, after its first two. */
const pending = [0, 0, 0];
let signatures: Partial<Record<OpName, Signature>> | undefined;

function use(next: Graph): void {
  graph = next;
}

export function buildProgram(build: () => void, impossible = 0): Program {
  const built = new Graph(impossible);
  built.build(build);
  return built.finish();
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

function hashOf(op: number, words: ArrayLike<number>, first: number, end: number): number {
  let hash = op;
  for (let index = first; index < end; index++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ words[index], 0x2c1b3c6d);
  return hash ^ (hash >>> 13);
}

/** No node is shorter than two words, so a table of half as many entries as there are words never fills. */
function grow(least: number): void {
  const { program, table: old } = graph;
  const words = new Int32Array(2 ** Math.ceil(Math.log2(least)));
  const table = (graph.table = new Int32Array(words.length / 2));
  words.set(program.words);
  program.words = words;
  for (let index = 0; index < old.length; index++) {
    const start = old[index];
    if (start === 0) continue;
    let entry = hashOf(words[start] & 255, words, start + 2, start + (words[start] >> 8));
    while (table[entry & (table.length - 1)] !== 0) entry++;
    table[entry & (table.length - 1)] = start;
  }
}

/** Gives the index of the first. */
function reserveWords(count: number): number {
  if (graph.length + count > graph.program.words.length) grow(graph.length + count);
  return (graph.length += count) - count;
}

function isPendingAt(words: Int32Array, start: number, head: number): boolean {
  if (words[start] !== head) return false;
  for (let index = 2; index < head >> 8; index++)
    if (words[start + index] !== pending[index - 2]) return false;
  return true;
}

/** Finds or adds the node of the first `inputs` pending words, and gives its first output. One without any is always added. */
function node(op: number, inputs: number, outputs: number): Value {
  const start = reserveWords(inputs + 2);
  const { table, values, region } = graph;
  const { words } = graph.program;
  const head = op | ((inputs + 2) << 8);
  const first = values.length;
  if (outputs > 0) {
    const mask = table.length - 1;
    let entry = hashOf(op, pending, 0, inputs) & mask;
    while (table[entry] !== 0 && !isPendingAt(words, table[entry], head)) entry = (entry + 1) & mask;
    if (table[entry] !== 0 && values[words[table[entry] + 1]].region.isOpen) {
      graph.length = start;
      return values[words[table[entry] + 1]];
    }
    table[entry] = start;
  }
  words[start] = head;
  words[start + 1] = first;
  for (let index = 0; index < inputs; index++) words[start + 2 + index] = pending[index];
  for (let id = first; id < first + outputs; id++) values.push({ id, reads, region, optional: undefined });
  return outputs > 0 ? values[first] : ALWAYS;
}

/** A node with one output and up to three words. They are arguments, since making them may add constants. */
function shortNode(op: number, inputs: number, a = 0, b = 0, c = 0): Value {
  pending[0] = a;
  pending[1] = b;
  pending[2] = c;
  return node(op, inputs, 1);
}

/** Leaves `reads` as it was. */
export function integer(bits: number): Value {
  const outer = reads;
  reads = 0;
  const value = shortNode(CONSTANT_NODE, 1, bits | 0);
  reads = outer;
  return value;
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
  reads = tags | 1;
  return shortNode(COLUMN_NODE, 1, slot);
}

/** The address of the particle's emitter, or of the world behaviour whose program this is. */
export function owner(): Value {
  reads = 0;
  return shortNode(OWNER_NODE, 0);
}

export function worldAddress(): Value {
  reads = 0;
  return shortNode(WORLD_NODE, 0);
}

/** The address that a table, or some other object of the effect, will have in the kernel's memory. */
export function addressOf(target: object): Value {
  const { addresses } = graph.program;
  const known = addresses.findIndex((entry) => entry.target === target);
  // Until it is installed, the node holds a number that tells it from those of other targets, and from constants.
  const placeholder = known < 0 ? addresses.length : known;
  const start = graph.length;
  reads = 0;
  const address = shortNode(CONSTANT_NODE, 2, placeholder);
  if (graph.length > start) addresses.push({ word: start + 2, target });
  return address;
}

export function varies(term: Term): boolean {
  return typeof term === "object" && term.reads !== 0;
}

export function applyBinary(op: OpName, a: Term, b: Term): Value {
  reads = 0;
  return shortNode(signatureOf(op).code, 2, idOf(a), idOf(b));
}

/** The inputs are in the order of the op's parameters. Gives its first output, which `nextOutput` follows. */
export function applyInOrder(op: OpName, inputs: readonly (Term | readonly Term[])[]): Value {
  const { code, isImmediate, isPerChunk, outputs } = signatureOf(op);
  // A constant's node takes the first three pending words, so these are gathered after those.
  let end = 3;
  reads = isPerChunk ? 1 : 0;
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index] as Term | Term[];
    if (Array.isArray(input)) {
      pending[end++] = input.length;
      for (let item = 0; item < input.length; item++) pending[end++] = idOf(input[item]);
    } else pending[end++] = isImmediate[index] ? (input as number) : idOf(input);
  }
  for (let index = 3; index < end; index++) pending[index - 3] = pending[index];
  return node(code, end - 3, outputs.length);
}

/** The output of the same node that comes this many places later. */
export function nextOutput({ id }: Value, places: number): Value {
  return graph.values[id + places];
}

/** For operands whose names are known only at run time. */
export function applyNamed(
  op: OpName,
  inputOf: (name: string) => Term | readonly Term[],
): Record<string, Value> {
  const { inputs, outputs: names } = signatureOf(op);
  const given: (Term | readonly Term[])[] = [];
  for (let index = 0; index < inputs.length; index++) given.push(inputOf(inputs[index]));
  const first = applyInOrder(op, given);
  // Most have this one, and a key that is written out costs far less.
  if (names.length === 1 && names[0] === "result") return { result: first };
  const outputs: Record<string, Value> = {};
  for (let index = 0; index < names.length; index++) outputs[names[index]] = nextOutput(first, index);
  return outputs;
}

/** An op without outputs is called for what it does, after all those that were made before it. */
export function apply<Op extends OpName>(op: Op, inputs: Inputs<Op>): Outputs<Op> {
  return applyNamed(op, (name) => inputs[name as keyof Inputs<Op>]) as Outputs<Op>;
}

export function gather(address: Term, offset: number): Value {
  reads = 0;
  return shortNode(OPS.gather[0], 2, idOf(address), offset);
}

/** `needed` where the program is linked for one of these needs, and `otherwise` elsewhere. */
export function ifNeeded(needs: number, needed: Term, otherwise: Term): Term {
  if (needed === otherwise || (needs & graph.possible) === 0) return otherwise;
  reads = 0;
  return branch(needs, idOf(needed), otherwise);
}

function branch(needs: number, needed: number, otherwise: Term): Value {
  graph.program.sensitivity |= needs;
  const value = shortNode(IF_NEEDED_NODE, 3, needs, needed, idOf(otherwise));
  if (typeof otherwise === "number") value.optional = { needs, idle: otherwise };
  return value;
}

/** Like `ifNeeded`, but the linker does not even look at the nodes that `build` makes unless they are needed. */
export function whenNeeded<Terms extends readonly Term[]>(
  needs: number,
  build: () => Terms,
  otherwise: Terms,
): Terms {
  if ((needs & graph.possible) === 0) return otherwise;
  const { program, region: outer } = graph;
  const start = reserveWords(3);
  const region: Region = (graph.region = { isOpen: true });
  const needed = build();
  const ids: number[] = [];
  for (let index = 0; index < needed.length; index++) ids.push(idOf(needed[index]));
  program.words[start] = REGION_NODE | (3 << 8);
  program.words[start + 1] = needs;
  program.words[start + 2] = graph.length - start - 3;
  program.sensitivity |= needs;
  region.isOpen = false;
  graph.region = outer;
  const terms: Term[] = [];
  for (let index = 0; index < needed.length; index++) {
    const term = needed[index];
    reads = typeof term === "object" ? term.reads : 0;
    terms.push(term === otherwise[index] ? term : branch(needs, ids[index], otherwise[index]));
  }
  return terms as readonly Term[] as Terms;
}

/** `uniform` where all the particles of an emitter turn out to share `test`, and `otherwise` elsewhere. */
export function ifUniform(test: Term, uniform: Term, otherwise: Term): Term {
  if (typeof test === "number") return uniform;
  reads = 0;
  return shortNode(IF_UNIFORM_NODE, 3, idOf(test), idOf(uniform), idOf(otherwise));
}

/** For a reader that can take nothing but a column. */
export function asColumn(term: Term): Value {
  reads = 1;
  return shortNode(AS_COLUMN_NODE, 1, idOf(term));
}

/** Leaves a term in a column, at the program's end. With `needs`, only where it is linked for one of them. */
export function store(slot: number, term: Term, needs = 0): void {
  const { program } = graph;
  const id = idOf(term);
  const start = reserveWords(4);
  program.words[start] = STORE_NODE | (4 << 8);
  program.words[start + 1] = slot;
  program.words[start + 2] = id;
  program.words[start + 3] = needs;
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

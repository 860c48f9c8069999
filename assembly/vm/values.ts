// The linker's records of a graph, which last for one link.
import { reserve } from "../heap";
import { Buffer, Program } from "../layout";
import { CONSTANT } from "./operands";

export const NONE: i32 = -1;
/** The `lastUse` of a value that must outlive the program. */
export const FOR_EVER: i32 = i32.MAX_VALUE;

@unmanaged
export class Value {
  /** The value that it has turned out to equal, or itself. No other field of an alias means anything. */
  same: Value;
  level: i32;
  /** Of a constant. */
  bits: i32;
  /** The last call that reads it, or NONE, and how many read it. */
  lastUse: i32;
  uses: i32;
  /** The slot of the column that holds it at first, and of the one that must at the end; or NONE. */
  slot: i32;
  home: i32;
  /** Offsets in the frame, or NONE. A per-emitter value that the body needs as a column is also `spread` into one. */
  register: i32;
  spread: i32;
  /** Whether `register` is a scratch column, to be reused after the last use. */
  isScratch: bool;
}

/** A node that is left after folding. */
@unmanaged
export class Call {
  node: usize;
  op: i32;
  level: i32;
  /** For an `add` that has become a `mulAdd`: the node of its product. */
  product: usize;
  isLive: bool;
}

const VALUE_BYTES: usize = 40;
const CALL_BYTES: usize = 20;

export class graph {
  static values: usize = 0;
  static calls: usize = 0;
  static callCount: i32 = 0;
  /** The `STORE_NODE`s that apply. */
  static stores: usize = 0;
  static storesEnd: usize = 0;
  /** For each slot, the value that its column holds now, or 0. */
  static occupants: usize = 0;
  /** `outputBytes` for the code that is written. */
  static output: usize = 0;
}

const workspace = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

/** False if memory has run out. */
export function openGraph(program: Program, outputBytes: usize): bool {
  if (offsetof<Value>() > VALUE_BYTES || offsetof<Call>() > CALL_BYTES)
    ERROR("A record has outgrown its size.");
  // No node is shorter than two words.
  const nodes = program.words >> 1;
  const calls = program.values * VALUE_BYTES;
  const stores = calls + nodes * CALL_BYTES;
  const occupants = stores + (nodes << 2);
  const output = occupants + (program.slots << 2);
  if (!reserve(workspace, output + outputBytes)) return false;
  graph.values = workspace.data;
  graph.calls = workspace.data + calls;
  graph.callCount = 0;
  graph.stores = graph.storesEnd = workspace.data + stores;
  graph.occupants = workspace.data + occupants;
  graph.output = workspace.data + output;
  memory.fill(graph.occupants, 0, program.slots << 2);
  return true;
}

export function wordOf(node: usize, index: i32): i32 {
  return load<i32>(node + (index << 2));
}

function recordAt(id: i32): Value {
  return changetype<Value>(graph.values + id * VALUE_BYTES);
}

/** The value that this word of a node names. */
export function inputOf(node: usize, index: i32): Value {
  return recordAt(wordOf(node, index)).same;
}

export function outputOf(node: usize, index: i32): Value {
  return recordAt(wordOf(node, 1) + index);
}

export function callAt(index: i32): Call {
  return changetype<Call>(graph.calls + index * CALL_BYTES);
}

export function occupantOf(slot: i32): Value {
  return load<Value>(graph.occupants + (slot << 2));
}

export function setOccupant(slot: i32, value: Value): void {
  store<Value>(graph.occupants + (slot << 2), value);
}

export function define(value: Value, level: i32): void {
  value.same = value;
  value.level = level;
  value.uses = 0;
  value.lastUse = value.slot = value.home = value.register = value.spread = NONE;
  value.isScratch = false;
}

export function defineConstant(value: Value, bits: i32): void {
  define(value, CONSTANT);
  value.bits = bits;
}

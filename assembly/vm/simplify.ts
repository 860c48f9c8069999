// The linker's first two passes. Forward: picks the branches for the needs, folds constants and identities, and
// gives each value its level. Backward: drops what nothing reads, and fuses products into sums.
import { Op } from "../generated/ops";
import {
  AS_COLUMN_NODE,
  COLUMN_NODE,
  CONSTANT_NODE,
  IF_NEEDED_NODE,
  IF_UNIFORM_NODE,
  MIXED,
  OWNER_NODE,
  Program,
  REGION_NODE,
  WORLD_NODE,
} from "../layout";
import { world } from "../state";
import { CONSTANT, PER_EMITTER, PER_PARTICLE } from "./operands";
import { OWNERS_REGISTER } from "./run";
import { IMMEDIATE, IN_OUT, kindOf, LIST, OUTPUT, signatureOf } from "./signatures";
import {
  Call,
  callAt,
  define,
  defineConstant,
  FOR_EVER,
  graph,
  inputOf,
  NONE,
  occupantOf,
  outputOf,
  setOccupant,
  Value,
  wordOf,
} from "./values";

const NOTHING = changetype<Value>(0);
const ONE: i32 = 0x3f800000;
const INFINITY: i32 = 0x7f800000;
const ALL_BITS: i32 = -1;

function is(value: Value, bits: i32): bool {
  return value.level == CONSTANT && value.bits == bits;
}

function other(a: Value, b: Value, neutral: i32): Value {
  return is(a, neutral) ? b : is(b, neutral) ? a : NOTHING;
}

/** The input that a binary op would give back, if there is one. */
function identityOf(op: i32, a: Value, b: Value): Value {
  if (op == Op.add || op == Op.either) return other(a, b, 0);
  if (op == Op.sub) return is(b, 0) ? a : NOTHING;
  if (op == Op.ratio) return is(a, 0) || is(b, ONE) ? a : NOTHING;
  if (op == Op.least) return other(a, b, INFINITY);
  if (op == Op.passBoth) return other(a, b, ALL_BITS);
  return is(a, 0) ? a : is(b, 0) ? b : other(a, b, op == Op.mul ? ONE : ALL_BITS);
}

/** Whether the node needs no call. */
function fold(op: i32, node: usize): bool {
  const result = outputOf(node, 0);
  if (op == Op.choose) {
    const condition = inputOf(node, 2);
    if (condition.level != CONSTANT && inputOf(node, 3) != inputOf(node, 4)) return false;
    result.same = inputOf(node, is(condition, 0) ? 4 : 3);
    return true;
  }
  const isArithmetic = op == Op.add || op == Op.sub || op == Op.mul;
  if (
    !isArithmetic &&
    op != Op.ratio &&
    op != Op.least &&
    op != Op.both &&
    op != Op.either &&
    op != Op.passBoth
  )
    return false;
  const a = inputOf(node, 2);
  const b = inputOf(node, 3);
  if (a.level != CONSTANT && b.level != CONSTANT) return false;
  result.same = identityOf(op, a, b);
  if (result.same) return true;
  if (!isArithmetic || a.level != b.level) return false;
  const x = reinterpret<f32>(a.bits);
  const y = reinterpret<f32>(b.bits);
  defineConstant(result, reinterpret<i32>(op == Op.add ? x + y : op == Op.sub ? x - y : x * y));
  return true;
}

function addCall(op: i32, node: usize, isPerParticle: bool): void {
  const signature = signatureOf(op);
  let level = isPerParticle || signature.isPerChunk ? PER_PARTICLE : PER_EMITTER;
  // Only an op that is per chunk takes a list.
  for (let operand = 0, word = 2; level != PER_PARTICLE && operand < <i32>signature.operands; operand++) {
    const kind = kindOf(signature, operand);
    if (kind == OUTPUT) continue;
    if (kind != IMMEDIATE) level = max(level, inputOf(node, word).level);
    word++;
  }
  for (let output = 0; output < <i32>signature.outputs; output++) define(outputOf(node, output), level);
  const call = callAt(graph.callCount++);
  call.node = node;
  call.op = op;
  call.level = level;
  call.product = 0;
}

function defineColumn(value: Value, slot: i32): void {
  if (!occupantOf(slot)) {
    define(value, PER_PARTICLE);
    value.slot = slot;
    setOccupant(slot, value);
  }
  value.same = occupantOf(slot);
}

/** For the nodes that are not ops. */
function resolve(kind: i32, node: usize, needs: i32): void {
  const value = outputOf(node, 0);
  if (kind == CONSTANT_NODE) defineConstant(value, wordOf(node, 2));
  else if (kind == IF_NEEDED_NODE) value.same = inputOf(node, needs & wordOf(node, 2) ? 3 : 4);
  else if (kind == COLUMN_NODE) defineColumn(value, wordOf(node, 2));
  else if (kind == IF_UNIFORM_NODE)
    value.same = inputOf(node, inputOf(node, 2).level != PER_PARTICLE ? 3 : 4);
  else if (kind == WORLD_NODE) defineConstant(value, changetype<i32>(world));
  else if (kind == OWNER_NODE) {
    define(value, needs & MIXED ? PER_PARTICLE : PER_EMITTER);
    value.register = <i32>OWNERS_REGISTER;
  } else if (kind == AS_COLUMN_NODE) {
    if (inputOf(node, 2).level == PER_PARTICLE) value.same = inputOf(node, 2);
    else addCall(Op.spread, node, true);
  } else if (wordOf(node, 3) == 0 || needs & wordOf(node, 3)) {
    store<usize>(graph.storesEnd, node);
    graph.storesEnd += 4;
  }
}

export function simplify(program: Program, needs: i32): void {
  const end = program.graph + (program.words << 2);
  for (let node = program.graph; node < end;) {
    const op = <i32>load<u8>(node);
    let words = load<i32>(node) >> 8;
    if (op == REGION_NODE) words += needs & wordOf(node, 1) ? 0 : wordOf(node, 2);
    else if (op >= CONSTANT_NODE) resolve(op, node, needs);
    else if (!fold(op, node)) addCall(op, node, false);
    node += words << 2;
  }
}

function noteUse(value: Value, index: i32, level: i32): void {
  value.uses++;
  // The whole prologue runs before the body, so what the body reads of it is never overwritten.
  value.lastUse = value.level < level ? FOR_EVER : max(value.lastUse, index);
}

function isLive(call: Call): bool {
  const outputs = <i32>signatureOf(call.op).outputs;
  for (let output = 0; output < outputs; output++) if (outputOf(call.node, output).uses > 0) return true;
  return signatureOf(call.op).acts;
}

/** Moves a product that only one sum reads into that sum, and gives the index of the call that now does the work. */
function fuse(call: Call, index: i32): i32 {
  const product = outputOf(call.node, 0);
  if (call.op != Op.mul || product.uses != 1 || product.lastUse == FOR_EVER) return index;
  const sum = callAt(product.lastUse);
  if (sum.op != Op.add) return index;
  sum.op = Op.mulAdd;
  sum.product = call.node;
  call.isLive = false;
  return product.lastUse;
}

function noteInputs(call: Call, index: i32): void {
  const signature = signatureOf(call.op);
  const node = call.node;
  for (let operand = 0, word = 2, output = 0; operand < <i32>signature.operands; operand++) {
    const kind = kindOf(signature, operand);
    if (kind == OUTPUT) output++;
    else if (kind == IMMEDIATE) word++;
    else if (kind == LIST) {
      for (let left = wordOf(node, word++); left > 0; left--)
        noteUse(inputOf(node, word++), index, call.level);
    } else {
      const input = inputOf(node, word++);
      noteUse(input, index, call.level);
      if (kind != IN_OUT) continue;
      // An input that is overwritten had best be in its result's column already.
      if (input.home == NONE && input.level == PER_PARTICLE) input.home = outputOf(node, output).home;
      output++;
    }
  }
}

export function markLive(): void {
  for (let entry = graph.stores; entry < graph.storesEnd; entry += 4) {
    const node = load<usize>(entry);
    const value = inputOf(node, 2);
    if (value.slot == wordOf(node, 1) || value.home == NONE) value.home = wordOf(node, 1);
    noteUse(value, FOR_EVER, CONSTANT);
  }
  for (let index = graph.callCount - 1; index >= 0; index--) {
    const call = callAt(index);
    call.isLive = isLive(call);
    // The survivors' mask is read after the program has ended.
    if (call.isLive) noteInputs(call, call.op == Op.survive ? FOR_EVER : fuse(call, index));
  }
}

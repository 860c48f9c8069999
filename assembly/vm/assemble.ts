// The linker's last pass: picks each call's loop, gives values their registers, and writes the ops.
import { Op } from "../generated/ops";
import { roomOfList } from "./list";
import { CONSTANT, PER_EMITTER, PER_PARTICLE } from "./operands";
import {
  columnRegister,
  registerAt,
  registerOf,
  returnScratch,
  TABLE_COLUMN,
  takeScratch,
} from "./registers";
import {
  COLUMN,
  IMMEDIATE,
  IN_OUT,
  kindOf,
  LANES,
  LIST,
  loopOf,
  OUTPUT,
  SETTING,
  Signature,
  signatureOf,
} from "./signatures";
import {
  Call,
  callAt,
  graph,
  inputOf,
  NONE,
  occupantOf,
  outputOf,
  setOccupant,
  Value,
  wordOf,
} from "./values";

/** Where the next word of each list of ops goes, and the bytes of the frame that lists have taken. */
export class written {
  static prologue: usize = 0;
  static body: usize = 0;
  static listRoom: usize = 0;
}

const MOST_OPERANDS = 32;
/** Of the call in hand, for each operand: its input, and the word to write. */
const inputs = memory.data(MOST_OPERANDS * 4, 4);
const words = memory.data(MOST_OPERANDS * 4, 4);
/** Columns that hold a uniform value for this call alone. */
const temporaries = memory.data(MOST_OPERANDS * 4, 4);
let temporariesEnd: usize = 0;

function inputAt(operand: i32): Value {
  return load<Value>(inputs + (operand << 2));
}

function setInput(operand: i32, value: Value): void {
  store<Value>(inputs + (operand << 2), value);
}

function setWord(operand: i32, word: i32): void {
  store<i32>(words + (operand << 2), word);
}

function write(level: i32, word: i32): void {
  if (level == PER_PARTICLE) store<i32>((written.body += 4) - 4, word);
  else store<i32>((written.prologue += 4) - 4, word);
}

function operandOf(value: Value): i32 {
  return registerOf(value) | value.level;
}

/** Fills a column of the body with a value of any level. */
function writeCopy(register: i32, value: Value): void {
  write(PER_PARTICLE, loopOf(value.level == PER_PARTICLE ? Op.copy : Op.spread, true));
  write(PER_PARTICLE, register | PER_PARTICLE);
  write(PER_PARTICLE, operandOf(value));
}

/** Gives the word of the node at which the call's list begins, if it has one. */
function collectInputs(call: Call, signature: Signature): i32 {
  const node = call.node;
  if (call.product) {
    const isFirst = inputOf(node, 2) == outputOf(call.product, 0);
    setInput(1, inputOf(call.product, 2));
    setInput(2, inputOf(call.product, 3));
    setInput(3, inputOf(node, isFirst ? 3 : 2));
  }
  let word = 2;
  for (let operand = 0; !call.product && operand < <i32>signature.operands; operand++) {
    const kind = kindOf(signature, operand);
    if (kind == IMMEDIATE) setWord(operand, wordOf(node, word++));
    else if (kind != OUTPUT && kind != LIST) setInput(operand, inputOf(node, word++));
  }
  // Fast loops want what varies first.
  const op = call.op;
  const commutes = op == Op.add || op == Op.mul || op == Op.mulAdd || op == Op.both || op == Op.either;
  if (commutes && inputAt(1).level < inputAt(2).level) {
    const first = inputAt(1);
    setInput(1, inputAt(2));
    setInput(2, first);
  }
  return word;
}

/** Whichever loop needs fewer uniform values spread into columns. The general one reads constants as they are. */
function prefersFastLoop(call: Call, signature: Signature): bool {
  let saving = 0;
  for (let operand = 0; operand < <i32>signature.operands; operand++) {
    const kind = kindOf(signature, operand);
    if (kind != SETTING && kind != LANES) continue;
    const level = inputAt(operand).level;
    if (kind == SETTING && level == call.level) return false;
    if (kind == LANES && level == CONSTANT && call.level == PER_EMITTER) return false;
    if (kind == SETTING && level == PER_EMITTER) saving++;
    if (kind == LANES && level == CONSTANT) saving--;
  }
  return saving >= 0;
}

function asColumn(value: Value): i32 {
  if (value.spread == NONE) {
    writeCopy((value.spread = takeScratch(PER_PARTICLE)), value);
    store<Value>((temporariesEnd += 4) - 4, value);
  }
  return value.spread | PER_PARTICLE;
}

function encodeInput(value: Value, kind: i32, level: i32, isFast: bool): i32 {
  if (value.level == level || (isFast && kind == SETTING)) return operandOf(value);
  const needsColumn = kind == COLUMN || (isFast && kind == LANES);
  return value.level == CONSTANT && !needsColumn ? operandOf(value) : asColumn(value);
}

function releaseIfDead(value: Value, index: i32): void {
  if (!value.isScratch || value.lastUse > index) return;
  value.isScratch = false;
  returnScratch(value.register);
}

/** The register of the value's home column, if nothing needs what that holds after the call at this index. */
function vacantHome(value: Value, index: i32): i32 {
  if (value.home == NONE || value.level != PER_PARTICLE) return NONE;
  const occupant = occupantOf(value.home);
  if (occupant && occupant.lastUse > index) return NONE;
  setOccupant(value.home, value);
  return occupant ? registerOf(occupant) : columnRegister(value.home);
}

function place(output: Value, lastRead: i32): void {
  output.register = vacantHome(output, lastRead);
  output.isScratch = output.register == NONE;
  if (output.isScratch) output.register = takeScratch(output.level);
}

function isHomeOf(output: Value, input: Value): bool {
  return output.home != NONE && occupantOf(output.home) == input;
}

/** An op overwrites its input where it lies if nothing else reads it, and a copy otherwise. */
function takeOver(input: Value, output: Value, index: i32): void {
  const isLastUse = input.level == PER_PARTICLE && input.lastUse == index;
  if (isLastUse && (input.isScratch || isHomeOf(output, input))) {
    output.register = registerOf(input);
    output.isScratch = input.isScratch;
    if (!input.isScratch) setOccupant(output.home, output);
    input.isScratch = false;
    return;
  }
  place(output, index - 1);
  if (output.uses > 0) writeCopy(output.register, input);
}

function releaseInputs(call: Call, signature: Signature, index: i32, list: i32): void {
  for (let operand = 0; operand < <i32>signature.operands; operand++) {
    const kind = kindOf(signature, operand);
    if (kind == LIST) {
      for (let item = 1; item <= wordOf(call.node, list); item++)
        releaseIfDead(inputOf(call.node, list + item), index);
    } else if (kind != OUTPUT && kind != IMMEDIATE) releaseIfDead(inputAt(operand), index);
  }
  while (temporariesEnd > temporaries) {
    const value = load<Value>((temporariesEnd -= 4));
    returnScratch(value.spread);
    value.spread = NONE;
  }
}

function writeList(node: usize, list: i32): void {
  const length = wordOf(node, list);
  write(PER_PARTICLE, length);
  // The rooms lie before the frame, whose size is not yet known.
  write(PER_PARTICLE, -(<i32>(written.listRoom += roomOfList(length))));
  for (let item = 1; item <= length; item++) write(PER_PARTICLE, operandOf(inputOf(node, list + item)));
}

function assembleCall(call: Call, index: i32): void {
  const signature = signatureOf(call.op);
  const operands = <i32>signature.operands;
  const list = collectInputs(call, signature);
  const isFast = signature.hasFastLoop && prefersFastLoop(call, signature);
  for (let operand = 0, output = 0; operand < operands; operand++) {
    const kind = kindOf(signature, operand);
    if (kind == IN_OUT) takeOver(inputAt(operand), outputOf(call.node, output), index);
    else if (kind <= COLUMN) setWord(operand, encodeInput(inputAt(operand), kind, call.level, isFast));
    if (kind == IN_OUT || kind == OUTPUT) output++;
  }
  // A loop reads a vector before it writes one, so its outputs may lie where its inputs do.
  if (!signature.isWhole) releaseInputs(call, signature, index, list);
  write(call.level, loopOf(call.op, isFast));
  for (let operand = 0, output = 0; operand < operands; operand++) {
    const kind = kindOf(signature, operand);
    if (kind == OUTPUT) place(outputOf(call.node, output), signature.isWhole ? index - 1 : index);
    if (kind == LIST) writeList(call.node, list);
    else if (kind == OUTPUT || kind == IN_OUT) write(call.level, operandOf(outputOf(call.node, output++)));
    else write(call.level, load<i32>(words + (operand << 2)));
  }
  if (signature.isWhole) releaseInputs(call, signature, index, list);
  for (let output = 0; output < <i32>signature.outputs; output++)
    releaseIfDead(outputOf(call.node, output), index);
}

export function assembleCalls(): void {
  temporariesEnd = temporaries;
  for (let index = 0; index < graph.callCount; index++)
    if (callAt(index).isLive) assembleCall(callAt(index), index);
}

/** The slot of the column that a value is in, or NONE. */
function slotOf(value: Value): i32 {
  if (value.level != PER_PARTICLE || value.isScratch) return NONE;
  const register = registerOf(value);
  return register != 0 && registerAt(register).kind == TABLE_COLUMN ? registerAt(register).source : NONE;
}

/** Copies into their columns the values that are not there yet. */
export function assembleStores(): void {
  // A value in one column that is bound for another is set aside first, in case a store overwrites it.
  for (let entry = graph.stores; entry < graph.storesEnd; entry += 4) {
    const value = inputOf(load<usize>(entry), 2);
    if (slotOf(value) == NONE || slotOf(value) == value.home) continue;
    const register = takeScratch(PER_PARTICLE);
    writeCopy(register, value);
    value.register = register;
    value.isScratch = true;
  }
  for (let entry = graph.stores; entry < graph.storesEnd; entry += 4) {
    const node = load<usize>(entry);
    if (slotOf(inputOf(node, 2)) != wordOf(node, 1))
      writeCopy(columnRegister(wordOf(node, 1)), inputOf(node, 2));
  }
}

/** For drawing, which can read a constant or another column just as well: notes where each value is in `results`. */
export function locateStores(results: usize): void {
  for (let entry = graph.stores; entry < graph.storesEnd; entry += 4) {
    const node = load<usize>(entry);
    const value = inputOf(node, 2);
    let slot = slotOf(value);
    if (slot == NONE && value.level != CONSTANT) writeCopy(columnRegister((slot = wordOf(node, 1))), value);
    store<i32>(results + (wordOf(node, 1) << 3), slot);
    store<i32>(results + (wordOf(node, 1) << 3), slot == NONE ? value.bits : 0, 4);
  }
}

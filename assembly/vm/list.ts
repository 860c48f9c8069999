// In linked code, a list is its length n, the offset of its room in the thread's frame, and n operands. The room
// has a `Survey`, then n values, and then a pair for each operand that is no constant: its address and its value's.
import { CHUNK } from "../layout";
import { addressOf, CONSTANT, current, levelOf, List, PER_PARTICLE } from "./operands";

@unmanaged
class Survey {
  /** The pairs of columns run forward up to here, or this is 0 until the chunk has been surveyed. */
  columnsEnd: usize;
  /** Those of per-emitter values run from here to the end of the room. */
  emittersStart: usize;
  /** The span whose per-emitter values are in place. */
  span: usize;
}

/**
 * A selection is a list of some of a chunk's particles: a u16 for each with its offset in the chunk and, this many
 * bytes on, one with its span's offset in a per-emitter register.
 */
export const SPAN_OF: usize = (CHUNK + 8) * 2;

export function roomOfList(length: i32): usize {
  return offsetof<Survey>() + length * 12;
}

export function lengthOfList(list: List): i32 {
  return load<i32>(list);
}

export function operandOfList(list: List, field: usize): u32 {
  return load<u32>(list + field, 8);
}

function surveyOf(list: List): Survey {
  return changetype<Survey>(current.registers + load<usize>(list, 4));
}

/** Readies a list for another chunk. */
export function resetList(list: List): void {
  surveyOf(list).columnsEnd = 0;
}

export function endOfList(list: List): usize {
  return list + 8 + (lengthOfList(list) << 2);
}

/** Copies the constants, and notes where the others are. */
function takeSurvey(list: List, survey: Survey, values: usize, bytes: usize): void {
  let columns = values + bytes;
  let emitters = values + 3 * bytes;
  for (let field: usize = 0; field < bytes; field += 4) {
    const operand = operandOfList(list, field);
    if (levelOf(operand) == CONSTANT) {
      store<u32>(values + field, load<u32>(addressOf(operand)));
      continue;
    }
    const pair = levelOf(operand) == PER_PARTICLE ? (columns += 8) - 8 : (emitters -= 8);
    store<usize>(pair, addressOf(operand));
    store<usize>(pair, values + field, 4);
  }
  survey.columnsEnd = columns;
  survey.emittersStart = emitters;
  survey.span = usize.MAX_VALUE;
}

function fetch(pairs: usize, end: usize, offset: usize): void {
  for (let pair = pairs; pair < end; pair += 8) {
    store<u32>(load<usize>(pair, 4), load<u32>(load<usize>(pair) + offset));
  }
}

/** The address of the list's values for the particle at this offset in the chunk, whose span has that offset. */
export function focus(list: List, particle: usize, span: usize): usize {
  const bytes: usize = lengthOfList(list) << 2;
  const survey = surveyOf(list);
  const values = changetype<usize>(survey) + offsetof<Survey>();
  if (!survey.columnsEnd) takeSurvey(list, survey, values, bytes);
  if (survey.span != span) fetch(survey.emittersStart, values + 3 * bytes, (survey.span = span));
  fetch(values + bytes, survey.columnsEnd, particle);
  return values;
}

/** For the particle at this entry of a selection. */
export function focusOn(list: List, entry: usize): usize {
  return focus(list, load<u16>(entry), load<u16>(entry, SPAN_OF));
}

/** The values of the operand that `focus` puts at this offset, for four particles from this entry of a selection on. */
export function lanesOf(list: List, field: usize, entry: usize): v128 {
  const operand = operandOfList(list, field);
  const address = addressOf(operand);
  if (levelOf(operand) == CONSTANT) return v128.load(address);
  const offsets = levelOf(operand) == PER_PARTICLE ? entry : entry + SPAN_OF;
  let lanes = v128.load32_zero(address + load<u16>(offsets));
  lanes = v128.load32_lane(address + load<u16>(offsets, 2), lanes, 1);
  lanes = v128.load32_lane(address + load<u16>(offsets, 4), lanes, 2);
  return v128.load32_lane(address + load<u16>(offsets, 6), lanes, 3);
}

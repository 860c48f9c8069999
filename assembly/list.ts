// A list of n operands takes 2 + 4n words of a program: n; the number of its operands that are columns, or
// -1 until that is known for the current chunk; n registers; n values; and for each column, its address
// and that of its value.
import { UNIFORM } from "./layout";
import { addressOf, List, registerAt } from "./operands";

/** Readies a list for another chunk. */
export function resetList(list: List): void {
  store<i32>(list, -1, 4);
}

export function endOfList(list: List): usize {
  return list + 8 + (load<u32>(list) << 4);
}

/** Copies the uniform values, and notes where the others are. */
function survey(list: List, values: usize, columns: usize): void {
  let count = 0;
  for (let at: usize = 0; at < load<u32>(list) << 2; at += 4) {
    const operand = registerAt(load<u32>(list + at, 8));
    if (operand & UNIFORM) store<u32>(values + at, load<u32>(addressOf(operand)));
    else {
      store<usize>(columns + (count << 3), operand);
      store<usize>(columns + (count++ << 3), values + at, 4);
    }
  }
  store<i32>(list, count, 4);
}

/** The address of the list's values for the particle at this offset in the chunk. */
export function focus(list: List, particle: usize): usize {
  const bytes = load<u32>(list) << 2;
  const values = list + 8 + bytes;
  const columns = values + bytes;
  if (load<i32>(list, 4) < 0) survey(list, values, columns);
  const end = columns + (load<u32>(list, 4) << 3);
  for (let column = columns; column < end; column += 8) {
    store<u32>(load<usize>(column, 4), load<u32>(load<usize>(column) + particle));
  }
  return values;
}

/** Four particles' values of the operand that `focus` puts at this offset. `group` has their four places in the chunk. */
export function lanesOf(list: List, field: usize, group: usize): v128 {
  const operand = registerAt(load<u32>(list + field, 8));
  if (operand & UNIFORM) return v128.load(addressOf(operand));
  let lanes = v128.load32_zero(operand + load<u16>(group));
  lanes = v128.load32_lane(operand + load<u16>(group, 2), lanes, 1);
  lanes = v128.load32_lane(operand + load<u16>(group, 4), lanes, 2);
  return v128.load32_lane(operand + load<u16>(group, 6), lanes, 3);
}

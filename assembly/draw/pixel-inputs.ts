// Interleaves the columns that a material reads, so that four of them take one vertex attribute.
import { Drawable } from "../layout";
import { write } from "../simd";
import { columnAt } from "../state";
import { SHOWN_COUNT, shownTable } from "./shown";

/** With room for the rest of a last vector of particles. */
export function pixelInputBytes(drawable: Drawable, records: u64): u64 {
  return ((records + 4) * drawable.pixelStride) << 2;
}

function recordAt(drawable: Drawable, index: i32): usize {
  return drawable.pixelInputs.data + ((<usize>index * drawable.pixelStride) << 2);
}

/** Writes record `index`, this share of the way from the particle at one offset to that at another. */
export function writeRecord(drawable: Drawable, index: i32, from: usize, to: usize, share: f32): void {
  const record = recordAt(drawable, index);
  for (let input = 0; input < drawable.pixelStride; input++) {
    const column = columnAt(shownTable(drawable), SHOWN_COUNT + input);
    const start = load<f32>(column + from);
    store<f32>(record + (input << 2), start + (load<f32>(column + to) - start) * share);
  }
}

/** Writes the records from `index` on, for a run of particles from an offset on, by transposing blocks of 4 × 4. */
export function writeRecords(drawable: Drawable, index: i32, from: usize, count: i32): void {
  const bytes: usize = drawable.pixelStride << 2;
  const end = from + (count << 2);
  for (let input = 0; input < drawable.pixelStride; input += 4) {
    const columns = shownTable(drawable) + ((SHOWN_COUNT + input) << 2);
    for (let at = from, to = recordAt(drawable, index) + (input << 2); at < end; at += 16, to += 4 * bytes) {
      const a = v128.load(columnAt(columns, 0) + at);
      const b = v128.load(columnAt(columns, 1) + at);
      const c = v128.load(columnAt(columns, 2) + at);
      const d = v128.load(columnAt(columns, 3) + at);
      const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
      const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
      const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
      const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
      write(to, v128.shuffle<f32>(lowAB, lowCD, 0, 1, 4, 5));
      write(to + bytes, v128.shuffle<f32>(lowAB, lowCD, 2, 3, 6, 7));
      write(to + 2 * bytes, v128.shuffle<f32>(highAB, highCD, 0, 1, 4, 5));
      write(to + 3 * bytes, v128.shuffle<f32>(highAB, highCD, 2, 3, 6, 7));
    }
  }
}

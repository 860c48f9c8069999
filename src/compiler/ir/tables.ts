// Data that programs look things up in.
import type { CurveKeys } from "../../format/values.js";
import { addressOf, apply, gather, type Term } from "./graph.js";

/** Rows of equal length, each led by the share of the total weight that it and those before it have. */
export interface WeightedRows {
  table: Float32Array;
  count: number;
  rowBytes: number;
}

/** Turns the weight that begins each row of `width` numbers into its running share. Without any, all are equal. */
export function weighRows(table: Float32Array, width: number): WeightedRows {
  let total = 0;
  for (let at = 0; at < table.length; at += width) total += table[at];
  for (let at = 0, sum = 0; at < table.length; at += width) {
    table[at] = sum += total > 0 ? table[at] / total : width / table.length;
  }
  let count = table.length / width;
  // The last row takes whatever rounding has left, so it must have weight.
  while (count > 1 && table[(count - 1) * width] === table[(count - 2) * width]) count--;
  return { table, count, rowBytes: width * 4 };
}

/** Picks a row by weight, and gives a way to read the fields after its weight, from 0. */
export function pickRow({ table, count, rowBytes }: WeightedRows, share: Term): (field: number) => Term {
  const row = apply("findRow", { share, table: addressOf(table), count, rowBytes }).result;
  return (field) => gather(row, 4 + field * 4);
}

export function isConstant(keys: CurveKeys): boolean {
  return keys.every(([, value]) => value === keys[0][1]);
}

export function curveAt(keys: CurveKeys, t: Term): Term {
  if (isConstant(keys)) return keys[0][1];
  const pieces = new Float32Array(4 * keys.length);
  keys.forEach(([start, from], index) => {
    const [end, to] = keys[index + 1] ?? [start, from];
    pieces.set([start, end, from, end - start > 1e-9 ? (to - from) / (end - start) : 0], 4 * index);
  });
  return apply("curve", { t, table: addressOf(pieces), count: keys.length }).result;
}

/** A `Grid` of the kernel. */
export function gridOf(
  size: readonly [number, number, number],
  vectorAt: (index: number) => readonly number[],
): Float32Array {
  const points = size[0] * size[1] * size[2];
  const table = new Float32Array(4 + points * 4);
  table.set(size);
  for (let index = 0; index < points; index++) table.set(vectorAt(index), 4 + index * 4);
  return table;
}

/** Builds a table once for each object of an effect, however many programs use it. */
export function once<Source extends object, Table>(
  build: (source: Source) => Table,
): (source: Source) => Table {
  let built: WeakMap<Source, Table> | undefined;
  return (source) => {
    built ??= new WeakMap();
    const table = built.get(source) ?? build(source);
    built.set(source, table);
    return table;
  };
}

// Data that programs look things up in.
import type { CurveKeys } from "../format/values.js";
import { apply, gather, type Term } from "./terms.js";

/** Rows of equal length, each led by the share of the total weight that it and those before it have. */
export interface WeightedRows {
  table: Float32Array;
  count: number;
  rowBytes: number;
}

/** Each row of `width` numbers begins with its weight. Rows without weight are left out, unless all are. */
export function weighRows(numbers: readonly number[], width: number): WeightedRows {
  const table = new Float32Array(numbers.length);
  let total = 0;
  for (let at = 0; at < numbers.length; at += width) total += numbers[at];
  let sum = 0;
  let count = 0;
  for (let at = 0; at < numbers.length; at += width) {
    if (numbers[at] === 0 && total > 0) continue;
    sum += total > 0 ? numbers[at] / total : width / numbers.length;
    table[count * width] = sum;
    for (let field = 1; field < width; field++) table[count * width + field] = numbers[at + field];
    count++;
  }
  return { table: table.slice(0, count * width), count, rowBytes: width * 4 };
}

/** Picks a row by weight, and gives a way to read the fields after its weight, from 0. */
export function pickRow({ table, count, rowBytes }: WeightedRows, share: Term): (field: number) => Term {
  const row = apply("findRow", { share, table: { table }, count, rowBytes }).result;
  return (field) => gather(row, 4 + field * 4);
}

export function isConstant(keys: CurveKeys): boolean {
  return keys.every(([, value]) => value === keys[0][1]);
}

export function curveAt(keys: CurveKeys, t: Term): Term {
  if (isConstant(keys)) return keys[0][1];
  const pieces = keys.flatMap(([start, from], index) => {
    const [end, to] = keys[index + 1] ?? [start, from];
    return [start, end, from, end - start > 1e-9 ? (to - from) / (end - start) : 0];
  });
  return apply("curve", { t, table: { table: Float32Array.from(pieces) }, count: keys.length }).result;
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

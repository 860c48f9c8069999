/** The characters that a text shares with the start and the end of another, and those that it has between. */
export interface Difference {
  head: number;
  tail: number;
  middle: string;
}

/** The greatest length up to `most` at which two texts agree. Whole blocks are compared at first, as that is faster. */
function commonLength(most: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const block of [4096, 1])
    while (length + block <= most && agree(length, length + block)) length += block;
  return length;
}

export function differenceOf(text: string, other: string): Difference {
  const most = Math.min(text.length, other.length);
  const head = commonLength(most, (from, to) => text.slice(from, to) === other.slice(from, to));
  const tail = commonLength(
    most - head,
    (from, to) => text.slice(-to, text.length - from) === other.slice(-to, other.length - from),
  );
  return { head, tail, middle: text.slice(head, text.length - tail) };
}

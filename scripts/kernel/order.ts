// gzip finds repeats only within 32 kB, so like functions should be neighbours. That is worth 4% of the kernel.

/** Of instructions in a row. */
const PHRASE = 4;
/** About the instructions in gzip's window. */
const WINDOW = 9000;

function phrasesOf(text: string): { phrases: Set<string>; length: number } {
  const instructions = text.split("(");
  const phrases = instructions.map((_, at) => instructions.slice(at, at + PHRASE).join());
  return { phrases: new Set(phrases), length: instructions.length };
}

/** Takes next, of functions in the text format, the one that has most in common with the last few. */
export function likeWithLike(functions: string[]): string[] {
  const ids = new Map<string, number>();
  const idOf = (phrase: string): number => ids.get(phrase) ?? ids.set(phrase, ids.size).size - 1;
  const left = new Set(
    functions.map((text) => {
      const { phrases, length } = phrasesOf(text);
      return { text, length, phrases: [...phrases].map(idOf) };
    }),
  );
  const seenAt = new Float64Array(ids.size).fill(-Infinity);
  let now = 0;
  const likeness = (phrases: number[]): number =>
    phrases.reduce((sum, id) => sum + Math.max(1 - (now - seenAt[id]) / WINDOW, 0), 0) / (phrases.length + 8);
  return functions.map(() => {
    const [next] = [...left]
      .map((each) => [each, likeness(each.phrases)] as const)
      .reduce((a, b) => (b[1] > a[1] ? b : a));
    left.delete(next);
    now += next.length;
    for (const id of next.phrases) seenAt[id] = now;
    return next.text;
  });
}

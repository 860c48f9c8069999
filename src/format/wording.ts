// The parts of error messages.

/** What was found, short enough for a message. */
export function found(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (value === undefined) return "nothing";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function either(options: readonly string[]): string {
  return options.length < 2 ? options.join("") : `${options.slice(0, -1).join(", ")} or ${options.at(-1)}`;
}

export function quoted(names: readonly string[]): string {
  return either(names.map((name) => `"${name}"`));
}

/** Edits between two words, where swapping neighbours is one. */
function editDistance(a: string, b: string): number {
  const rows = Array.from({ length: a.length + 1 }, (_, i) =>
    Array.from({ length: b.length + 1 }, (_, j) => i + j),
  );
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const replaced = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped =
        i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, replaced, swapped);
    }
  }
  return rows[a.length][b.length];
}

/** The known name that this one is probably a misspelling of. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const word = name.slice(0, 40).toLowerCase();
  const [best] = known
    .map((candidate) => {
      const lower = candidate.toLowerCase();
      const sharesStart =
        Math.min(lower.length, word.length) > 3 && (word.startsWith(lower) || lower.startsWith(word));
      return { candidate, distance: Math.min(editDistance(word, lower), sharesStart ? 1.5 : Infinity) };
    })
    .filter(({ distance }) => distance <= Math.min(word.length / 2, 2))
    .sort((a, b) => a.distance - b.distance);
  return best?.candidate;
}

/** The nearest of the known names, or all of them when none is near. */
export function suggestion(name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  return meant === undefined ? `Allowed: ${quoted(known)}.` : `Did you mean "${meant}"?`;
}

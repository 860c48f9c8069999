/** An effect that breaks the format. The message begins with the path. */
export class EffectError extends Error {
  override readonly name = "EffectError";
  /** Where in the effect, such as `layers[0].emit.rate`. Empty for the effect as a whole. */
  readonly path: string;

  /** For a mistake in an expression, where in its text, from 1. */
  readonly column: number | undefined;

  constructor(path: string, problem: string, column?: number) {
    super(path ? `${path}: ${problem}` : problem);
    this.path = path;
    this.column = column;
  }
}

export function pathTo(parent: string, key: string): string {
  return parent && key ? `${parent}.${key}` : parent || key;
}

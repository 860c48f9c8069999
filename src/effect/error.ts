/** An effect that breaks the format. The message begins with the path. */
export class EffectError extends Error {
  override readonly name = "EffectError";
  /** Where in the effect, such as `layers[0].emit.rate`. Empty for the effect as a whole. */
  readonly path: string;

  constructor(path: string, problem: string) {
    super(path ? `${path}: ${problem}` : problem);
    this.path = path;
  }
}

export function pathTo(parent: string, key: string): string {
  return parent && key ? `${parent}.${key}` : parent || key;
}

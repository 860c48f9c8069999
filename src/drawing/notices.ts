/** Logs each thing that a view cannot draw, once. Throwing would end the host's frame. */
export class Notices {
  readonly #logged = new Set<string>();

  /** For a part of an effect that is left out. */
  warn(message: string): void {
    if (this.#isNew(message)) console.warn(`Sparkdrift: ${message}`);
  }

  /** For when nothing can be drawn. */
  error(message: string): void {
    if (this.#isNew(message)) console.error(`Sparkdrift: ${message}`);
  }

  #isNew(message: string): boolean {
    return !this.#logged.has(message) && Boolean(this.#logged.add(message));
  }
}

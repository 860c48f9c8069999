/** Tells of what a view cannot draw, once each, since a frame must go on. */
export class Notices {
  readonly #told = new Set<string>();

  /** For a part of an effect that is left out. */
  warn(message: string): void {
    if (this.#isNew(message)) console.warn(`Sparkdrift: ${message}`);
  }

  /** For when nothing can be drawn. */
  error(message: string): void {
    if (this.#isNew(message)) console.error(`Sparkdrift: ${message}`);
  }

  #isNew(message: string): boolean {
    return !this.#told.has(message) && Boolean(this.#told.add(message));
  }
}

export const NO_DISTORTION =
  "A layer has render.distortion, which only a stage of sparkdrift/regl draws, so it is left out. " +
  "The effect's other layers are drawn.";

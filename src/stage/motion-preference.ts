/** Follows the media query `prefers-reduced-motion`. A worker has no media queries, so there it is never set. */
export class MotionPreference {
  readonly #query = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)") as MediaQueryList | undefined;
  readonly #onChange: () => void;
  #isReduced = this.#query?.matches ?? false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.#query?.addEventListener("change", this.#follow);
  }

  get isReduced(): boolean {
    return this.#isReduced;
  }

  dispose(): void {
    this.#query?.removeEventListener("change", this.#follow);
  }

  readonly #follow = (): void => {
    this.#isReduced = this.#query?.matches ?? false;
    this.#onChange();
  };
}

// The canvas that an effect gets in its element. Styles are set as properties, which a content security policy allows.

/** How many canvases rely on the styles that an element was given, and what those replaced. */
const hosts = new WeakMap<HTMLElement, { users: number; replaced: [name: string, value: string][] }>();

/** Makes an element the containing block of its canvas, and keeps a canvas behind its content above its background. */
function claim(element: HTMLElement, isViewport: boolean): () => void {
  const host = hosts.get(element) ?? { users: 0, replaced: [] };
  hosts.set(element, host);
  host.users++;
  const { style } = element;
  const computed = getComputedStyle(element);
  const set = (name: string, value: string): void => {
    host.replaced.push([name, style.getPropertyValue(name)]);
    style.setProperty(name, value);
  };
  if (!isViewport && computed.position === "static") set("position", "relative");
  if (computed.isolation === "auto") set("isolation", "isolate");
  return () => {
    if (--host.users > 0) return;
    for (const [name, value] of host.replaced.splice(0)) style.setProperty(name, value);
    if (element.getAttribute("style") === "") element.removeAttribute("style");
  };
}

/** A canvas that fills an element's padding box, or for the body the viewport. */
export class Backdrop {
  readonly canvas = document.createElement("canvas");
  readonly #element: HTMLElement;
  readonly #isViewport: boolean;
  readonly #isBehind: boolean;
  #release: (() => void) | undefined;

  constructor(element: HTMLElement, zIndex: number) {
    this.#element = element;
    this.#isViewport = element === document.body;
    this.#isBehind = zIndex < 0;
    this.canvas.setAttribute("aria-hidden", "true");
    // `all` keeps the page's rules for its own canvases away from this one.
    this.canvas.style.cssText =
      `all:initial;visibility:inherit;top:0;left:0;width:100%;height:100%;pointer-events:none;z-index:${zIndex};` +
      (this.#isViewport ? "position:fixed" : "position:absolute;border-radius:inherit");
    if (!this.#isViewport) element.addEventListener("scroll", this.#followScroll, { passive: true });
  }

  /** For an element in the document. It may be called again, after the element's content has been replaced. */
  mount(): void {
    const element = this.#element;
    const parent = element.shadowRoot ?? element;
    if (this.canvas.parentNode === parent) return;
    if (this.#isBehind || !this.#isViewport) this.#release ??= claim(element, this.#isViewport);
    parent.append(this.canvas);
    if (!this.#isViewport) this.#followScroll();
  }

  remove(): void {
    this.#element.removeEventListener("scroll", this.#followScroll);
    this.canvas.remove();
    // Frees the pixels now. Safari limits the memory of canvases, and counts those that await collection.
    this.canvas.width = this.canvas.height = 0;
    this.#release?.();
  }

  readonly #followScroll = (): void => {
    const { scrollLeft, scrollTop } = this.#element;
    this.canvas.style.translate = `${scrollLeft}px ${scrollTop}px`;
  };
}

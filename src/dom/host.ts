import { ancestorsOf } from "../stage/ancestors.js";

const hosts = new WeakMap<HTMLElement, Host>();

/** Keeps canvases on an element's padding box, and above its background, while its styles change and its content scrolls. */
export class Host {
  readonly #element: HTMLElement;
  readonly #canvases = new Set<HTMLCanvasElement>();
  /** The inline styles that it has set, and what those replaced. */
  readonly #claimed = new Map<string, [value: string, replaced: string]>();
  readonly #classes = new MutationObserver(() => this.#restyle());
  readonly #style = new MutationObserver(() => this.#claim());
  readonly #content = new ResizeObserver(() => this.#clampScroll());
  #isScrolled = false;

  static of(element: HTMLElement): Host {
    if (!hosts.has(element)) hosts.set(element, new Host(element));
    return hosts.get(element) as Host;
  }

  private constructor(element: HTMLElement) {
    this.#element = element;
  }

  /** Call it again when the element's children or its place have changed. */
  add(canvas: HTMLCanvasElement): void {
    const element = this.#element;
    this.#canvases.add(canvas);
    this.#claim();
    if (element === document.body) return;
    for (const node of ancestorsOf(element)) this.#classes.observe(node, { attributeFilter: ["class"] });
    this.#style.observe(element, { attributeFilter: ["style"] });
    addEventListener("resize", this.#restyle);
    element.addEventListener("scroll", this.#followScroll, { passive: true });
    this.#content.disconnect();
    this.#isScrolled = false;
    this.#clampScroll();
  }

  delete(canvas: HTMLCanvasElement): void {
    const element = this.#element;
    if (!this.#canvases.delete(canvas) || this.#canvases.size > 0) return;
    for (const observer of [this.#classes, this.#style, this.#content]) observer.disconnect();
    removeEventListener("resize", this.#restyle);
    element.removeEventListener("scroll", this.#followScroll);
    for (const name of this.#claimed.keys()) this.#release(name);
    if (element.getAttribute("style") === "") element.removeAttribute("style");
  }

  #claim(): void {
    const element = this.#element;
    const { position, isolation } = getComputedStyle(element);
    const set = (name: string, value: string): void => {
      // Where an important rule wins, setting it again would call this for ever.
      if (element.style.getPropertyValue(name) === value) return;
      this.#claimed.set(name, [value, element.style.getPropertyValue(name)]);
      element.style.setProperty(name, value);
    };
    if (position === "static" && element !== document.body) set("position", "relative");
    if (isolation === "auto") set("isolation", "isolate");
  }

  /** A value that the page has set since then stays. */
  #release(name: string): void {
    const { style } = this.#element;
    const [value, replaced = ""] = this.#claimed.get(name) ?? [];
    if (style.getPropertyValue(name) === value) style.setProperty(name, replaced);
    this.#claimed.delete(name);
  }

  /** An inline position would outrank the one that a new class or a media query gives. */
  readonly #restyle = (): void => {
    this.#release("position");
    this.#claim();
  };

  /** Canvases that have followed a scroll hold the element's scroll range open after its content has shrunk. */
  #clampScroll(): void {
    for (const { style } of this.#canvases) style.translate = "";
    this.#followScroll();
  }

  readonly #followScroll = (): void => {
    const { scrollLeft, scrollTop, children } = this.#element;
    if (!scrollLeft && !scrollTop && !this.#isScrolled) return;
    for (const { style } of this.#canvases) style.translate = `${scrollLeft}px ${scrollTop}px`;
    if (!this.#isScrolled) for (const child of children) this.#content.observe(child);
    this.#isScrolled = true;
  };
}

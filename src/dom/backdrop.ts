// The canvas that an effect gets in its element. Styles are set as properties, which a content security policy allows.
import { Host } from "./host.js";

/** What rules such as `:last-child` and `* + *` are used for. */
const SPACING = ["margin", "padding", "border-width", "border-radius", "display", "flex", "grid-area"];
/** Any of these makes an element the containing block of what is fixed in it. */
const CONTAINING = ["transform", "translate", "scale", "rotate", "perspective", "filter", "backdrop-filter"];

function stylesOf(element: Element, names: string[]): string[] {
  const style = getComputedStyle(element);
  return names.map((name) => style.getPropertyValue(name));
}

function containsFixed(element: Element): boolean {
  const { willChange, contain } = getComputedStyle(element);
  return (
    stylesOf(element, CONTAINING).some((value) => value && value !== "none") ||
    /transform|filter|layout|paint|content|strict/.test(willChange + contain)
  );
}

/** How many children at each end are watched for a change of spacing. Rules for a grid's last row count a few. */
const WATCHED = 6;

/** Puts a canvas last, or else where the page's rules for the first and the last children still match. */
function insert(canvas: HTMLCanvasElement, parent: ParentNode): void {
  const children = [...parent.children];
  const watched = children.filter((_, index) => index < WATCHED || index >= children.length - WATCHED);
  const spacing = (): string => watched.map((child) => stylesOf(child, SPACING)).join();
  const before = spacing();
  for (const next of [null, ...[...watched].reverse()]) {
    parent.insertBefore(canvas, next);
    if (spacing() === before) return;
  }
  parent.append(canvas);
}

let sheet: CSSStyleSheet | undefined;

/** A canvas that fills an element's padding box, or for the body the viewport. */
export class Backdrop {
  readonly canvas = document.createElement("canvas");
  readonly #element: HTMLElement;
  readonly #isViewport: boolean;
  readonly #host: Host | undefined;

  constructor(element: HTMLElement, zIndex: number) {
    this.#element = element;
    this.#isViewport = element === document.body;
    if (zIndex < 0 || !this.#isViewport) this.#host = Host.of(element);
    this.canvas.setAttribute("aria-hidden", "true");
    // `all` keeps the page's rules for its own canvases away from this one.
    this.canvas.style.cssText =
      `all:initial;visibility:inherit;top:0;left:0;width:100%;height:100%;pointer-events:none;z-index:${zIndex};` +
      (this.#isViewport ? "position:fixed" : "position:absolute;border-radius:inherit");
  }

  /** For an element in the document. It may be called again, after the element or its content has been moved. */
  mount(): void {
    const { canvas } = this;
    // A router may have replaced the body.
    const element = this.#isViewport ? document.body : this.#element;
    const isBeside = this.#isViewport && containsFixed(element);
    const parent = isBeside ? document.documentElement : (element.shadowRoot ?? element);
    if (canvas.parentNode !== parent) insert(canvas, parent);
    this.#host?.add(canvas);
  }

  /** Puts the canvas last in the top layer, which is above every z-index. */
  raise(): void {
    const { canvas } = this;
    if (!canvas.showPopover) return;
    // The page's rule for its dialogs' `::backdrop` would dim it again. A content security policy allows this sheet.
    if (!sheet)
      (sheet = new CSSStyleSheet()).replaceSync(
        "canvas[popover][aria-hidden]::backdrop{display:none!important}",
      );
    if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    canvas.popover = "manual";
    for (const isOpen of [false, true]) canvas.togglePopover(isOpen);
  }

  remove(): void {
    this.canvas.remove();
    // Frees the pixels now. Safari limits the memory of canvases, and counts those that await collection.
    this.canvas.width = this.canvas.height = 0;
    this.#host?.delete(this.canvas);
  }
}

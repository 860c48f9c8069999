import { toHexColor } from "../format/colors.js";
import { refuse } from "../world/arguments.js";

/** A shadow is not inherited, so it is `none` where a variable is not set. The rest keeps the page's rules away. */
const PROBE =
  "all:initial;color:inherit;color-scheme:inherit;display:none;forced-color-adjust:none;box-shadow:0 0 ";

function computedIn(element: Element, color: string): string {
  const probe = document.createElement("span");
  probe.style.cssText = PROBE + color;
  (element.shadowRoot ?? element).append(probe);
  const { boxShadow } = getComputedStyle(probe);
  probe.remove();
  // The child of an element such as an input has no style.
  if (!boxShadow && element.parentElement) return computedIn(element.parentElement, color);
  return boxShadow.slice(0, boxShadow.lastIndexOf(")") + 1);
}

/** Any CSS colour as hex, as an element in the document sees it. One outside sRGB is clipped. */
export function cssColor(what: string, color: string, element: Element): string {
  const computed = toHexColor(color) ?? (CSS.supports("color", color) ? computedIn(element, color) : "");
  // Mixing converts any other colour space to `color(srgb r g b / a)`.
  const converted = (): string => {
    const text = computedIn(element, `color-mix(in srgb,${computed},${computed})`);
    const [r, g, b, a = 1] = text.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];
    return `rgb(${255 * r} ${255 * g} ${255 * b} / ${a})`;
  };
  const hex = computed && (toHexColor(computed) ?? toHexColor(converted()));
  const expected = color.includes("var(")
    ? "a variable that is set to a colour on this element"
    : "a CSS colour";
  return hex || refuse(what, expected, color);
}

import { ancestorsOf } from "./ancestors.js";

/** An element's `rotate`, `scale` and `transform` as one list of functions. A rotation about a slanted axis is left out. */
function transformOf(element: Element): string {
  const { display, rotate, scale, transform } = getComputedStyle(element);
  // Transforms do not apply to these, and their values may be left unresolved. A canvas or an image is inline, but has a box.
  if (display === "contents" || (display === "inline" && element.clientWidth === 0)) return "";
  const [, axis, angle] = /^([xy]?) ?(\S+deg)$/.exec(rotate) ?? [];
  return (
    (angle ? `rotate${axis}(${angle})` : "") +
    (/\d/.test(scale) ? `scale(${scale.split(" ", 2)})` : "") +
    transform.replace("none", "")
  );
}

/**
 * From −1..1 across an element's border box to client coordinates, both with y down. Styles give the rotation and
 * mirroring, and the bounding `box` gives the position and the scale.
 */
export function boxMatrixOf(element: Element, box: DOMRect): DOMMatrix {
  let transforms = "";
  for (const node of ancestorsOf(element)) {
    if (!(node instanceof Element)) continue;
    transforms = transformOf(node) + transforms;
    // The top layer is outside its ancestors' transforms.
    if (node.matches("dialog,[popover]")) break;
  }
  const { offsetWidth = box.width, offsetHeight = box.height } = element as HTMLElement;
  const { a, b, c, d } = new DOMMatrix(transforms).scale(offsetWidth || 1, offsetHeight || 1);
  const x = box.width / 2 / (Math.abs(a) + Math.abs(c));
  const y = box.height / 2 / (Math.abs(b) + Math.abs(d));
  return new DOMMatrix([a * x, b * y, c * x, d * y, box.x + box.width / 2, box.y + box.height / 2]);
}

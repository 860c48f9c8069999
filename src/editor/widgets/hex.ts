let context: OffscreenCanvasRenderingContext2D | undefined;

/** A CSS colour as `#rrggbb`, or `#rrggbbaa` if it is not opaque. Text that is no colour gives black. */
export function hexOf(color: string): string {
  context ??= new OffscreenCanvas(1, 1).getContext("2d")!;
  context.fillStyle = "#000";
  context.fillStyle = color;
  // A canvas gives its style back as #rrggbb or as rgba(r, g, b, a).
  const style = context.fillStyle;
  if (style.startsWith("#")) return style;
  const [r, g, b, a] = style.match(/[\d.]+/g)!.map(Number);
  return `#${[r, g, b, Math.round(a * 255)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

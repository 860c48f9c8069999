import type { ReactNode } from "react";
import { Vector3 } from "three";
import { roundLength, type Lens } from "./view.js";

export const cellOf = (span: number): number => roundLength(span, 1 / 6);

/** The floor in 3D, and the xy plane in 2D. */
export function Grid({ lens }: { lens: Lens }): ReactNode {
  const { flat, span, target, width, height } = lens.view;
  const cell = cellOf(span);
  const count = flat ? Math.ceil((span * Math.max(1, width / height)) / cell / 2) + 1 : 8;
  const at = (a: number, b: number): Vector3 =>
    (flat ? new Vector3(a, b, 0) : new Vector3(a, 0, b)).multiplyScalar(cell);
  const [x, y] = [target.x, flat ? target.y : target.z].map((each) => Math.round(each / cell));
  const across = (b: number): string => lens.trace([at(x - count, b), at(x + count, b)]);
  const along = (a: number): string => lens.trace([at(a, y - count), at(a, y + count)]);
  const steps = Array.from({ length: 2 * count + 1 }, (_, step) => step - count);
  return (
    <g className="grid">
      <path d={steps.map((step) => across(y + step) + along(x + step)).join("")} />
      <path className="axis-x" d={across(0)} />
      <path className={flat ? "axis-y" : "axis-z"} d={along(0)} />
    </g>
  );
}

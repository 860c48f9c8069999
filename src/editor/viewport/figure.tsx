import type { ReactNode } from "react";
import { Vector3 } from "three";
import type { Lens } from "./view.js";

/** A person 100 high, standing on the origin, with y down. */
const BODY =
  "M0 -100a6 7 0 0 1 0 14a6 7 0 0 1 0 -14ZM-7 -84H7Q13 -84 13.5 -77L15.5 -48Q13.5 -45 11.5 -48L9 -73L8.5 -48L8 0H2.5L0 -46" +
  "L-2.5 0H-8L-8.5 -48L-9 -73L-11.5 -48Q-13.5 -45 -15.5 -48L-13.5 -77Q-13 -84 -7 -84Z";

/** A person for scale, on the floor to the left of the origin. */
export function Figure({ lens, height }: { lens: Lens; height: number }): ReactNode {
  const feet = lens.right.clone().multiplyScalar(-0.6 * height);
  const head = feet.clone().add(new Vector3(0, height));
  if (lens.pixelAt(feet) <= 0 || lens.pixelAt(head) <= 0) return null;
  const [base, top] = [lens.project(feet), lens.project(head)];
  const [across, down] = [height / 100 / lens.pixelAt(feet), base.clone().sub(top).divideScalar(100)];
  return (
    <g className="figure">
      <path d={BODY} transform={`matrix(${across} 0 ${down.x} ${down.y} ${base.x} ${base.y})`} />
      <text x={top.x} y={top.y - 6}>
        {height} u
      </text>
    </g>
  );
}

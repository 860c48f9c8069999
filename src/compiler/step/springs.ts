// An acceleration that an expression works out from the particle's own place may be a spring of any stiffness. One
// sample for each step lets a stiff one blow up, so the step takes the implicit midpoint rule instead, under which a
// linear spring keeps its energy.
import type { Vector } from "../../format/generated/checked.js";
import { add, most, mul, ratio, sub } from "../ir/arithmetic.js";
import type { Term } from "../ir/graph.js";
import { perAxis, type Vec } from "../ir/vectors.js";
import type { Scope } from "../scope.js";
import { readsAny } from "../shifts.js";

/**
 * For each axis, (ω · dt / 2)² of the acceleration `vector` · `gain`, where that pulls the particle back. The rule
 * divides the whole acceleration by 1 more than this. It is measured over the way that the acceleration moves the sample.
 */
export function stiffnessOf(scope: Scope, vector: Vector, gain: Term, dt: Term): Vec {
  return perAxis((axis) => {
    const name = (["x", "y", "z"] as const)[axis];
    if (!readsAny(vector[name], [name])) return 0;
    const here = scope.value(name, vector[name]);
    const shift = mul(here, mul(gain, mul(mul(dt, dt), 0.25)));
    const further = scope.withName(name, (usual) => add(usual(), shift)).value(name, vector[name]);
    return most(ratio(sub(here, further), here), 0);
  });
}

// A mesh shape's births, where their emitter follows a posed mesh.
import { ON_SURFACE } from "../../kernel/generated/abi.js";
import type { Context, Pose } from "../context.js";
import { choose } from "../ir/arithmetic.js";
import { apply, owner, whenNeeded } from "../ir/graph.js";
import { rotate, transposed } from "../ir/transforms.js";
import { inDimensions, perAxis, unit, type Vec } from "../ir/vectors.js";
import type { Scope } from "../scope.js";
import { meshDraws } from "./pieces.js";

/** A position in the layer's space, and a direction in the axes that the emitter has at the birth. */
export interface Start {
  position: Vec;
  direction: Vec;
}

/** `own` is kept for the emitters that follow no mesh. */
export function onSurface(
  { index, isLocal, dimensions }: Context,
  pose: Pose,
  scope: Scope,
  own: Start,
): Start {
  const draws = meshDraws(scope);
  const [x, y, z, ...direction] = whenNeeded(
    ON_SURFACE,
    () => {
      const found = apply("onSurface", { ...draws, owner: owner(), layer: index, isLocal: Number(isLocal) });
      const either = (a: Vec, b: Vec): Vec => perAxis((axis) => choose(found.isOn, a[axis], b[axis]));
      const normal = rotate(isLocal ? undefined : transposed(pose.basis), [
        found.normalX,
        found.normalY,
        found.normalZ,
      ]);
      return [
        ...either([found.x, found.y, dimensions === 2 ? own.position[2] : found.z], own.position),
        ...either(dimensions === 2 ? unit(inDimensions(normal, 2)) : normal, own.direction),
      ] as const;
    },
    [...own.position, ...own.direction] as const,
  );
  return { position: [x, y, z], direction };
}

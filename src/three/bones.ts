import type { Object3D, Skeleton } from "three";

/**
 * Brings the bones' world matrices up to date, which three does only when it renders. `members` holds the bones, so
 * that each is reached once, from its root.
 */
export function updateBones({ bones }: Skeleton, members: ReadonlySet<Object3D | null>): void {
  for (let index = 0; index < bones.length; index++) {
    const bone = bones[index];
    if (bone && !members.has(bone.parent)) bone.updateWorldMatrix(true, true);
  }
}

// Keeps emitters' births on meshes as they are posed.
import { Matrix4, type Mesh, type Object3D, type SkinnedMesh } from "three";
import { refuse } from "../world/arguments.js";
import { Emitter } from "../world/emitter.js";
import type { PosedMesh } from "../world/surface.js";
import { updateBones } from "./bones.js";
import { fail, restOf, type Rest } from "./rest-mesh.js";

/** The numbers of a pose before its matrices: the origin, and the sign of the mirroring. */
const HEADER = 4;

const toView = /* @__PURE__ */ new Matrix4();
const matrix = /* @__PURE__ */ new Matrix4();
let made = 0;

/** By the sign of the determinant. three's own method returns the number, which V8 allocates. */
function isMirrored({ elements: m }: Matrix4): boolean {
  return (
    m[0] * (m[5] * m[10] - m[6] * m[9]) +
      m[1] * (m[6] * m[8] - m[4] * m[10]) +
      m[2] * (m[4] * m[9] - m[5] * m[8]) <
    0
  );
}

/** All the meshes of a view, from one `clear` to the next. */
interface Lease {
  isOver: boolean;
}

class MeshInView implements PosedMesh {
  readonly rest: Rest;
  readonly pose: Float32Array;
  readonly id = ++made;
  readonly #mesh: Mesh;
  readonly #view: Object3D;
  readonly #lease: Lease;
  readonly #bones: Set<Object3D> | undefined;
  readonly #firstInfluence: number;

  constructor(mesh: Mesh, view: Object3D, lease: Lease) {
    const { isSkinnedMesh = false, skeleton } = mesh as Partial<SkinnedMesh>;
    if (isSkinnedMesh && !skeleton) fail("the SkinnedMesh has no skeleton. Call its bind() first");
    const { boneCount, morphs, positions } = (this.rest = restOf(mesh.geometry, isSkinnedMesh));
    if (skeleton && boneCount > skeleton.bones.length)
      fail(
        `the geometry's "skinIndex" names bone ${boneCount - 1}, and the skeleton has ${skeleton.bones.length}`,
      );
    this.#mesh = mesh;
    this.#view = view;
    this.#lease = lease;
    this.#bones = isSkinnedMesh ? new Set(skeleton?.bones) : undefined;
    this.#firstInfluence = HEADER + 16 * Math.max(boneCount, 1);
    this.pose = new Float32Array(this.#firstInfluence + (morphs?.length ?? 0) / positions.length);
  }

  get isReleased(): boolean {
    return this.#lease.isOver;
  }

  update(): void {
    const { pose } = this;
    const mesh = this.#mesh;
    mesh.updateWorldMatrix(true, false);
    this.#view.updateWorldMatrix(true, false);
    const { elements } = toView.copy(this.#view.matrixWorld).invert().multiply(mesh.matrixWorld);
    for (let axis = 0; axis < 3; axis++) {
      pose[axis] = elements[12 + axis];
      elements[12 + axis] = 0;
    }
    pose[3] = isMirrored(toView) ? -1 : 1;
    if (this.#bones) this.#poseBones(mesh as SkinnedMesh, this.#bones);
    else toView.toArray(pose, HEADER);
    const influences = mesh.morphTargetInfluences;
    const first = this.#firstInfluence;
    for (let at = first; at < pose.length; at++)
      pose[at] = influences && at - first < influences.length ? influences[at - first] : 0;
  }

  /** As three's vertex shader has it: the mesh's matrix · bindMatrixInverse · the bone's · its inverse · bindMatrix. */
  #poseBones({ skeleton, bindMode, bindMatrix, matrixWorld }: SkinnedMesh, members: Set<Object3D>): void {
    const { bones, boneInverses } = skeleton;
    updateBones(skeleton, members);
    // The mesh's own `bindMatrixInverse` is as old as the last render.
    toView.multiply(matrix.copy(bindMode === "attached" ? matrixWorld : bindMatrix).invert());
    for (let index = 0; index < this.rest.boneCount && index < bones.length; index++) {
      matrix.copy(toView);
      if (bones[index]) matrix.multiply(bones[index].matrixWorld);
      matrix
        .multiply(boneInverses[index])
        .multiply(bindMatrix)
        .toArray(this.pose, HEADER + 16 * index);
    }
  }
}

export class PosedMeshes {
  readonly #view: Object3D;
  #lease: Lease = { isOver: false };

  constructor(view: Object3D) {
    this.#view = view;
  }

  /** Replaces whatever mesh the emitter had. Returns a function that detaches it. */
  add(emitter: Emitter, mesh: Mesh): () => void {
    if (!(emitter instanceof Emitter)) refuse("emitFrom", "an emitter, from world.play", emitter);
    if (!mesh?.isMesh) refuse("emitFrom", "a Mesh or a SkinnedMesh, and not the group that holds it", mesh);
    if ("isInstancedMesh" in mesh || "isBatchedMesh" in mesh)
      fail("an InstancedMesh or a BatchedMesh has no single pose. Give it a Mesh");
    return emitter.emitFrom(new MeshInView(mesh, this.#view, this.#lease));
  }

  /** Detaches every emitter. */
  clear(): void {
    this.#lease.isOver = true;
    this.#lease = { isOver: false };
  }
}

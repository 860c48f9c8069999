// Meshes to pose, and where three itself puts their triangles.
import * as THREE from "three";

/** A tube along y with three bones and two morph targets, in a group that holds its bones too. */
export function character({
  isSkinned = true,
  isMorphed = true,
  isRelative = true,
  sides = 5,
  rings = 4,
} = {}) {
  const geometry = new THREE.CylinderGeometry(0.4, 0.6, 4, sides, rings);
  const { position } = geometry.attributes;
  const perVertex = (of) =>
    Array.from({ length: position.count }, (_, at) =>
      of(new THREE.Vector3().fromBufferAttribute(position, at)),
    ).flat();
  if (isMorphed) {
    const offsets = [({ x, z }) => [x, 0, z], ({ y }) => [0.1 * y * y, 0.3, 0]];
    geometry.morphTargetsRelative = isRelative;
    geometry.morphAttributes.position = offsets.map((offset) => {
      const target = (at) =>
        new THREE.Vector3(...offset(at)).addScaledVector(at, isRelative ? 0 : 1).toArray();
      return new THREE.Float32BufferAttribute(perVertex(target), 3);
    });
  }
  const bones = [new THREE.Bone(), new THREE.Bone(), new THREE.Bone()];
  bones[0].add(bones[1].add(bones[2]));
  bones.forEach((bone, index) => (bone.position.y = index === 0 ? -2 : 1.5));
  const mesh = isSkinned ? new THREE.SkinnedMesh(geometry) : new THREE.Mesh(geometry);
  mesh.position.set(0.2, 0, -0.1);
  const root = new THREE.Group().add(mesh, bones[0]);
  if (isSkinned) {
    const weightsAt = (t) => [t * t, 0, (1 - t) ** 2, 2 * t * (1 - t)];
    geometry.setAttribute(
      "skinIndex",
      new THREE.Uint8BufferAttribute(
        perVertex(() => [2, 9, 0, 1]),
        4,
      ),
    );
    geometry.setAttribute(
      "skinWeight",
      new THREE.Float32BufferAttribute(
        perVertex(({ y }) => weightsAt(y / 4 + 0.5)),
        4,
      ),
    );
    root.updateMatrixWorld();
    mesh.bind(new THREE.Skeleton(bones));
  }
  /** Leaves the world matrices stale, as an `AnimationMixer` does. */
  function pose(t) {
    bones[1].rotation.z = 0.6 * t;
    bones[2].rotation.x = -0.5 * t;
    bones[0].position.x = t;
    if (isMorphed) mesh.morphTargetInfluences = [0.5 * t, 1 - t];
    root.position.set(3 * t, 1, -2);
    root.rotation.set(0.3, t, 0);
  }
  return { root, mesh, geometry, pose };
}

/** From `getVertexPosition`, in the space of `view`. Each is wound as its front face is. */
export function posedTriangles(mesh, view = new THREE.Object3D()) {
  for (const object of [mesh, view]) {
    let top = object;
    while (top.parent) top = top.parent;
    top.updateMatrixWorld(true);
  }
  const matrix = view.matrixWorld.clone().invert().multiply(mesh.matrixWorld);
  const { index, attributes, drawRange } = mesh.geometry;
  const corner = (at) =>
    mesh.getVertexPosition(index ? index.getX(at) : at, new THREE.Vector3()).applyMatrix4(matrix);
  const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const triangles = [];
  for (let at = drawRange.start; at < end; at += 3)
    triangles.push(new THREE.Triangle(...order.map((next) => corner(at + next))));
  return triangles;
}

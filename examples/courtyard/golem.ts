import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

type Triple = [x: number, y: number, z: number];

/** Radians of the walk's cycle for each unit walked. */
const CADENCE = 2.5;

/** A skinned figure of basalt that faces +z. */
export class Golem extends THREE.Group {
  readonly skin: THREE.SkinnedMesh;
  readonly hand: THREE.Bone;
  readonly #bones: THREE.Bone[] = [];
  readonly #parts: THREE.BufferGeometry[] = [];
  readonly #hips = this.#joint(undefined, [0, 1.15, 0]);
  readonly #chest = this.#joint(this.#hips, [0, 1.45, 0]);
  readonly #sides = [-1, 1].map((side) => this.#limbs(side));
  #phase = 0;
  #stride = 0;
  #throwing = 0;

  constructor() {
    super();
    const head = this.#joint(this.#chest, [0, 2.2, 0.1]);
    this.#flesh(this.#hips, [0, 1.22, 0], [0.36, 0.28, 0.27]);
    this.#flesh(this.#chest, [0, 1.78, 0], [0.56, 0.52, 0.4]);
    this.#flesh(head, [0, 2.4, 0.14], [0.24, 0.27, 0.25]);
    const basalt = new THREE.MeshLambertMaterial({ color: "#4a4256", flatShading: true });
    this.skin = new THREE.SkinnedMesh(mergeGeometries(this.#parts), basalt);
    this.skin.add(this.#hips).updateMatrixWorld();
    this.skin.bind(new THREE.Skeleton(this.#bones));
    Object.assign(this.skin, { castShadow: true, frustumCulled: false });
    this.add(this.skin);
    this.hand = this.#sides[0].wrist;

    const ember = new THREE.MeshBasicMaterial({ color: "#ffd257", toneMapped: false });
    const gem = (radius: number): THREE.Mesh => new THREE.Mesh(new THREE.OctahedronGeometry(radius), ember);
    for (const x of [-0.09, 0.09]) head.add(gem(0.06).translateX(x).translateY(0.22).translateZ(0.26));
    for (const z of [-0.35, 0.35]) this.#chest.add(gem(0.15).translateY(0.38).translateZ(z));
  }

  swing(): void {
    this.#throwing = 1;
  }

  /** Poses it for a step of these seconds at this speed. */
  animate(seconds: number, speed: number): void {
    this.#phase += CADENCE * speed * seconds;
    this.#stride = THREE.MathUtils.damp(this.#stride, Math.min(speed / 2, 1), 10, seconds);
    this.#throwing = Math.max(this.#throwing - 2 * seconds, 0);
    const [stride, reach] = [this.#stride, THREE.MathUtils.smoothstep(this.#throwing, 0, 0.6)];
    this.#hips.position.y = 1.15 - 0.1 * stride * Math.sin(this.#phase) ** 2;
    this.#chest.rotation.set(0.08 + 0.12 * stride, 0.2 * stride * Math.sin(this.#phase) + 0.5 * reach, 0);
    this.#sides.forEach(({ hip, knee, shoulder, elbow }, index) => {
      const phase = this.#phase + Math.PI * index;
      const thrust = index === 0 ? reach : 0;
      hip.rotation.x = -0.65 * stride * Math.sin(phase);
      knee.rotation.x = 0.9 * stride * Math.max(Math.cos(phase), 0);
      shoulder.rotation.x = THREE.MathUtils.lerp(0.6 * stride * Math.sin(phase), -1.7, thrust);
      elbow.rotation.x = -(0.3 + 0.4 * stride) * (1 - thrust);
    });
  }

  #limbs(side: number): Record<"hip" | "knee" | "shoulder" | "elbow" | "wrist", THREE.Bone> {
    const hip = this.#joint(this.#hips, [0.24 * side, 1.1, 0]);
    const knee = this.#joint(hip, [0.28 * side, 0.62, 0]);
    const shoulder = this.#joint(this.#chest, [0.62 * side, 2, 0]);
    const elbow = this.#joint(shoulder, [0.76 * side, 1.45, 0]);
    const wrist = this.#joint(elbow, [0.8 * side, 0.9, 0]);
    this.#flesh(hip, [0.26 * side, 0.86, 0], [0.19, 0.36, 0.2]);
    this.#flesh(knee, [0.29 * side, 0.38, 0], [0.2, 0.34, 0.21]);
    this.#flesh(knee, [0.3 * side, 0.1, 0.1], [0.2, 0.12, 0.32]);
    this.#flesh(shoulder, [0.64 * side, 2.04, 0], [0.31, 0.27, 0.3]);
    this.#flesh(shoulder, [0.72 * side, 1.68, 0], [0.16, 0.32, 0.17]);
    this.#flesh(elbow, [0.79 * side, 1.2, 0], [0.21, 0.33, 0.21]);
    this.#flesh(wrist, [0.8 * side, 0.82, 0], [0.2, 0.19, 0.21]);
    return { hip, knee, shoulder, elbow, wrist };
  }

  /** `position` is in the figure's coordinates, at rest. */
  #joint(parent: THREE.Bone | undefined, position: Triple): THREE.Bone {
    const bone = new THREE.Bone();
    bone.position.set(...position);
    parent?.attach(bone);
    this.#bones.push(bone);
    return bone;
  }

  /** An ellipsoid on a bone. Near the joint it shares its weight with the bone's parent. */
  #flesh(bone: THREE.Bone, centre: Triple, radii: Triple): void {
    const part = new THREE.DodecahedronGeometry(1.08)
      .rotateY(this.#parts.length)
      .scale(...radii)
      .translate(...centre);
    const position = part.getAttribute("position");
    const joint = bone.getWorldPosition(new THREE.Vector3());
    const own = this.#bones.indexOf(bone);
    const parent = Math.max(
      this.#bones.findIndex((each) => each === bone.parent),
      0,
    );
    const [indices, weights]: number[][] = [[], []];
    for (let at = 0; at < position.count; at++) {
      const distance = new THREE.Vector3().fromBufferAttribute(position, at).distanceTo(joint);
      const weight = Math.min(0.5 + 2 * distance, 1);
      indices.push(own, parent, 0, 0);
      weights.push(weight, 1 - weight, 0, 0);
    }
    part.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(indices, 4));
    part.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
    this.#parts.push(part);
  }
}

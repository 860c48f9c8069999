// A geometry's vertices, skin and morph targets, copied once for all the meshes and emitters that use it.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from "three";
import { numbersOf, trianglesIn } from "../format/geometry.js";
import { LARGEST_NUMBER } from "../format/limits.js";
import type { RestMesh } from "../world/surface.js";

type Attribute = BufferAttribute | InterleavedBufferAttribute;

export interface Rest extends RestMesh {
  /** One more than the highest that any vertex has a weight for. */
  readonly boneCount: number;
}

const copies = /* @__PURE__ */ new WeakMap<BufferGeometry, { stamp: unknown[]; rest: Rest }>();

export function fail(problem: string): never {
  throw new TypeError(`emitFrom: ${problem}.`);
}

/** All that a copy depends on, as three knows of changes. */
function stampOf(geometry: BufferGeometry, isSkinned: boolean): unknown[] {
  const { attributes, index, drawRange, morphAttributes, morphTargetsRelative } = geometry;
  const { position, skinIndex, skinWeight } = attributes;
  const read = [position, index, skinIndex, skinWeight, ...(morphAttributes.position ?? [])];
  const versions = read.map((each) => each && ("data" in each ? each.data : each).version);
  return [isSkinned, drawRange.start, drawRange.count, morphTargetsRelative, ...read, ...versions];
}

function checkFinite(name: string, numbers: Float32Array): Float32Array {
  for (let at = 0; at < numbers.length; at++)
    if (!(Math.abs(numbers[at]) <= LARGEST_NUMBER)) fail(`the geometry's ${name} holds ${numbers[at]}`);
  return numbers;
}

function copy(geometry: BufferGeometry, isSkinned: boolean): Rest {
  const { positions, indices } = trianglesIn(geometry, fail);
  const count = checkFinite('"position"', positions).length / 3;
  const beyond = indices.find((vertex) => vertex >= count);
  if (beyond !== undefined) fail(`the geometry's index names vertex ${beyond}, and it has ${count}`);
  const read = (name: string, attribute: Attribute | undefined, size: 3 | 4): Float32Array =>
    attribute?.count === count
      ? checkFinite(name, numbersOf(attribute, size))
      : fail(
          `the geometry's ${name} has ${attribute?.count ?? "no"} vertices, and its "position" has ${count}`,
        );

  const targets = geometry.morphAttributes.position ?? [];
  const morphs = targets.length > 0 ? new Float32Array(targets.length * positions.length) : undefined;
  targets.forEach((target, index) => {
    const offsets = read(`morph target ${index}`, target, 3);
    if (!geometry.morphTargetsRelative)
      for (let at = 0; at < offsets.length; at++) offsets[at] -= positions[at];
    morphs?.set(offsets, index * positions.length);
  });
  if (!isSkinned) return { positions, indices, morphs, joints: undefined, weights: undefined, boneCount: 0 };

  const joints = new Uint16Array(read('"skinIndex"', geometry.attributes.skinIndex, 4));
  const weights = read('"skinWeight"', geometry.attributes.skinWeight, 4);
  let boneCount = 0;
  for (let at = 0; at < joints.length; at++)
    if (weights[at] !== 0) boneCount = Math.max(boneCount, joints[at] + 1);
  return { positions, indices, morphs, joints, weights, boneCount };
}

export function restOf(geometry: BufferGeometry, isSkinned: boolean): Rest {
  const stamp = stampOf(geometry, isSkinned);
  const known = copies.get(geometry);
  if (known?.stamp.length === stamp.length && known.stamp.every((each, at) => each === stamp[at]))
    return known.rest;
  const rest = copy(geometry, isSkinned);
  copies.set(geometry, { stamp, rest });
  return rest;
}

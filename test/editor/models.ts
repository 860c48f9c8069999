// glTF files of a three.js geometry, written from the specification.

/** `uri` is that of the buffer, which a GLB leaves out. */
export function gltfOf(geometry, { uri, node = {}, ...rest } = {}) {
  const positions = Buffer.from(geometry.attributes.position.array.buffer);
  const indices = Buffer.from(Uint32Array.from(geometry.index.array).buffer);
  const bin = Buffer.concat([positions, indices]);
  geometry.computeBoundingBox();
  const [min, max] = [geometry.boundingBox.min.toArray(), geometry.boundingBox.max.toArray()];
  const json = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, ...node }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{}],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: positions.length / 12, min, max },
      { bufferView: 1, componentType: 5125, type: "SCALAR", count: indices.length / 4 },
    ],
    bufferViews: [
      { buffer: 0, byteLength: positions.length },
      { buffer: 0, byteOffset: positions.length, byteLength: indices.length },
    ],
    buffers: [{ uri, byteLength: bin.length }],
    ...rest,
  };
  return { text: JSON.stringify(json), bin };
}

export function glbOf(geometry, options) {
  const { text, bin } = gltfOf(geometry, options);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const [GLTF, JSON_CHUNK, BIN_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
  return Buffer.concat([
    words(GLTF, 2, 28 + json.length + bin.length, json.length, JSON_CHUNK),
    json,
    words(bin.length, BIN_CHUNK),
    bin,
  ]);
}

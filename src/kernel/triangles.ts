/** A table that the kernel turns into a `Mesh` as it is installed. */
export class Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** No vertex is further from the origin. */
  readonly extent: number;

  /** Without indices, the vertices are taken in order. */
  constructor(positions: readonly number[], indices?: readonly number[]) {
    // These loops are several times as fast as the constructors' own copying.
    const floats = (this.positions = new Float32Array(positions.length));
    for (let at = 0; at < floats.length; at++) floats[at] = positions[at];
    const corners = (this.indices = new Uint32Array(indices?.length ?? floats.length / 3));
    for (let at = 0; at < corners.length; at++) corners[at] = indices ? indices[at] : at;
    let furthest = 0;
    for (let at = 0; at < floats.length; at += 3)
      furthest = Math.max(
        furthest,
        floats[at] * floats[at] + floats[at + 1] * floats[at + 1] + floats[at + 2] * floats[at + 2],
      );
    this.extent = Math.sqrt(furthest);
  }
}

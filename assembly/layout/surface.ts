/** The triangles that one layer's births are on. */
@unmanaged
export class Patch {
  /** Each row: the share of the area that this triangle and those before it have, and its three vertices as i32. */
  triangles: usize;
  count: i32;
}

/** A mesh that one emitter's births follow. Its tables are shared. A `Patch` for each layer follows it in memory. */
@unmanaged
export class Surface {
  /** x, y and z of each vertex at rest. */
  positions: usize;
  /** Four u16 and four f32 for each vertex: its bones and their weights. Without them, all follow the first matrix. */
  joints: usize;
  weights: usize;
  /** For each morph target in turn, what it adds to `positions`. */
  morphs: usize;
  vertexCount: i32;
  morphCount: i32;
  /** The mesh's origin in the world, and -1 if it is mirrored or else 1. Then a matrix for each bone, by columns. */
  pose: usize;
  /** An f32 for each morph target. */
  influences: usize;
}

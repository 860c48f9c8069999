import { Pool, VX_SLOT } from "../layout";
import { cellAt, emitterOf, lowestStream } from "../state";

/** Whether no particle has a velocity, but for those of paused emitters. It ends at the first that has one. */
export function isStill(pool: Pool): bool {
  for (let stream = lowestStream(pool); stream; stream = stream.after) {
    for (let axis = 0; axis < 3 && emitterOf(stream, pool).timeScale != 0; axis++) {
      const first = cellAt(pool, VX_SLOT + axis, stream.start);
      for (let at = 0; at < stream.count; at++) if (load<f32>(first + (at << 2)) != 0) return false;
    }
  }
  return true;
}

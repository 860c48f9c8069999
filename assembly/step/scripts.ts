import { runScripts } from "../host";
import { Emitter, ID_SLOT, Pool } from "../layout";
import { copyLanes } from "../simd";
import { cellAt, columnAt, streamOf } from "../state";
import { stage, staging } from "./staging";

function transfer(pool: Pool, awake: Emitter, isBack: bool): void {
  let at: usize = 0;
  for (let emitter = awake; emitter; emitter = emitter.nextAwake) {
    const stream = streamOf(emitter, pool);
    for (let slot = ID_SLOT; stream.count > 0 && slot < pool.stateSlots; slot++) {
      if (!columnAt(pool.columns, slot)) continue;
      const own = cellAt(pool, slot, stream.start);
      const staged = columnAt(staging.columns, slot) + at;
      copyLanes(isBack ? own : staged, isBack ? staged : own, stream.count << 2);
    }
    at += stream.count << 2;
  }
}

/** Calls `onUpdate` once for the particles of these emitters. Those of several are staged side by side for it. */
export function updateScripts(pool: Pool, awake: Emitter): void {
  let count = 0;
  let last = streamOf(awake, pool);
  for (let emitter = awake; emitter; emitter = emitter.nextAwake) {
    if (streamOf(emitter, pool).count > 0) count += (last = streamOf(emitter, pool)).count;
  }
  if (count == 0) return;
  if (count == last.count) runScripts(pool, 1, pool.columns, pool.capacity, last.start, last.start + count);
  else if (stage(pool, count)) {
    transfer(pool, awake, false);
    runScripts(pool, 1, staging.columns, staging.lanes, 0, count);
    transfer(pool, awake, true);
  }
}

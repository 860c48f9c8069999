import { Either, InOut, Lanes, Output, Setting, LaneMask } from "../vm/operands";
import { write } from "../simd";
import { drift } from "./integrate";
import { growOlder } from "./lifetime";

/**
 * The commonest step, `drift` on each axis and then `growOlder`, in one pass. A pool that is larger than the cache
 * then waits for all its columns at once.
 * @unrolled
 */
export function coast(
  x: InOut,
  y: InOut,
  z: InOut,
  vx: InOut,
  vy: InOut,
  vz: InOut,
  older: Output,
  age: Lanes,
  life: Either,
  keep: Setting,
  f1: Setting,
  pushX: Setting,
  pushY: Setting,
  pushZ: Setting,
  kickX: Setting,
  kickY: Setting,
  kickZ: Setting,
  flush: Setting,
  dt: Setting,
  slack: Setting,
): LaneMask {
  const nextX = inline.always(drift(vx, v128.load(x), v128.load(vx), keep, f1, pushX, kickX, flush));
  write(x, nextX);
  const nextY = inline.always(drift(vy, v128.load(y), v128.load(vy), keep, f1, pushY, kickY, flush));
  write(y, nextY);
  const nextZ = inline.always(drift(vz, v128.load(z), v128.load(vz), keep, f1, pushZ, kickZ, flush));
  write(z, nextZ);
  return inline.always(growOlder(older, age, life, nextX, nextY, nextZ, dt, slack));
}

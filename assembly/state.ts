import { Emitter, Pool, Stream, System, Timer, World } from "./layout";

/** Each world has its own instance of the kernel. */
export const world: World = changetype<World>(memory.data(offsetof<World>(), 16));

export function columnAt(columns: usize, slot: i32): usize {
  return load<usize>(columns + (slot << 2));
}

export function cellAt(pool: Pool, slot: i32, index: i32): usize {
  return columnAt(pool.columns, slot) + (index << 2);
}

export function timerAt(system: System, index: i32): Timer {
  return changetype<Timer>(system.timers + index * offsetof<Timer>());
}

export function streamOf(emitter: Emitter, pool: Pool): Stream {
  return changetype<Stream>(changetype<usize>(emitter) + pool.stream);
}

/** Tells the host about an emitter with no particles and no births to come. */
export function settleIfDone(emitter: Emitter): void {
  if (emitter.count != 0 || emitter.emitting || emitter.isSettled) return;
  emitter.isSettled = true;
  emitter.nextSettled = world.settled;
  world.settled = emitter;
}

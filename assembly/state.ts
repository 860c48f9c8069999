import { Emitter, Pool, Stream, System, Timer, World } from "./layout";

/**
 * Each world has its own instance of the kernel, but several may share a memory. So what a world keeps between calls
 * hangs from here, and `memory.data` holds only constants, the heap's lists and working space.
 */
export let world: World = changetype<World>(0);

export function setWorld(next: World): void {
  world = next;
}

export function columnAt(columns: usize, slot: i32): usize {
  return load<usize>(columns + (slot << 2));
}

export function setColumn(columns: usize, slot: i32, address: usize): void {
  store<usize>(columns + (slot << 2), address);
}

export function cellAt(pool: Pool, slot: i32, lane: i32): usize {
  return columnAt(pool.columns, slot) + (lane << 2);
}

export function timerAt(system: System, index: i32): Timer {
  return changetype<Timer>(system.timers.data + index * offsetof<Timer>());
}

export function streamOf(emitter: Emitter, pool: Pool): Stream {
  return changetype<Stream>(changetype<usize>(emitter) + pool.stream);
}

export function emitterOf(stream: Stream, pool: Pool): Emitter {
  return changetype<Emitter>(changetype<usize>(stream) - pool.stream);
}

/** The stream whose range comes first in the columns. `after` leads to the others. */
export function lowestStream(pool: Pool): Stream {
  return changetype<Stream>(pool.byAddress.first);
}

/** The stream that is drawn first. `newer` leads to the others. */
export function oldestStream(pool: Pool): Stream {
  return changetype<Stream>(pool.byAge.first);
}

export function firstSystem(): System {
  return changetype<System>(world.systems.first);
}

// A world's own block of the heap.
import { allocate, free, release } from "./heap";
import { Buffer, Chain, World } from "./layout";
import { setWorld, world } from "./state";
import { createEnvironment, ENVIRONMENT_BYTES, environmentOf, freeEnvironment } from "./step/environment";
import { createThreads } from "./vm/threads";

const ENVIRONMENTS: usize = (offsetof<World>() + 15) & ~15;
const SYSTEMS: usize = ENVIRONMENTS + 2 * ENVIRONMENT_BYTES;
const TRACKED: usize = SYSTEMS + offsetof<Chain>();
const QUEUE: usize = TRACKED + offsetof<Chain>();

/** Comes before any other call, once the workers have started. Gives its address, or 0 if memory has run out. */
export function createWorld(threads: i32): usize {
  const block = allocate(QUEUE + offsetof<Buffer>());
  if (!block) return 0;
  setWorld(changetype<World>(block));
  world.environments = block + ENVIRONMENTS;
  world.systems = changetype<Chain>(block + SYSTEMS);
  world.tracked = changetype<Chain>(block + TRACKED);
  world.queue = changetype<Buffer>(block + QUEUE);
  createEnvironment(environmentOf(false));
  createEnvironment(environmentOf(true));
  if (createThreads(threads)) return block;
  free(block);
  return 0;
}

/** The last call, once the host has freed the world's effects and behaviours. */
export function freeWorld(): void {
  freeEnvironment(environmentOf(false));
  freeEnvironment(environmentOf(true));
  release(world.queue);
  free(changetype<usize>(world));
}

import { viewer } from "./draw/frustum";
import { Buffer, Chain } from "./layout";
import { world } from "./state";
import { createEnvironment, environmentOf } from "./step/environment";
import { createThreads } from "./vm/threads";

export { buildMesh } from "./collide/mesh/build";
export { boundsOf } from "./draw/bounds";
export { addObstacle } from "./draw/pieces";
export { present } from "./draw/present";
export { allocate, enlarge, free } from "./heap";
export {
  addEmitter,
  burst,
  depart,
  fastForward,
  kill,
  linkPrograms,
  removeEmitter,
  replay,
  restart,
  setTimeScale,
  wake,
} from "./step/emitters";
export {
  attachBehavior,
  detachBehavior,
  environmentOf,
  placeColliders,
  shiftColliders,
} from "./step/environment";
export { fadeOut } from "./step/fade";
export { inspect } from "./step/inspect";
export { fitPools } from "./step/needs";
export { aim, arrive } from "./step/pose";
export { shift } from "./step/shift";
export { update } from "./step/step";
export { serve, workersAddress } from "./step/workers";
export { freeCodes } from "./vm/link";

/** Comes before any other call, once the workers have started. False if there is no memory for their state. */
export function createWorld(threads: i32): bool {
  world.systems = changetype<Chain>(memory.data(offsetof<Chain>(), 4));
  world.queue = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
  createEnvironment(environmentOf(false));
  createEnvironment(environmentOf(true));
  return createThreads(threads);
}

export function worldAddress(): usize {
  return changetype<usize>(world);
}

export function viewerAddress(): usize {
  return changetype<usize>(viewer);
}

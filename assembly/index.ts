import { viewer } from "./draw/frustum";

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
export { isStill } from "./step/still";
export { serve, workersAddress } from "./step/workers";
export { freeCodes } from "./vm/link";
export { createWorld, freeWorld } from "./world";

export function viewerAddress(): usize {
  return changetype<usize>(viewer);
}

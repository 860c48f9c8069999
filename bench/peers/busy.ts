// The game's side of the busy scene, which is the same for every engine.
import { BUSY, movedPlace } from "../game/uses.js";
import { STEP, type Plan, type Point } from "./scenes.js";

/** How an engine does each thing to one of its emitters. */
export interface Controls<Emitter> {
  move(emitter: Emitter, position: Point): void;
  pause(emitter: Emitter): void;
  onDeath(emitter: Emitter, listener: () => void): void;
}

/** What the listener has counted. A process or a page measures one case. */
export const heard = { deaths: 0 };

/** Gives the function to call before each step. In any other scene it does nothing. */
export function createBusy<Emitter>(
  { scene }: Plan,
  emitters: readonly Emitter[],
  controls: Controls<Emitter>,
): (dt: number) => void {
  if (scene !== "busy") return () => {};
  controls.onDeath(emitters[BUSY.heard], () => void heard.deaths++);
  const position = { x: 0, y: 0, z: 0 };
  const clock = { seconds: 0, pausesAt: BUSY.pauseStep * STEP };
  return (dt) => {
    clock.seconds += dt;
    if (clock.seconds >= clock.pausesAt) {
      clock.pausesAt = Infinity;
      controls.pause(emitters[BUSY.paused]);
    }
    for (let index = 0; index < emitters.length; index += BUSY.movingEvery)
      controls.move(emitters[index], movedPlace(index, clock.seconds, position));
  };
}

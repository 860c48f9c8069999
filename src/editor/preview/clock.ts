// The moment that the viewport shows.
import { create } from "zustand";
import { clamp } from "../document/json.js";
import { current, useDocument } from "../document/store.js";
import { FPS, placeAt, type Place } from "./replay.js";
import { lengthOf } from "./timing.js";

interface Clock {
  frame: number;
  playing: boolean;
  loops: boolean;
  seed: number;
  /** Seconds, where the user has set them. */
  length?: number;
  /** The emitter's way is recorded, so that a trail is still there after a scrub or an edit. */
  way: Place[];
  /** Where the pointer holds the emitter. */
  held?: Place;
  /** Where the pointer is over the viewport, and where it was at each frame that has been played. */
  pointer?: Place;
  pointers: (Place | undefined)[];
  count: number;
  collected: number;
}

const HOME: Place = { x: 0, y: 0, z: 0 };

export const useClock = create<Clock>(() => ({
  frame: 0,
  playing: true,
  loops: true,
  seed: 1,
  way: [HOME],
  pointers: [],
  count: 0,
  collected: 0,
}));

export function useLength(): number {
  const natural = useDocument(({ now }) => lengthOf(now.good));
  return useClock(({ length }) => length) ?? natural;
}

const lastFrame = (): number => Math.round((useClock.getState().length ?? lengthOf(current().good)) * FPS);

export const emitterPlace = ({ way, frame }: Clock): Place => placeAt(way, frame);

export function scrubTo(frame: number): void {
  useClock.setState({ frame: clamp(Math.round(frame), 0, lastFrame()), playing: false });
}

export const stepBy = (frames: number): void => scrubTo(useClock.getState().frame + frames);

export function togglePlay(): void {
  useClock.setState(({ playing, frame }) => ({
    playing: !playing,
    frame: !playing && frame >= lastFrame() ? 0 : frame,
  }));
}

export function restart(frame = 0): void {
  useClock.setState((clock) => ({ frame, way: [emitterPlace(clock)] }));
}

export const sendEmitterHome = (): void => useClock.setState({ way: [HOME] });

export function advance(frames: number): void {
  const { frame, way, held, loops, pointer, pointers } = useClock.getState();
  for (let step = 1; step <= frames; step++) pointers[frame + step] = pointer;
  if (held) {
    // The way grows in place, since what has been played so far still holds.
    const from = placeAt(way, frame);
    way.splice(frame + 1);
    while (way.length <= frame) way.push(from);
    for (let step = 1; step <= frames; step++) {
      const along = (axis: keyof Place): number =>
        held[axis] + (from[axis] - held[axis]) * (1 - step / frames);
      way.push({ x: along("x"), y: along("y"), z: along("z") });
    }
  }
  if (held || frame + frames <= lastFrame()) useClock.setState({ frame: frame + frames });
  else if (loops) restart();
  else scrubTo(Infinity);
}

useDocument.subscribe(({ now }, before) => {
  if (now.origin !== before.now.origin)
    useClock.setState({ frame: 0, playing: true, length: undefined, way: [HOME], pointers: [] });
});

import { Emitter } from "./emitter";

// Kinds of event, as bits.
export const BIRTH: i32 = 1;
export const DEATH: i32 = 2;
export const COLLISION: i32 = 4;
export const COLLECT: i32 = 8;

/** Events for listeners in one update. More are counted in `droppedEvents`. */
export const MOST_QUEUED_EVENTS: i32 = 65536;

@unmanaged
export class Event {
  /** In world coordinates. */
  position: v128;
  /** Listeners hear the velocity at which the particle arrived, and children inherit the one at which it leaves. */
  arriving: v128;
  leaving: v128;
  /** Of the surface that was hit, or 0 if none was. */
  normal: v128;
  color: v128;
  emitter: Emitter;
  key: u32;
  /** Seconds from the event to the end of the step. */
  timeLeft: f32;
  kind: u8;
  layer: u8;
  /** The particle's offset in its chunk. */
  lane: u16;
}

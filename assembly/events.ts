import { colorOf } from "./fields";
import { growEvents } from "./host";
import { Emitter, Event, Events, Subject } from "./layout";
import { current } from "./operands";
import { add } from "./ops/arithmetic";
import { world } from "./state";
import { along, rotate, times } from "./vector";

export function eventAt(events: Events, index: i32): Event {
  return changetype<Event>(events.records + index * offsetof<Event>());
}

function inWorldAxes(local: v128, emitter: Emitter): v128 {
  return rotate(times(local, emitter.scale), emitter.rotation);
}

function append(
  events: Events,
  kind: i32,
  subject: Subject,
  key: u32,
  position: v128,
  velocity: v128,
  timeLeft: f32,
): void {
  if (events.count == events.capacity) growEvents(events);
  if (events.count == events.capacity) {
    world.droppedEvents += 1;
    return;
  }
  const event = eventAt(events, events.count++);
  const emitter = subject.owner;
  const isLocal = current.pool.isLocal;
  const seconds = max<f32>(timeLeft, 0) + world.later;
  const origin = along(emitter.position, emitter.velocity, -seconds);
  event.position = isLocal ? add(inWorldAxes(position, emitter), origin) : position;
  event.velocity = isLocal ? add(inWorldAxes(velocity, emitter), emitter.velocity) : velocity;
  event.color = colorOf(subject);
  event.emitter = emitter;
  event.key = key;
  event.timeLeft = seconds;
  event.kind = <u16>kind;
  event.layer = <u16>current.pool.layer;
}

export function isWanted(kind: i32, subject: Subject): bool {
  return ((current.pool.feeding | subject.owner.listening) & kind) != 0;
}

/**
 * Records an event of the current particle for whoever wants it. Listeners hear the velocity at which it
 * arrived, and children inherit the one at which it leaves.
 */
export function raise(
  kind: i32,
  subject: Subject,
  key: u32,
  position: v128,
  arriving: v128,
  leaving: v128,
  timeLeft: f32,
): void {
  const pool = current.pool;
  if (pool.feeding & kind) append(pool.events, kind, subject, key, position, leaving, timeLeft);
  if (subject.owner.listening & kind && !world.replaying) {
    append(world.queue, kind, subject, key, position, arriving, timeLeft);
  }
}

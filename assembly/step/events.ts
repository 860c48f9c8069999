// A step raises events into its thread's own list. Thread 0 then publishes them chunk by chunk, so their order does
// not depend on which thread took which.
import { push, reserve } from "../heap";
import { Buffer, Emitter, Event, MOST_QUEUED_EVENTS, Pool, Subject, Thread } from "../layout";
import { add } from "../ops/arithmetic";
import { larger } from "../simd";
import { world } from "../state";
import { along, times, vector } from "../vector";
import { current } from "../vm/operands";
import { inverseScale, toWorldAxes } from "./space";

const EVENT_BYTES = offsetof<Event>();

export function eventAt(events: Buffer, index: i32): Event {
  return changetype<Event>(events.data + index * EVENT_BYTES);
}

function copyEvent(to: usize, from: Event): void {
  for (let at: usize = 0; at < EVENT_BYTES; at += 16)
    v128.store(to + at, v128.load(changetype<usize>(from) + at));
}

/** Room for one more event and, for sorting, a spare one. */
function wantedBytes(thread: Thread): u64 {
  return <u64>(thread.events.count + 2) * EVENT_BYTES;
}

function starvedFlag(thread: Thread): usize {
  return changetype<usize>(thread) + offsetof<Thread>("isStarved");
}

/** A worker cannot allocate, so it waits for thread 0 to call this. */
export function feedIfStarved(worker: Thread): void {
  if (!ASC_FEATURE_THREADS) return;
  if (!atomic.load<i32>(starvedFlag(worker))) return;
  reserve(worker.events, 2 * wantedBytes(worker) + 65536);
  atomic.store<i32>(starvedFlag(worker), 0);
  atomic.notify(starvedFlag(worker), 1);
}

function hasRoom(thread: Thread): bool {
  if (thread.index == 0) return reserve(thread.events, wantedBytes(thread));
  if (ASC_FEATURE_THREADS) {
    if (wantedBytes(thread) > <u64>thread.events.capacity) {
      atomic.store<i32>(starvedFlag(thread), 1);
      while (atomic.load<i32>(starvedFlag(thread))) atomic.wait<i32>(starvedFlag(thread), 1, -1);
    }
  }
  return wantedBytes(thread) <= <u64>thread.events.capacity;
}

function isHeard(kind: i32, emitter: Emitter): bool {
  return (emitter.listening & kind) != 0 && !world.isReplaying;
}

export function isWanted(kind: i32, emitter: Emitter): bool {
  return (current.pool.feeding & kind) != 0 || isHeard(kind, emitter);
}

/** Records an event of the particle at this offset in the chunk. The vectors are in its layer's space. */
export function raise(
  kind: i32,
  subject: Subject,
  lane: usize,
  key: u32,
  position: v128,
  arriving: v128,
  leaving: v128,
  normal: v128,
  timeLeft: f32,
): void {
  const thread = current.thread;
  if (!hasRoom(thread)) return;
  const event = eventAt(thread.events, thread.events.count++);
  const emitter = subject.owner;
  const seconds = larger(timeLeft, 0) + emitter.later;
  if (current.pool.isLocal) {
    position = add(toWorldAxes(position, emitter), along(emitter.position, emitter.velocity, -seconds));
    arriving = add(toWorldAxes(arriving, emitter), emitter.velocity);
    leaving = add(toWorldAxes(leaving, emitter), emitter.velocity);
    normal = times(toWorldAxes(normal, emitter), inverseScale(emitter));
  }
  event.position = position;
  event.arriving = arriving;
  event.leaving = leaving;
  event.normal = normal;
  event.color = vector(subject.r, subject.g, subject.b);
  event.emitter = emitter;
  event.key = key;
  event.timeLeft = seconds;
  event.kind = <u8>kind;
  event.layer = <u8>current.pool.layer;
  event.lane = <u16>lane;
}

/** Puts the thread's last few events in the order of their particles, by a stable insertion sort. */
export function sortEventsFrom(first: i32): void {
  const events = current.thread.events;
  const spare = eventAt(events, events.count);
  for (let next = first + 1; next < events.count; next++) {
    if (eventAt(events, next - 1).lane <= eventAt(events, next).lane) continue;
    copyEvent(changetype<usize>(spare), eventAt(events, next));
    let index = next;
    for (; index > first && eventAt(events, index - 1).lane > spare.lane; index--) {
      copyEvent(changetype<usize>(eventAt(events, index)), eventAt(events, index - 1));
    }
    copyEvent(changetype<usize>(eventAt(events, index)), spare);
  }
}

function appendTo(list: Buffer, event: Event, limit: i32): void {
  const record = list.count < limit ? push(list, EVENT_BYTES) : 0;
  if (record) copyEvent(record, event);
  else world.droppedEvents += 1;
}

/** Hands some of a thread's events to the pool's sub-emitters and to the listeners. */
export function publishEvents(pool: Pool, events: Buffer, first: i32, end: i32): void {
  for (let index = first; index < end; index++) {
    const event = eventAt(events, index);
    if (pool.feeding & event.kind) appendTo(pool.events, event, i32.MAX_VALUE);
    if (isHeard(event.kind, event.emitter)) appendTo(world.queue, event, MOST_QUEUED_EVENTS);
  }
}

/** Publishes all of this thread's. */
export function flushEvents(pool: Pool): void {
  const events = current.thread.events;
  if (events.count > 0) publishEvents(pool, events, 0, events.count);
  events.count = 0;
}

/** Particles of one emitter may be collected on several threads at once. */
export function countCollected(emitter: Emitter): void {
  if (ASC_FEATURE_THREADS) {
    const address = changetype<usize>(emitter) + offsetof<Emitter>("collected");
    for (let seen = atomic.load<u64>(address); ; seen = atomic.load<u64>(address)) {
      if (atomic.cmpxchg<u64>(address, seen, reinterpret<u64>(reinterpret<f64>(seen) + 1)) == seen) return;
    }
  } else emitter.collected += 1;
}

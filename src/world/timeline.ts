// Writes into the kernel's memory when a layer gives birth.
import { saltOf } from "../compiler/scope.js";
import type { Layer, Value } from "../effect/generated/checked.js";
import { curveKeys, largest, smallest } from "../effect/values.js";
import { Amount, Burst, BYTES, Timeline } from "../kernel/generated/abi.js";
import type { Arena } from "../kernel/heap.js";

/** The kernel rounds counts down, so the top of a range of them is raised to be included. */
export function writeAmount(arena: Arena, value: Value, name: string, isCount: boolean): number {
  const { memory } = arena;
  const amount = arena.allocate(BYTES.Amount);
  memory.setInt(amount + Amount.salt, saltOf(name));
  if (typeof value === "object" && "pick" in value) {
    memory.setInt(amount + Amount.picks, arena.store(Float64Array.from(value.pick)));
    memory.setInt(amount + Amount.pickCount, value.pick.length);
  } else {
    memory.setDouble(amount + Amount.low, smallest(value));
    memory.setDouble(amount + Amount.high, largest(value) + Number(isCount && Array.isArray(value)));
  }
  return amount;
}

function writeBursts(arena: Arena, { emit, duration = Infinity }: Layer): number {
  const { memory } = arena;
  return emit.bursts.reduceRight((next, { time, interval, cycles, count }, index) => {
    if (time >= duration) return next;
    const burst = arena.allocate(BYTES.Burst);
    memory.setDouble(burst + Burst.time, time);
    memory.setDouble(burst + Burst.interval, interval);
    memory.setDouble(burst + Burst.cycles, cycles === "forever" ? Infinity : cycles);
    memory.setInt(burst + Burst.count, writeAmount(arena, count, `bursts[${index}]`, true));
    memory.setInt(burst + Burst.next, next);
    return burst;
  }, 0);
}

/** An emitter prewarms for as long as its longest layer asks, so the others wait for the difference. */
export function writeTimeline(arena: Arena, layer: Layer, index: number, longestPrewarm: number): number {
  const { memory } = arena;
  const { emit, duration = Infinity } = layer;
  const { start, overDuration } =
    typeof emit.rate === "object" && "start" in emit.rate
      ? emit.rate
      : { start: emit.rate, overDuration: undefined };
  const timeline = arena.allocate(BYTES.Timeline);
  memory.setDouble(timeline + Timeline.delay, layer.delay + (longestPrewarm - layer.prewarm));
  memory.setDouble(timeline + Timeline.duration, duration);
  memory.setDouble(timeline + Timeline.end, layer.loop ? Infinity : duration);
  memory.setDouble(timeline + Timeline.perDistance, emit.perDistance);
  memory.setInt(timeline + Timeline.salt, saltOf(`layers[${index}].emit`));
  memory.setInt(timeline + Timeline.bursts, writeBursts(arena, layer));
  if (largest(start) > 0) memory.setInt(timeline + Timeline.rate, writeAmount(arena, start, "rate", false));
  if (overDuration)
    memory.setInt(
      timeline + Timeline.curve,
      arena.store(Float64Array.from(curveKeys<number>(overDuration).flat())),
    );
  return timeline;
}

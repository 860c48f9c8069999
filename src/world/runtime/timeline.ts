// Writes into the kernel's memory when a layer gives birth.
import { saltOf } from "../../compiler/ir/salt.js";
import type { Layer } from "../../format/generated/checked.js";
import { rateOf } from "../../format/rules.js";
import { curveKeys, largest } from "../../format/values.js";
import { Burst, BYTES, Timeline } from "../../kernel/generated/abi.js";
import type { Arena } from "../../kernel/arena.js";
import type { WriteAmount } from "./amounts.js";

function writeBursts(arena: Arena, writeAmount: WriteAmount, { emit, duration = Infinity }: Layer): number {
  const { memory } = arena;
  return emit.bursts.reduceRight((next, { time, interval, cycles, count }, index) => {
    if (time >= duration) return next;
    const burst = arena.allocate(BYTES.Burst);
    memory.setDouble(burst + Burst.time, time);
    memory.setDouble(burst + Burst.interval, interval);
    memory.setDouble(burst + Burst.cycles, cycles === "forever" ? Infinity : cycles);
    memory.setInt(burst + Burst.count, writeAmount(count, `bursts[${index}]`, "count"));
    memory.setInt(burst + Burst.next, next);
    return burst;
  }, 0);
}

/** Address 0 for a layer that gives no births of its own. An emitter prewarms for as long as its longest layer asks, so the others wait for the difference. */
export function writeTimeline(
  arena: Arena,
  writeAmount: WriteAmount,
  layer: Layer,
  index: number,
  longestPrewarm: number,
): number {
  const { memory } = arena;
  const { emit, duration = Infinity } = layer;
  const { start, overDuration } = rateOf(layer);
  if (largest(start) <= 0 && largest(emit.perDistance) <= 0 && emit.bursts.length === 0) return 0;
  const timeline = arena.allocate(BYTES.Timeline);
  memory.setDouble(timeline + Timeline.delay, layer.delay);
  memory.setDouble(timeline + Timeline.wait, longestPrewarm - layer.prewarm);
  memory.setDouble(timeline + Timeline.duration, duration);
  memory.setDouble(timeline + Timeline.end, layer.loop ? Infinity : duration);
  memory.setDouble(timeline + Timeline.total, emit.total ?? Infinity);
  if (largest(emit.perDistance) > 0)
    memory.setInt(timeline + Timeline.perDistance, writeAmount(emit.perDistance, "perDistance", "rate"));
  memory.setInt(timeline + Timeline.salt, saltOf(`layers[${index}].emit`));
  memory.setInt(timeline + Timeline.bursts, writeBursts(arena, writeAmount, layer));
  if (largest(start) > 0) memory.setInt(timeline + Timeline.rate, writeAmount(start, "rate", "rate"));
  if (overDuration)
    memory.setInt(
      timeline + Timeline.curve,
      arena.store(Float64Array.from(curveKeys<number>(overDuration).flat())),
    );
  return timeline;
}

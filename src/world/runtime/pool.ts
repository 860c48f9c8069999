// Writes one layer of an effect into the kernel's memory, as a `Pool`.
import { streamOffset } from "../../compiler/emitter-layout.js";
import type { CompiledLayer } from "../../compiler/layer.js";
import { ENVIRONMENT } from "../../compiler/step/environment.js";
import type { CheckedLayer } from "../../format/read.js";
import { behaviorsOf, sidesWith } from "../../format/rules.js";
import type { Arena } from "../../kernel/arena.js";
import { BYTES, Crowd, Feed, Pool, Slot } from "../../kernel/generated/abi.js";
import { installProgram } from "../../kernel/program.js";
import { needsOrder } from "../draw/style.js";
import { amountWriter, type WriteAmount } from "./amounts.js";
import type { CompiledEffect } from "./compiled.js";
import { isCrowd, longestStepOf, writeCrowd } from "./crowds.js";
import { EVENT_KINDS } from "./listeners.js";
import { writeTimeline } from "./timeline.js";

const NO_LIMIT = 2 ** 31 - 1;

/** Where a layer's pool goes. */
export interface PoolSite {
  arena: Arena;
  effect: CompiledEffect;
  system: number;
  /** The `Environment` for the effect's dimensions. */
  environment: number;
  /** The addresses of all the effect's pools. */
  pools: readonly number[];
}

function writeColumns(arena: Arena, pool: number, { layout, worldAxes, view }: CompiledLayer): void {
  const { memory } = arena;
  const info = arena.allocate(layout.slots.length * BYTES.Slot);
  layout.slots.forEach((name, slot) => {
    memory.setInt(info + slot * BYTES.Slot + Slot.needs, layout.optional[name]?.needs ?? 0);
    memory.setFloat(info + slot * BYTES.Slot + Slot.idle, layout.optional[name]?.idle ?? 0);
    memory.setInt(info + slot * BYTES.Slot + Slot.axis, worldAxes[slot]);
  });
  memory.setInt(pool + Pool.slotInfo, info);
  memory.setInt(pool + Pool.stateSlots, layout.slots.length);
  memory.setInt(pool + Pool.slots, view.firstResult);
  memory.setInt(pool + Pool.columns, arena.allocate(view.firstResult * 4));
}

/** Adds each crowd's address to `addresses`, by its settings. */
function writeCrowds(
  arena: Arena,
  pool: number,
  { behaviors }: CheckedLayer,
  write: WriteAmount,
  addresses: Map<object, number>,
): void {
  const { memory } = arena;
  behaviors.forEach((behavior, index) => {
    if (!isCrowd(behavior)) return;
    const crowd = writeCrowd(arena, write, behavior, `behaviors[${index}]`, behavior.space === "local");
    memory.setInt(crowd + Crowd.next, memory.int(pool + Pool.crowds));
    memory.setInt(pool + Pool.crowds, crowd);
    addresses.set(behavior, crowd);
  });
  memory.setDouble(pool + Pool.longestStep, Math.min(...behaviors.map(longestStepOf)));
}

/** Subscribes to the events of the pools whose sub-emitters start this one. */
function writeFeeds({ arena, effect, pools }: PoolSite, index: number): void {
  const { memory } = arena;
  const { checked, amounts, layers } = effect;
  let tail = pools[index] + Pool.feeds;
  checked.links
    .filter(({ child }) => child === index)
    .forEach((link, order) => {
      const feed = arena.allocate(BYTES.Feed);
      const source = pools[link.parent];
      const write = amountWriter(arena, { programs: amounts, prefix: `${link.parent} `, effect: checked });
      memory.setInt(feed + Feed.source, source);
      memory.setInt(feed + Feed.kind, EVENT_KINDS[link.on]);
      memory.setInt(feed + Feed.index, link.index);
      memory.setInt(feed + Feed.count, write(link.count, `subEmitters[${link.index}].count`, "count"));
      memory.setInt(feed + Feed.birth, installProgram(layers[index].births[order + 1], arena));
      memory.setInt(source + Pool.feeding, memory.int(source + Pool.feeding) | EVENT_KINDS[link.on]);
      memory.setInt(tail, feed);
      tail = feed + Feed.next;
    });
}

function writeSettings({ arena, effect, system, environment, pools }: PoolSite, index: number): void {
  const { memory } = arena;
  const layer = effect.checked.layers[index];
  const pool = pools[index];
  const replaces = layer.whenFull === "replace";
  const walls = behaviorsOf(layer, "edges").flatMap((edges) => sidesWith(edges, "bounce"));
  memory.setInt(pool + Pool.system, system);
  memory.setInt(pool + Pool.environment, layer.worldBehaviors ? environment : 0);
  memory.setInt(pool + Pool.layer, index);
  memory.setInt(pool + Pool.stream, streamOffset(index));
  memory.setInt(pool + Pool.limit, layer.capacity ?? NO_LIMIT);
  memory.setInt(
    pool + Pool.colliderCount,
    layer.behaviors.filter((behavior) => "shape" in behavior).length + walls.length,
  );
  memory.setInt(pool + Pool.events, arena.allocate(BYTES.Buffer));
  memory.setInt(pool + Pool.byAddress, arena.allocate(BYTES.Chain));
  memory.setInt(pool + Pool.byAge, arena.allocate(BYTES.Chain));
  memory.setFlag(pool + Pool.replaces, replaces);
  memory.setFlag(pool + Pool.keepsOrder, replaces || needsOrder(layer, effect.styles[index]));
  memory.setFlag(pool + Pool.isFlat, effect.checked.dimensions === 2);
  memory.setFlag(pool + Pool.isLocal, layer.space === "local");
  memory.setFlag(pool + Pool.isScripted, layer.scripts.length > 0);
}

export function writePool(site: PoolSite, index: number): void {
  const { arena, effect } = site;
  const { memory } = arena;
  const [layer, compiled, pool] = [effect.checked.layers[index], effect.layers[index], site.pools[index]];
  const write = amountWriter(arena, {
    programs: effect.amounts,
    prefix: `${index} `,
    effect: effect.checked,
  });
  const addresses = new Map<object, number>().set(ENVIRONMENT, site.environment);
  writeSettings(site, index);
  writeColumns(arena, pool, compiled);
  writeCrowds(arena, pool, layer, write, addresses);
  writeFeeds(site, index);
  memory.setInt(pool + Pool.timeline, writeTimeline(arena, write, layer, index, effect.prewarm));
  memory.setInt(pool + Pool.birth, installProgram(compiled.births[0], arena));
  memory.setInt(pool + Pool.step, installProgram(compiled.step, arena, addresses));
  memory.setInt(pool + Pool.view, installProgram(compiled.view.program, arena));
}

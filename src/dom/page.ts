// Carries out what an imported config asks of the page: its background, its clicks and its density.
import type { Effect } from "../format/generated/public.js";
import type { PageParams, PageSettings } from "../format/page.js";
import { clipIfOver } from "../stage/canvas-size.js";
import type { Emitter } from "../world/emitter.js";
import type { View } from "./view.js";

/** Returns a function that ends it. */
export function followPage(
  view: View,
  emitter: Emitter,
  { background = {}, click, density, removable = [] }: PageSettings,
  effect: Effect,
): () => void {
  const { viewport } = view.world;
  const state: PageParams = { click: { x: 0, y: 0, z: 0 }, clicking: 0, removed: 0 };
  let [area, isPaused] = [0, false];
  const inView = (perMillion: number): number => Math.ceil((perMillion * area) / 1e6);

  function set<Name extends keyof PageParams>(name: Name, value: PageParams[Name]): void {
    state[name] = value;
    if (name in (effect.params ?? {})) emitter.setParams({ [name]: value });
  }

  /** Of the particles that can be removed, oldest first. The layers of a config's shapes share one series of ids. */
  function removableIds(): number[] {
    const ids = removable.flatMap((layer) => [...emitter.read(layer).id]);
    return [...new Set(ids)].filter((id) => id >= state.removed).sort((a, b) => a - b);
  }

  /** Removes the oldest: this many, or as many more as leaves `most`. */
  function remove(count: number, most = Infinity): void {
    if (count <= 0 && most === Infinity) return;
    const ids = removableIds();
    const last = ids.slice(0, Math.max(count, ids.length - most, 0)).pop();
    if (last !== undefined) set("removed", last + 1);
  }

  function onClick(event: MouseEvent): void {
    const clip = clipIfOver(view.size, event);
    if (!clip || emitter.isPending || view.scheduler.isFrozen) return;
    if (click!.pauses) {
      isPaused = !isPaused;
      emitter[isPaused ? "pause" : "resume"]();
    }
    const point = { x: 0, y: 0, z: 0 };
    view.matrices.unproject(...clip, point);
    set("click", { ...point, z: state.click.z + 1 });
    set("clicking", 1);
    for (const [layer, count] of Object.entries(click!.births ?? {})) emitter.burst(count, layer);
    set("clicking", 0);
    remove(click!.removes ?? 0, density?.limit ? inView(density.limit) : Infinity);
  }

  /** The effect fills the first box itself. */
  function followArea(): void {
    const { count, layers } = density!;
    const [before, isFirst] = [inView(count), area === 0];
    area = viewport.width * viewport.height;
    if (isFirst) return;
    for (const layer of layers) emitter.burst(Math.max(inView(count) - before, 0), layer);
    remove(before - inView(count));
  }

  for (const [name, value] of Object.entries(background))
    view.backdrop.canvas.style.setProperty(`background-${name}`, value);
  if (density) view.scheduler.onFrame(() => area !== viewport.width * viewport.height && followArea(), true);
  // In the capture phase, as the content in front of the canvas takes the click.
  if (click) addEventListener("click", onClick, true);
  return () => removeEventListener("click", onClick, true);
}

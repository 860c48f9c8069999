// The timeline's columns of costs, which are measured again after each change of the effect or the view.
import { useEffect, useState, type ReactNode } from "react";
import { layersOf } from "../document/layers.js";
import { useDocument } from "../document/store.js";
import { useClock } from "../preview/clock.js";
import { currentTake } from "../preview/player.js";
import { FPS } from "../preview/replay.js";
import { attempt, useSession } from "../session.js";
import { useView } from "../viewport/view.js";
import { Meter, type Cost } from "./meter.js";

/** Milliseconds without a change before measuring begins. */
const SETTLING = 300;

const COLUMNS: [name: string, help: string, text: (cost: Cost) => string][] = [
  ["Particles", "The most that are alive at once.", ({ particles }) => particles.toLocaleString("en")],
  [
    "Update",
    "The time to simulate a busy frame, on this machine.",
    ({ update }) => `${update.toFixed(2)} ms`,
  ],
  [
    "Draw",
    "The time to draw its heaviest frame at the viewport's size, on this machine.",
    ({ draw }) => `${draw.toFixed(1)} ms`,
  ],
  [
    "Overdraw",
    "How many times it paints the whole viewport in its heaviest frame, clear pixels included.",
    ({ overdraw: { screens, isLeast } }) => `${isLeast ? "≥" : ""}${screens.toFixed(screens < 10 ? 2 : 0)}×`,
  ],
];

/** By layer, as far as they have been measured. */
export function useCosts(isWanted: boolean, length: number): Cost[] {
  const effect = useDocument(({ now }) => now.good);
  const allowed = useSession((session) => session.allowed);
  const view = useView((each) => isWanted && each);
  const seed = useClock((clock) => clock.seed);
  const isHeld = useClock((clock) => clock.held !== undefined);
  const [bench, setBench] = useState<{ meter: Meter; idle: Promise<void> }>();
  const [costs, setCosts] = useState<Cost[]>([]);

  useEffect(() => {
    if (!isWanted) return;
    let made: typeof bench;
    const starting = attempt("The costs cannot be measured", async () =>
      setBench((made = { meter: await Meter.create(), idle: Promise.resolve() })),
    );
    return () =>
      void starting.then(async () => {
        setBench((now) => (now === made ? undefined : now));
        await made?.idle;
        made?.meter.dispose();
      });
  }, [isWanted]);

  useEffect(() => {
    if (!bench || !view || isHeld) return;
    const stopping = new AbortController();
    const { signal } = stopping;
    const trial = {
      take: { ...currentTake(), effect },
      frames: Math.round(length * FPS),
      view,
      allowed,
      signal,
    };
    const measure = async (): Promise<void> => {
      try {
        for (const index of layersOf(effect).keys()) {
          const cost = await bench.meter.measure(index, trial);
          signal.throwIfAborted();
          setCosts((before) => [...before, cost]);
        }
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    };
    const timer = setTimeout(
      () => (bench.idle = bench.idle.then(() => attempt("The costs cannot be measured", measure))),
      SETTLING,
    );
    return () => {
      clearTimeout(timer);
      stopping.abort();
      setCosts([]);
    };
  }, [bench, effect, allowed, view, seed, length, isHeld]);

  return costs;
}

export function CostHeadings(): ReactNode {
  return (
    <div className="costs">
      {COLUMNS.map(([name, help]) => (
        <small key={name} title={help}>
          {name}
        </small>
      ))}
    </div>
  );
}

export function CostCells({ layer, cost }: { layer: string; cost: Cost | undefined }): ReactNode {
  return (
    <div className="costs">
      {COLUMNS.map(([name, , text]) => (
        <output key={name} aria-label={`${layer} ${name.toLowerCase()}`} aria-live="off">
          {cost ? text(cost) : "…"}
        </output>
      ))}
    </div>
  );
}

import type { Case } from "../../bench/cases.js";
import type { Timing } from "../../bench/measure.js";
import { create, element, showFailure } from "../gallery/dom.js";

const RACES = [
  { scene: "fountain", title: "Fountain", summary: "Gravity and drag." },
  { scene: "fields", title: "Fields", summary: "Adds an attractor, turbulence, a floor and a collector." },
] as const;

const ENGINES = [
  { engine: "kernel", title: "Sparkdrift" },
  { engine: "typed", title: "JS typed arrays" },
  { engine: "objects", title: "JS objects" },
] as const;

/** Gives null once the signal is aborted. */
function time(benchmark: Case, signal: AbortSignal): Promise<Timing | null> {
  const worker = new Worker(new URL("runner.ts", import.meta.url), { type: "module" });
  worker.postMessage(benchmark);
  return new Promise<Timing | null>((resolve, reject) => {
    worker.addEventListener("message", ({ data }) => resolve(data));
    worker.addEventListener("error", ({ message }) =>
      reject(new Error(message || "The worker did not start.")),
    );
    signal.addEventListener("abort", () => resolve(null));
  }).finally(() => worker.terminate());
}

/** The chart of one scene, with the timings so far in the order of `ENGINES`. */
function chart({ title, summary }: (typeof RACES)[number], timings: Timing[]): HTMLElement {
  const longest = Math.max(...timings.map(({ nanosecondsPerStep }) => nanosecondsPerStep));
  const lanes = ENGINES.map((engine, index) => {
    const nanoseconds = timings.at(index)?.nanosecondsPerStep;
    const bar = create("i");
    if (nanoseconds) bar.style.setProperty("--share", `${nanoseconds / longest}`);
    const figure = create("b", {}, nanoseconds ? `${Number((nanoseconds / 1e6).toPrecision(3))} ms` : "–");
    return create("div", { className: "lane" }, engine.title, bar, figure);
  });
  const [kernel, ...others] = timings.map(
    ({ nanosecondsPerStep, particles }) => nanosecondsPerStep / particles,
  );
  const verdict = others.map(
    (cost, index) => `${(cost / kernel).toFixed(1)}× as fast as ${["typed arrays", "objects"][index]}`,
  );
  const words = [
    create("h2", {}, title),
    create("p", {}, summary),
    create("p", { className: "verdict" }, verdict.join(", and ")),
  ];
  return create("section", { className: "race" }, create("div", {}, ...words), create("div", {}, ...lanes));
}

function showCharts(timings: Timing[][]): void {
  element("races").replaceChildren(...RACES.map((race, index) => chart(race, timings[index] ?? [])));
}

async function measureAll(particles: number, signal: AbortSignal): Promise<void> {
  const timings: Timing[][] = RACES.map(() => []);
  showCharts(timings);
  for (const [index, race] of RACES.entries()) {
    for (const { engine, title } of ENGINES) {
      element("notice").textContent = `Measuring ${title} on ${race.scene}…`;
      const timing = await time({ engine, scene: race.scene, particles }, signal);
      if (!timing) return void (element("notice").textContent = "Stopped.");
      timings[index].push(timing);
      showCharts(timings);
    }
  }
  element("notice").textContent = `Done, at ${particles.toLocaleString("en")} particles.`;
}

const form = element<HTMLFormElement>("form");
let running: AbortController | null = null;

showCharts([]);
// Results are of the count that they were measured at.
form.addEventListener("change", () => {
  running?.abort();
  showCharts([]);
  element("notice").textContent = "";
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (running) return running.abort();
  running = new AbortController();
  element("run").textContent = "Stop";
  await measureAll(Number(new FormData(form).get("particles")), running.signal).catch(showFailure);
  running = null;
  element("run").textContent = "Measure";
});

// `npm run bench`: prints the tables of docs/performance.md. Name parts after `--` to run those alone.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import asc from "assemblyscript/asc";
import { build } from "vite";
import type { Case } from "./cases.js";
import { FLOOR_SOURCE } from "./floor.js";
import { timesInChromium, timesInNode } from "./loading.js";
import type { Job, Result } from "./process.js";
import { gzippedSize } from "./size.js";
import { heading, row } from "./table.js";

const SCENES = ["fountain", "fields"] as const;
const COUNTS = [10_000, 100_000, 1_000_000];

/** Fewer for the cases that take long, whose medians span the machine's slow spells anyway. */
function roundsOf({ engine, scene, particles, isOnOneSpot, steadiness }: Job): number {
  if (engine === "objects" || isOnOneSpot || steadiness || (scene === "sorting" && engine === "typed"))
    return 1;
  return particles > 100_000 ? 2 : scene === "flock" || scene === "fluid" ? 3 : 5;
}

// Bundled, so that each case runs in plain Node on the built package, with no loader in the way.
await build({
  configFile: false,
  logLevel: "warn",
  build: {
    ssr: true,
    outDir: "build/bench",
    minify: false,
    rolldownOptions: { input: ["bench/process.ts", "bench/startup.ts"], external: ["sparkdrift"] },
  },
});

/** Runs the cases in turn, several times. Other work on the machine only ever adds time, so each keeps its best round. */
function compare(...cases: Job[]): Result[] {
  const best: Result[] = [];
  for (let round = 0; cases.some((benchmark) => round < roundsOf(benchmark)); round++) {
    cases.forEach((benchmark, index) => {
      if (round >= roundsOf(benchmark)) return;
      const output = execFileSync(process.execPath, ["build/bench/process.js", JSON.stringify(benchmark)]);
      const result = JSON.parse(output.toString()) as Result;
      if (round === 0 || result.nanosecondsPerStep < best[index].nanosecondsPerStep) best[index] = result;
    });
  }
  return best;
}

const each = ({ nanosecondsPerStep, particles }: Result): number => nanosecondsPerStep / particles;
const ns = (result: Result): string => each(result).toFixed(2);
const times = (a: Result, b: Result): string => `${(each(a) / each(b)).toFixed(2)}×`;

function scenes(): void {
  heading(
    "Nanoseconds for each particle and step:",
    "scene",
    "particles",
    "Sparkdrift",
    "typed arrays",
    "objects",
    "against typed arrays",
    "against objects",
  );
  for (const scene of SCENES) {
    for (const particles of COUNTS) {
      const [kernel, typed, objects] = compare(
        ...(["kernel", "typed", "objects"] as const).map((engine) => ({ engine, scene, particles })),
      );
      row(
        scene,
        particles.toLocaleString("en"),
        ns(kernel),
        ns(typed),
        ns(objects),
        times(typed, kernel),
        times(objects, kernel),
      );
    }
  }
}

function emitters(): void {
  heading(
    "At 100,000 particles, against one additive emitter:",
    "scene",
    "1,000 emitters",
    "alpha blending",
    "bytes a particle",
    "garbage a step, bytes",
  );
  for (const scene of SCENES) {
    const base: Case = { engine: "kernel", scene, particles: 100_000 };
    const [one, many, ordered] = compare(
      { ...base, garbage: true },
      { ...base, emitters: 1000 },
      { ...base, blend: "alpha" },
    );
    row(
      scene,
      times(many, one),
      times(ordered, one),
      (Number(one.memoryBytes) / one.particles).toFixed(1),
      Number(one.garbageBytesPerStep).toFixed(1),
    );
  }

  heading("10,000 emitters without particles, as a share of the fountain at 100,000:", "paused", "waiting");
  const fountain: Case = { engine: "kernel", scene: "fountain", particles: 100_000 };
  const [busy, ...idle] = compare(
    fountain,
    { ...fountain, emitters: 10_000, idle: "paused" },
    { ...fountain, emitters: 10_000, idle: "waiting" },
  );
  row(
    ...idle.map(
      ({ nanosecondsPerStep }) => `${((100 * nanosecondsPerStep) / busy.nanosecondsPerStep).toFixed(2)}%`,
    ),
  );
}

function custom(): void {
  heading("Expressions at 100,000 particles:", "scene", "ns a particle", "against");
  const snow: Case = { engine: "kernel", scene: "snow", particles: 100_000 };
  const [swing, swingInJs, formula, builtIn] = compare(
    snow,
    { ...snow, engine: "typed" },
    { ...snow, scene: "attractorExpression" },
    { ...snow, scene: "attractor" },
  );
  row("the snow's swing", ns(swing), `${times(swingInJs, swing)} as fast as typed arrays`);
  row("an attractor", ns(formula), `${times(formula, builtIn)} the cost of the built-in`);

  heading(
    "Neighbours at 10,000 particles:",
    "scene",
    "ns a particle",
    "typed arrays",
    "against typed arrays",
    "time for 100,000",
    "time for all on one spot",
  );
  for (const scene of ["flock", "fluid"] as const) {
    const base: Case = { engine: "kernel", scene, particles: 10_000 };
    const [kernel, typed, large, spot] = compare(
      base,
      { ...base, engine: "typed" },
      { ...base, particles: 100_000 },
      { ...base, isOnOneSpot: true },
    );
    row(
      scene,
      ns(kernel),
      ns(typed),
      times(typed, kernel),
      `${((10 * each(large)) / each(kernel)).toFixed(1)}×`,
      times(spot, kernel),
    );
  }
}

async function steady(): Promise<void> {
  const { binary } = await asc.compileString(FLOOR_SOURCE, {
    enable: ["simd"],
    importMemory: true,
    optimizeLevel: 3,
    runtime: "stub",
  });
  writeFileSync("build/bench/floor.wasm", binary as Uint8Array);
  heading(
    "The fountain beside a SIMD loop that only reads and writes its columns:",
    "particles",
    "ns a particle",
    "the loop",
    "ratio",
  );
  for (const particles of COUNTS.slice(1)) {
    const fountain: Case = { engine: "kernel", scene: "fountain", particles };
    const [kernel, floor] = compare(fountain, { ...fountain, isFloor: true });
    row(particles.toLocaleString("en"), ns(kernel), ns(floor), times(kernel, floor));
  }
  heading(
    "10,000 steps at 100,000 particles:",
    "scene",
    "99th percentile over the median",
    "garbage collections",
  );
  for (const scene of SCENES) {
    const [{ steadiness }] = compare({ engine: "kernel", scene, particles: 100_000, steadiness: true });
    row(scene, `${steadiness?.slowest.toFixed(2)}×`, String(steadiness?.collections));
  }
}

function threads(): void {
  heading("At 1,000,000 particles, in ns a particle:", "scene", "one thread", "two threads", "speed-up");
  for (const scene of SCENES) {
    const base: Case = { engine: "kernel", scene, particles: 1_000_000 };
    const [one, two] = compare(base, { ...base, threads: 2 });
    row(scene, ns(one), ns(two), times(one, two));
  }
}

function sorting(): void {
  heading(
    "Sorting 100,000 particles by depth, in ns a particle:",
    "Sparkdrift",
    "indices and a comparator",
    "ratio",
  );
  const base: Case = { engine: "kernel", scene: "sorting", particles: 100_000 };
  const [kernel, typed] = compare(base, { ...base, engine: "typed" });
  row(ns(kernel), ns(typed), times(typed, kernel));
}

async function loading(): Promise<void> {
  heading(
    "Milliseconds in a fresh process, the median of 15:",
    "runtime",
    "`createWorld`",
    "first `load`",
    "both",
    "first `play` and `update`",
  );
  for (const [runtime, all] of Object.entries({
    Node: timesInNode(15),
    Chromium: await timesInChromium(15),
  })) {
    const runs = all.map(([create, load, play]) => [create, load, create + load, play]);
    const median = (column: number): number => runs.map((run) => run[column]).sort((a, b) => a - b)[7];
    if (runs.length > 0) row(runtime, ...runs[0].map((_, column) => median(column).toFixed(1)));
  }

  heading("Minified and gzipped, WebAssembly included:", "import", "kB");
  const core = 'export { createWorld } from "sparkdrift";';
  const stage = 'export { createStage } from "sparkdrift/regl";';
  const apps = {
    "`createWorld`": core,
    "`createStage`, with regl": stage,
    "that, `bloom` and `campfire`": `${stage} export { bloom } from "sparkdrift/filters"; export { campfire } from "sparkdrift/effects";`,
    "`createWorld` and the three.js view, without three": `${core} export * from "sparkdrift/three";`,
    "`createWorld` and the Pixi view, without Pixi": `${core} export * from "sparkdrift/pixi";`,
    "`importEffect`": 'export { importEffect } from "sparkdrift/import";',
  };
  for (const [name, source] of Object.entries(apps))
    row(name, ((await gzippedSize(source)) / 1000).toFixed(1));
}

const PARTS: Record<string, () => void | Promise<void>> = {
  scenes,
  emitters,
  steady,
  threads,
  sorting,
  custom,
  loading,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". Give any of: ${Object.keys(PARTS).join(", ")}.`);
console.log(`Node ${process.versions.node}, ${cpus()[0].model}`);
for (const name of wanted) await PARTS[name]();

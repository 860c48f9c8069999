// `npm run bench`: prints the tables of docs/performance.md. Name parts after `--` to run those alone.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { build } from "vite";
import type { Case } from "./cases.js";
import type { Result } from "./process.js";

const SCENES = ["fountain", "fields"] as const;
const COUNTS = [10_000, 100_000, 1_000_000];

/** Fewer for the cases that take long, whose medians span the machine's slow spells anyway. */
function roundsOf({ engine, scene, particles, isOnOneSpot }: Case): number {
  if (engine === "objects" || isOnOneSpot) return 1;
  return particles > 100_000 ? 2 : scene === "flock" || scene === "fluid" ? 3 : 5;
}

// Bundled, so that each case runs in plain Node on the built package, with no loader in the way.
await build({
  configFile: false,
  logLevel: "warn",
  build: {
    ssr: "bench/process.ts",
    outDir: "build/bench",
    minify: false,
    rolldownOptions: { external: ["sparkdrift"] },
  },
});

/** Runs the cases in turn, several times. Other work on the machine only ever adds time, so each keeps its best round. */
function compare(...cases: (Case & { garbage?: boolean })[]): Result[] {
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
const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

function heading(title: string, ...cells: string[]): void {
  console.log(`\n${title}\n`);
  row(...cells);
  row(...cells.map(() => "---"));
}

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

const PARTS: Record<string, () => void> = { scenes, emitters, custom };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". Give any of: ${Object.keys(PARTS).join(", ")}.`);
console.log(`Node ${process.versions.node}, ${cpus()[0].model}`);
for (const name of wanted) PARTS[name]();

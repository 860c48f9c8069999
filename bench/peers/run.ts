// `npm run bench:peers`: Sparkdrift beside other engines. README.md has the options and the method.
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { chartOf } from "./chart.js";
import { ENGINES, isPeer } from "./engines/index.js";
import { dependencies } from "./package.json";
import { faultsOf, summarize, tableOf, titleOf, type Comparison, type Summary } from "./report.js";
import { bundle, RUNTIMES, TooSlow, type Runner } from "./runtimes.js";
import { SCENES, type SceneName } from "./scenes.js";

const CHART = "docs/images/peers.svg";
/** Of a peer's budget: Sparkdrift times thousands of steps in this much. */
const OUR_SHARE = 0.5;
/** A case is stopped at this many times a peer's budget, or at the least limit, in milliseconds. */
const OVERRUN = 6;
const LEAST_LIMIT = 30_000;

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: {
    scenes: text,
    engines: text,
    runtimes: text,
    particles: text,
    seconds: text,
    runs: text,
    chart: text,
  },
});

function chosen<Name extends string>(
  option: "scenes" | "engines" | "runtimes",
  table: Record<Name, unknown>,
): Name[] {
  const names = values[option]?.split(",") ?? Object.keys(table);
  const unknown = names.find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined)
    throw new Error(`--${option} got "${unknown}"; expected any of: ${Object.keys(table).join(", ")}.`);
  return names as Name[];
}

function positive(option: "particles" | "seconds", usual: number): number {
  const value = Number(values[option] ?? usual);
  if (!(value > 0 && value < Infinity))
    throw new Error(`--${option} got "${values[option]}"; expected a number above 0.`);
  return value;
}

const scenes = chosen("scenes", SCENES);
const engines = chosen("engines", ENGINES);
const runtimes = chosen("runtimes", RUNTIMES);
const particles = positive("particles", 100_000);
const budget = 1000 * positive("seconds", 5);
const runs = Number(values.runs ?? 1);
if (!Number.isInteger(runs) || runs < 1)
  throw new Error(`--runs got "${values.runs}"; expected a whole number above 0.`);
const isWhole = !(values.scenes ?? values.engines ?? values.particles ?? values.seconds);
const chart = values.chart ?? (isWhole ? CHART : undefined);

async function compare(runner: Runner, scene: SceneName): Promise<Comparison> {
  const comparison: Comparison = { scene, particles, rows: [], missing: [] };
  for (const engine of engines) {
    const milliseconds = isPeer(engine) ? budget : OUR_SHARE * budget;
    try {
      const measurement = await runner.run(
        { engine, scene, particles, milliseconds },
        Math.max(OVERRUN * budget, LEAST_LIMIT),
      );
      comparison.rows.push({ engine, ...measurement });
    } catch (error) {
      if (!(error instanceof TooSlow)) throw error;
      comparison.missing.push({ engine, reason: error.message });
    }
  }
  return comparison;
}

/** Each run goes through all the scenes, so that a slow spell of the machine does not colour all the runs of one. */
async function compareAll(runner: Runner): Promise<Summary[]> {
  const results = scenes.map((): Comparison[] => []);
  for (let run = 1; run <= runs; run++) {
    if (runs > 1) console.log(`\nRun ${run} of ${runs}, in ${runner.title}.`);
    for (const [index, scene] of scenes.entries()) {
      const comparison = await compare(runner, scene);
      results[index].push(comparison);
      if (run === runs)
        console.log(`\n${titleOf(comparison)}, in ${runner.title}:\n\n${tableOf(summarize(results[index]))}`);
      for (const fault of faultsOf(comparison)) {
        console.error(`\nNot the same scene (${scene}): ${fault}`);
        process.exitCode = 1;
      }
    }
  }
  return results.map(summarize);
}

await bundle();
const packages = new Set(engines.map((engine) => ENGINES[engine].package));
const versions = Object.entries(dependencies).filter(([name]) => packages.has(name));
console.log([cpus()[0].model, ...versions.map((entry) => entry.join(" "))].join(", "));

let svg = "";
for (const runtime of runtimes) {
  const runner = await RUNTIMES[runtime]();
  try {
    svg = chartOf(await compareAll(runner), runner.title.split(".")[0]);
  } finally {
    await runner.close();
  }
}

if (chart && process.exitCode) console.error(`\n${chart} was not written, because a check failed.`);
else if (chart) {
  mkdirSync(dirname(chart), { recursive: true });
  writeFileSync(chart, svg);
  console.log(`\nWrote ${chart}.`);
}

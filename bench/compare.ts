// Runs cases in fresh Node processes, on the built package.
import { execFileSync } from "node:child_process";
import { build } from "vite";
import type { Job, Result } from "./process.js";

/** Bundled, so that each case runs in plain Node, with no loader in the way. */
export async function bundleProcesses(): Promise<void> {
  const input = { process: "bench/process.ts", startup: "bench/startup.ts", game: "bench/game/process.ts" };
  await build({
    configFile: false,
    logLevel: "warn",
    build: {
      ssr: true,
      outDir: "build/bench",
      minify: false,
      rolldownOptions: { input, external: [/^sparkdrift/] },
    },
  });
}

/** What one of the bundled programs prints. */
export function outputOf<Output>(program: "process" | "startup" | "game", job: unknown = null): Output {
  const output = execFileSync(process.execPath, [`build/bench/${program}.js`, JSON.stringify(job)]);
  return JSON.parse(output.toString()) as Output;
}

/** Fewer for the cases that take long, whose medians span the machine's slow spells anyway. */
function roundsOf({ engine, scene, particles, isOnOneSpot, steadiness }: Job): number {
  if (engine === "objects" || isOnOneSpot || steadiness || (scene === "sorting" && engine === "typed"))
    return 1;
  return particles > 100_000 ? 2 : scene === "flock" || scene === "fluid" ? 3 : 5;
}

/** Runs the cases in turn, several times. Other work on the machine only ever adds time, so each keeps its best round. */
export function compare(...cases: Job[]): Result[] {
  const best: Result[] = [];
  for (let round = 0; cases.some((benchmark) => round < roundsOf(benchmark)); round++) {
    cases.forEach((benchmark, index) => {
      if (round >= roundsOf(benchmark)) return;
      const result = outputOf<Result>("process", benchmark);
      if (round === 0 || result.nanosecondsPerStep < best[index].nanosecondsPerStep) best[index] = result;
    });
  }
  return best;
}

export const each = ({ nanosecondsPerStep, particles }: Result): number => nanosecondsPerStep / particles;
export const ns = (result: Result): string => each(result).toFixed(2);
export const times = (a: Result, b: Result): string => `${(each(a) / each(b)).toFixed(2)}×`;

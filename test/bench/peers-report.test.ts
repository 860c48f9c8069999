import { expect, test } from "vitest";
import { chartOf } from "../../bench/peers/chart.js";
import { faultsOf, summarize, tableOf } from "../../bench/peers/report.js";

const USUAL = { p99: 1, steps: 10, live: 1000, deathsHeard: 1, bytesPerParticle: 1, garbagePerStep: 0 };

/** Each engine's median, and its worst step. */
function run(times, missing = []) {
  const rows = Object.entries(times).map(([engine, [median, worst]]) => ({
    ...USUAL,
    engine,
    median,
    worst,
  }));
  return { scene: "busy", particles: 1000, rows, missing };
}

test("several runs give the lowest ratio, each against the fastest peer of its own run, and the worst step", () => {
  const summary = summarize([
    run({ upload: [1, 9], babylon: [40, 41], quarks: [80, 81] }),
    run({ upload: [2, 3], babylon: [90, 91], quarks: [50, 51] }),
    run({ upload: [4, 5], babylon: [120, 121] }, [{ engine: "quarks", reason: "not done in 30 s" }]),
  ]);
  expect(summary.rows[0]).toMatchObject({
    median: 2,
    worst: 9,
    steps: 30,
    speeds: [40 / 1, 50 / 2, 120 / 4],
  });
  expect(summary.missing).toEqual([]);
  expect(tableOf(summary)).toContain("| Sparkdrift, with upload | 2 | 9 | 1 | 25× (40, 25, 30) |");
  expect(chartOf([summary], "Node")).toMatch(
    /lowest of 3 runs[^]*1,000 busy emitters[^]*25× the fastest peer/,
  );
});

test("a busy scene whose listener heard nothing is not the same scene", () => {
  const comparison = run({ upload: [1, 1], babylon: [40, 41] });
  expect(faultsOf(comparison)).toEqual([]);
  comparison.rows[1].deathsHeard = 0;
  expect(faultsOf(comparison)).toEqual(["Babylon.js told its listener of no death."]);
});

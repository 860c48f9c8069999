import { median } from "../measure.js";
import { ENGINES, isPeer, type EngineName } from "./engines/index.js";
import type { Measurement } from "./measure.js";
import { SCENES, SPARKS, planOf, type SceneName } from "./scenes.js";

export interface Row extends Measurement {
  engine: EngineName;
}

/** One run of one scene in one runtime. */
export interface Comparison {
  scene: SceneName;
  particles: number;
  rows: Row[];
  /** The engines that gave no figure, and why. */
  missing: { engine: EngineName; reason: string }[];
}

export interface SummaryRow extends Omit<Row, "meanHeight" | "deathsHeard"> {
  /** Against the fastest peer, in each run that had one. */
  speeds: number[];
}

/** All the runs of one scene in one runtime. */
export interface Summary extends Omit<Comparison, "rows"> {
  runs: number;
  rows: SummaryRow[];
}

/** Wide enough for the swing that follows long settling steps. */
const COUNT_TOLERANCE = 0.15;
/** In units; the fountain spans about 30. Cones that spread differently, and Euler steps, account for this much. */
const HEIGHT_TOLERANCE = 0.6;

export const round = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function titleOf({ scene, particles }: Pick<Comparison, "scene" | "particles">): string {
  const { length } = planOf(scene, particles).poses;
  return length > 1 ? `${length.toLocaleString("en")} ${SCENES[scene].toLowerCase()}` : SCENES[scene];
}

/** The ways in which the engines did not play the same scene. */
export function faultsOf({ scene, particles, rows }: Comparison): string[] {
  const expected = rows.find(({ engine }) => !isPeer(engine))?.meanHeight;
  // Three standard deviations of a count of sub-emitters' bursts, where that is more.
  const tolerance = Math.max(COUNT_TOLERANCE, scene === "storm" ? 3 * Math.sqrt(SPARKS / particles) : 0);
  return rows.flatMap(({ engine, live, meanHeight, deathsHeard }) => {
    const { title } = ENGINES[engine];
    if (!(Math.abs(live / particles - 1) <= tolerance))
      return `${title} held ${live} particles; expected about ${particles}.`;
    if (
      expected !== undefined &&
      meanHeight !== undefined &&
      !(Math.abs(meanHeight - expected) <= HEIGHT_TOLERANCE)
    )
      return `${title} has a mean height of ${round(meanHeight)}; expected about ${round(expected)}.`;
    if (scene === "busy" && deathsHeard === 0) return `${title} told its listener of no death.`;
    return [];
  });
}

/** How many times as fast as the fastest peer, for each live particle. */
function speedOf(row: Row, { rows }: Comparison): number | undefined {
  const peers = rows.filter(({ engine }) => isPeer(engine)).map(({ median, live }) => median / live);
  return peers.length > 0 ? Math.min(...peers) / (row.median / row.live) : undefined;
}

/** The worst step is that of all the runs, and the steps are their total. Other figures are their median. */
export function summarize(runs: readonly Comparison[]): Summary {
  const [{ scene, particles, missing }] = runs;
  const engines = [...new Set(runs.flatMap(({ rows }) => rows.map(({ engine }) => engine)))];
  const rows = engines.map((engine): SummaryRow => {
    const own = runs.flatMap((run) =>
      run.rows.filter((row) => row.engine === engine).map((row) => ({ ...row, speed: speedOf(row, run) })),
    );
    const usual = (figure: keyof Omit<SummaryRow, "engine" | "speeds">): number =>
      median(own.map((row) => row[figure]));
    return {
      engine,
      median: usual("median"),
      p99: usual("p99"),
      worst: Math.max(...own.map(({ worst }) => worst)),
      steps: own.reduce((sum, { steps }) => sum + steps, 0),
      live: usual("live"),
      bytesPerParticle: usual("bytesPerParticle"),
      garbagePerStep: usual("garbagePerStep"),
      speeds: own.flatMap(({ speed }) => speed ?? []),
    };
  });
  return {
    scene,
    particles,
    runs: runs.length,
    rows,
    missing: missing.filter(({ engine }) => !engines.includes(engine)),
  };
}

/** The ratio to quote: the lowest of the runs. Empty if there was no peer to compare with. */
export function lowestSpeed({ speeds }: SummaryRow): string {
  return speeds.length > 0 ? `${round(Math.min(...speeds))}×` : "";
}

function bytes(count: number): string {
  return count >= 1e6
    ? `${round(count / 1e6)} MB`
    : count >= 1e3
      ? `${round(count / 1e3)} kB`
      : `${Math.round(count)} B`;
}

const HEADINGS = [
  "engine",
  "median, ms",
  "worst, ms",
  "99th percentile, ms",
  "speed against the fastest peer",
  "bytes a particle",
  "garbage a step",
  "live",
  "steps timed",
];

export function tableOf(summary: Summary): string {
  const lines = summary.rows.map((row) => {
    const each = row.speeds.length > 1 ? ` (${row.speeds.map(round).join(", ")})` : "";
    return [
      ENGINES[row.engine].title,
      round(row.median),
      round(row.worst),
      round(row.p99),
      lowestSpeed(row) + each,
      round(row.bytesPerParticle),
      bytes(row.garbagePerStep),
      row.live.toLocaleString("en"),
      row.steps.toLocaleString("en"),
    ];
  });
  const missing = summary.missing.map(({ engine, reason }) => [
    ENGINES[engine].title,
    reason,
    ...HEADINGS.slice(2).fill(""),
  ]);
  return [HEADINGS, HEADINGS.map(() => "---"), ...lines, ...missing]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

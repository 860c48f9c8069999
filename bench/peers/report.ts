import { ENGINES, isPeer, type EngineName } from "./engines/index.js";
import type { Measurement } from "./measure.js";
import { SCENES, SPARKS, planOf, type SceneName } from "./scenes.js";

export interface Row extends Measurement {
  engine: EngineName;
}

/** One scene in one runtime. */
export interface Comparison {
  scene: SceneName;
  particles: number;
  rows: Row[];
  /** The engines that gave no figure, and why. */
  missing: { engine: EngineName; reason: string }[];
}

/** Wide enough for the swing that follows long settling steps. */
const COUNT_TOLERANCE = 0.15;
/** In units; the fountain spans about 30. Cones that spread differently, and Euler steps, account for this much. */
const HEIGHT_TOLERANCE = 0.6;

export const round = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function titleOf({ scene, particles }: Comparison): string {
  return scene === "emitters"
    ? `${planOf(scene, particles).places.length.toLocaleString("en")} small emitters`
    : SCENES[scene];
}

/** The ways in which the engines did not play the same scene. */
export function faultsOf({ scene, particles, rows }: Comparison): string[] {
  const expected = rows.find(({ engine }) => !isPeer(engine))?.meanHeight;
  // Three standard deviations of a count of sub-emitters' bursts, where that is more.
  const tolerance = Math.max(COUNT_TOLERANCE, scene === "storm" ? 3 * Math.sqrt(SPARKS / particles) : 0);
  return rows.flatMap(({ engine, live, meanHeight }) => {
    const { title } = ENGINES[engine];
    if (!(Math.abs(live / particles - 1) <= tolerance))
      return `${title} held ${live} particles; expected about ${particles}.`;
    if (
      expected !== undefined &&
      meanHeight !== undefined &&
      !(Math.abs(meanHeight - expected) <= HEIGHT_TOLERANCE)
    )
      return `${title} has a mean height of ${round(meanHeight)}; expected about ${round(expected)}.`;
    return [];
  });
}

/** How many times as fast as the fastest peer, for each live particle. */
export function speedOf(row: Row, { rows }: Comparison): number | undefined {
  const peers = rows.filter(({ engine }) => isPeer(engine)).map(({ median, live }) => median / live);
  return peers.length > 0 ? Math.min(...peers) / (row.median / row.live) : undefined;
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
  "99th percentile, ms",
  "speed against the fastest peer",
  "bytes a particle",
  "garbage a step",
  "live",
  "steps timed",
];

export function tableOf(comparison: Comparison): string {
  const lines = comparison.rows.map((row) => {
    const speed = speedOf(row, comparison);
    return [
      ENGINES[row.engine].title,
      round(row.median),
      round(row.p99),
      speed === undefined ? "" : `${round(speed)}×`,
      round(row.bytesPerParticle),
      bytes(row.garbagePerStep),
      row.live.toLocaleString("en"),
      row.steps.toLocaleString("en"),
    ];
  });
  const missing = comparison.missing.map(({ engine, reason }) => [
    ENGINES[engine].title,
    reason,
    ...HEADINGS.slice(2).fill(""),
  ]);
  return [HEADINGS, HEADINGS.map(() => "---"), ...lines, ...missing]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

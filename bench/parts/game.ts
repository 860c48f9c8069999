// The engine as a game uses it.
import { SCENES, type Case } from "../cases.js";
import { compare, ns, outputOf, times } from "../compare.js";
import type { Tasks } from "../game/process.js";
import { FEATURE_NAMES } from "../game/uses.js";
import { median } from "../measure.js";
import { heading, row } from "../table.js";

const ROUNDS = 3;

function inFreshProcess<Name extends keyof Tasks>(
  name: Name,
  ...inputs: Parameters<Tasks[Name]>
): Awaited<ReturnType<Tasks[Name]>> {
  return outputOf("game", [name, ...inputs]);
}

function rounds<Result>(measure: () => Result): Result[] {
  return Array.from({ length: ROUNDS }, measure);
}

/** The milliseconds of a step of the typed-array fountain at 100,000 particles. */
function measureUnit(): number {
  return compare({ engine: "typed", scene: "fountain", particles: 100_000 })[0].nanosecondsPerStep / 1e6;
}

export function arena(): void {
  heading(
    "The arena's frames in milliseconds, from the first after loading, in three fresh processes:",
    "particles",
    "draw calls",
    "median",
    "first",
    "99th percentile",
    "worst",
    "worst over median",
  );
  for (const { frames, particles, drawCalls } of rounds(() => inFreshProcess("timeArena"))) {
    const sorted = frames.toSorted((a, b) => a - b);
    const figures = [
      median(frames),
      frames[0],
      sorted[Math.floor(sorted.length * 0.99)],
      Math.max(...frames),
    ];
    const ratio = `${(figures[3] / figures[0]).toFixed(2)}×`;
    row(particles.toLocaleString("en"), drawCalls, ...figures.map((figure) => figure.toFixed(1)), ratio);
  }
}

export function order(): void {
  heading(
    "The arena's median frame in milliseconds, with `batches` unordered and for its camera:",
    "update",
    "unordered",
    "ordered and culled",
    "added, over the update",
    "batches",
    "draw calls",
  );
  const { update, unordered, ordered, batches, drawCalls } = inFreshProcess("timeOrdering");
  const added = `${((ordered - unordered) / update).toFixed(2)}×`;
  row(update.toFixed(2), unordered.toFixed(2), ordered.toFixed(2), added, batches, drawCalls);

  heading("Torches:", "scene", "draw calls", "particles drawn", "update, ms", "`batches`, ms");
  for (const [name, { drawCalls: calls, drawn, update: step, batches: listing }] of inFreshProcess(
    "timeTorches",
  ))
    row(name, calls, drawn.toLocaleString("en"), step.toFixed(3), listing.toFixed(3));
}

export function busy(): void {
  heading(
    "1,000 busy emitters at 100,000 particles, in ns a particle:",
    "scene",
    "one still emitter",
    "busy",
    "ratio",
    "against typed arrays with one emitter",
  );
  for (const scene of SCENES) {
    const base: Case = { engine: "kernel", scene, particles: 100_000 };
    const [one, many, typed] = compare(
      base,
      { ...base, emitters: 1000, isBusy: true },
      { ...base, engine: "typed" },
    );
    row(scene, ns(one), ns(many), times(many, one), times(typed, many));
  }

  heading("A feature used once and then dropped, over never used:", "scene", ...FEATURE_NAMES);
  for (const scene of SCENES) {
    const base: Case = { engine: "kernel", scene, particles: 100_000 };
    const [never, ...once] = compare(base, ...FEATURE_NAMES.map((usedOnce) => ({ ...base, usedOnce })));
    row(scene, ...once.map((result) => times(result, never)));
  }
}

export function colliders(): void {
  heading(
    "Boxes scattered over the world, at 100,000 particles:",
    "scene",
    "3, ns a particle",
    "100 over 3",
    "1,000 over 3",
  );
  for (const scene of SCENES) {
    const [few, ...more] = compare(
      ...[3, 100, 1000].map((count): Case => ({
        engine: "kernel",
        scene,
        particles: 100_000,
        colliders: count,
      })),
    );
    row(scene, ns(few), ...more.map((result) => times(result, few)));
  }
}

export function level(): void {
  heading(
    "A level of 100,000 triangles, at 100,000 particles, in ns a particle:",
    "what a tenth of them do",
    "one box",
    "the mesh",
    "ratio",
  );
  for (const touch of ["bounce", "lie"] as const) {
    const base: Case = { engine: "kernel", scene: "level", particles: 100_000, touch };
    const [box, mesh] = compare({ ...base, level: "box" }, { ...base, level: "mesh" });
    row(touch, ns(box), ns(mesh), times(mesh, box));
  }
  heading("Milliseconds until that level is ready:", "process", "Sparkdrift", "three-mesh-bvh", "ratio");
  const [ours, theirs] = (["kernel", "three-mesh-bvh"] as const).map((engine) =>
    rounds(() => inFreshProcess("timeHierarchy", engine)),
  );
  ["fresh", "warm"].forEach((name, index) => {
    const [a, b] = [ours, theirs].map((results) => Math.min(...results.map((result) => result[index])));
    row(name, a.toFixed(1), b.toFixed(1), `${(a / b).toFixed(2)}×`);
  });
}

export function calls(): void {
  const unit = measureUnit();
  const units = (milliseconds: number): string => (Math.max(milliseconds, 0) / unit).toFixed(2);
  heading(
    `Calls that are the first of their kind in a world, with what they add to the next frame, in units of ${unit.toFixed(2)} ms:`,
    "call",
    "median effect",
    "slowest effect",
    "first in its process",
  );
  for (const [name, [most, effect, middle]] of Object.entries(inFreshProcess("timeCalls"))) {
    row(
      name,
      units(middle),
      `${units(most)} (${effect})`,
      units(median(rounds(() => inFreshProcess("timeFirstCall", name)))),
    );
  }
  const [most, effect, middle] = inFreshProcess("timeLoads");
  row("`load`", units(middle), `${units(most)} (${effect})`, "");
}

export function removal(): void {
  heading("Ten times the job:", "call", "job", "ms", "ten times the job", "memory after a move and a turn");
  for (const call of ["kill", "unload"] as const) {
    const [small, large] = [1000, 10_000].map((count) =>
      Math.min(...rounds(() => inFreshProcess("timeRemoval", call, count))),
    );
    row(`\`${call}\``, "1,000 emitters", small.toFixed(1), `${(large / small).toFixed(1)}×`, "");
  }
  const [[small], [large, before, after]] = [648, 2048].map((side) => inFreshProcess("timeImage", side));
  row(
    "`load`",
    "an image of 648² pixels",
    small.toFixed(1),
    `${(large / small).toFixed(1)}×`,
    `${(after / before).toFixed(2)}×`,
  );
}

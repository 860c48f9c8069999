// The cost of each particle, against hand-written JavaScript and against the kernel's own simpler cases.
import { writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { SCENES, type Case } from "../cases.js";
import { compare, each, ns, times } from "../compare.js";
import { FLOOR_SOURCE } from "../floor.js";
import { heading, row } from "../table.js";

const COUNTS = [10_000, 100_000, 1_000_000];

export function scenes(): void {
  heading(
    "Nanoseconds for each particle and step:",
    "scene",
    "particles",
    "Sparkdrift",
    "typed arrays",
    "objects",
    "against typed arrays",
    "against objects",
    "over 100,000",
  );
  for (const scene of SCENES) {
    const results = COUNTS.map((particles) =>
      compare(...(["kernel", "typed", "objects"] as const).map((engine) => ({ engine, scene, particles }))),
    );
    for (const [index, particles] of COUNTS.entries()) {
      const [kernel, typed, objects] = results[index];
      row(
        scene,
        particles.toLocaleString("en"),
        ns(kernel),
        ns(typed),
        ns(objects),
        times(typed, kernel),
        times(objects, kernel),
        times(kernel, results[1][0]),
      );
    }
  }
}

export function emitters(): void {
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

export function custom(): void {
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

export async function steady(): Promise<void> {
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

export function threads(): void {
  heading("At 1,000,000 particles, in ns a particle:", "scene", "one thread", "two threads", "speed-up");
  const cases: [string, Partial<Case>][] = [
    ["fountain", { scene: "fountain" }],
    ["fields", {}],
    ["fields, with a sub-emitter and a listener", { hasEvents: true }],
  ];
  for (const [name, changes] of cases) {
    const base: Case = { engine: "kernel", scene: "fields", particles: 1_000_000, ...changes };
    const [one, two] = compare(base, { ...base, threads: 2 });
    row(name, ns(one), ns(two), times(one, two));
  }
}

export function sorting(): void {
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

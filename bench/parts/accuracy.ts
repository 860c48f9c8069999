// How far each force takes particles from their true paths, at three frame rates.
import { createWorld, type Behavior, type Particles } from "sparkdrift";
import { solve, type Law } from "../baseline/runge-kutta.js";
import { median } from "../measure.js";
import { heading, row } from "../table.js";

const SECONDS = 2;
const RATES = [30, 60, 144];
/** Stands for the truth where there is no law to solve. */
const FINE_RATE = 1920;

const length = (vector: number[]): number => Math.hypot(...vector);
const scaled = (vector: number[], factor: number): number[] => vector.map((part) => part * factor);
const inverseSquare =
  (strength: number): Law =>
  (p) =>
    scaled(p, -strength / (length(p) ** 2 + 0.01) ** 1.5);

const GRAVITY = { type: "gravity" } as const;
const FORCES: [name: string, behaviors: Behavior[], law?: Law][] = [
  ["`gravity`", [GRAVITY], () => [0, -9.8, 0]],
  ["`drag`, with gravity", [GRAVITY, { type: "drag" }], (_, v) => [-v[0], -9.8 - v[1], -v[2]]],
  ["`wind`", [{ type: "wind" }], (_, v) => [1 - v[0], -v[1], -v[2]]],
  ["`attractor`", [{ type: "attractor" }], inverseSquare(1)],
  ["`attractor` of strength 20", [{ type: "attractor", strength: 20 }], inverseSquare(20)],
  ["`repeller`", [{ type: "repeller" }], inverseSquare(-1)],
  ["`vortex`", [{ type: "vortex" }], ([x, , z]) => scaled([z, 0, -x], 1 / Math.hypot(x, z))],
  [
    "`buoyancy`, with gravity",
    [GRAVITY, { type: "buoyancy" }],
    ([, y], v) => {
      const submerged = Math.min(Math.max(-y / 0.5, 0), 1);
      return v.map((part, axis) => submerged * ((axis === 1 ? 20 : 0) - 3 * part) - (axis === 1 ? 9.8 : 0));
    },
  ],
  [
    "`vectorField`",
    [
      {
        type: "vectorField",
        resolution: { x: 2 },
        vectors: [20, -20, 0, -20, 20, 0],
        size: { x: 40, y: 1, z: 1 },
      },
    ],
    ([x]) => [-x, x, 0],
  ],
  ['A spring, `"-10 * x"`', [{ type: "gravity", x: "-10 * x" }], ([x]) => [-10 * x, 0, 0]],
  [
    "`drag` of 5 in a `region`",
    [{ type: "drag", rate: 5, region: { type: "sphere" } }],
    (p, v) => scaled(v, length(p) < 1 ? -5 : 0),
  ],
  ["`speedLimit` of 2, with gravity", [GRAVITY, { type: "speedLimit", max: 2 }]],
  ["`turbulence`", [{ type: "turbulence" }]],
  ["`flock`", [{ type: "flock" }]],
  ["`fluid`", [{ type: "fluid", radius: 0.8 }]],
];

const vectorsOf = (...columns: Float32Array[]): number[][] =>
  Array.from(columns[0], (_, index) => columns.map((column) => column[index]));

/** 200 particles in a ball of radius 2, thrown at up to 2 units a second: at the start, and at the end. */
async function simulate(behaviors: Behavior[], rate: number): Promise<[Particles, Particles]> {
  const world = await createWorld({ seed: 1 });
  const emitter = world.play({
    shape: { type: "sphere", radius: 2 },
    spread: 180,
    speed: [0, 2],
    life: 9,
    behaviors,
  });
  emitter.burst(200);
  const start = emitter.read();
  for (let frame = 0; frame < SECONDS * rate; frame++) world.update(1 / rate);
  const end = emitter.read();
  world.dispose();
  return [start, end];
}

export async function accuracy(): Promise<void> {
  heading(
    `Thousandths of a unit from the true position after ${SECONDS} s, for the median particle and the worst:`,
    "force",
    ...RATES.map((rate) => `${rate} Hz`),
    "truth",
  );
  for (const [name, behaviors, law] of FORCES) {
    const [start, fine] = await simulate(behaviors, FINE_RATE);
    const velocities = vectorsOf(start.vx, start.vy, start.vz);
    const truth = law
      ? vectorsOf(start.x, start.y, start.z).map((position, at) =>
          solve(position, velocities[at], law, SECONDS, 20_000),
        )
      : vectorsOf(fine.x, fine.y, fine.z);
    const cells: string[] = [];
    for (const rate of RATES) {
      const [, { x, y, z }] = await simulate(behaviors, rate);
      const errors = vectorsOf(x, y, z).map(
        (found, at) => 1000 * length(found.map((part, axis) => part - truth[at][axis])),
      );
      const [middle, worst] = [median(errors), Math.max(...errors)].map((error) =>
        Number(error.toPrecision(2)),
      );
      cells.push(`${middle} (${worst})`);
    }
    row(name, ...cells, law ? "law" : "fine steps");
  }
}

// Compares an imported effect with its original, over several seeded runs of each.
import { createWorld } from "sparkdrift";

const QUANTITIES = ["x", "y", "size", "r", "g", "b", "a", "cos", "sin"];
/** Standard errors that count as sampling noise. Thousands of figures are compared. */
const NOISE = 3.5;

export function imported(world, effect, seed, degrees) {
  const emitter = world.play(effect, { seed, rotation: { z: degrees } });
  const frames = effect.sprite?.frames;
  const widest = frames && Math.max(...frames.map(({ width }) => width));
  return {
    step: (dt) => world.update(dt),
    end: () => emitter.kill(),
    read() {
      const { count, x, y, size, rotation, frame, r, g, b, a } = emitter.read();
      return Array.from({ length: count }, (_, at) => ({
        x: x[at],
        y: y[at],
        size: frames ? (size[at] * frames[frame[at]].width) / widest : size[at],
        rotation: rotation[at],
        r: r[at],
        g: g[at],
        b: b[at],
        a: a[at],
      }));
    },
  };
}

/** The particles at each moment. */
export function watch(system, moments, dt) {
  let now = 0;
  const seen = moments.map((moment) => {
    for (; now + dt < moment; now += dt) system.step(dt);
    system.step(moment - now);
    now = moment;
    return system.read();
  });
  system.end?.();
  return seen;
}

function valueOf(p, name) {
  return name === "cos" || name === "sin" ? Math[name]((p.rotation * Math.PI) / 180) : p[name];
}

/** A statistic of all runs together, and its standard error by the jackknife, as a run's particles are not independent. */
function estimate(runs, statistic) {
  const total = runs.reduce((a, b) => a.map((sum, at) => sum + b[at]));
  const without = runs.map((run) => statistic(total.map((sum, at) => sum - run[at])));
  const centre = without.reduce((a, b) => a + b) / runs.length;
  const squares = without.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  return { value: statistic(total), error: Math.sqrt((squares * (runs.length - 1)) / runs.length) };
}

function sums(particles, name) {
  let [sum, squares] = [0, 0];
  for (const p of particles) {
    const value = valueOf(p, name);
    sum += value;
    squares += value * value;
  }
  return [1, particles.length, sum, squares];
}

const count = ([runs, n]) => n / runs;
const mean = ([, n, sum]) => sum / n;
const spread = ([, n, sum, squares]) => Math.sqrt(Math.max(squares / n - (sum / n) ** 2, 0));

/**
 * Where the two differ: in count by more than 5% or one particle, or in a mean or a spread by more than 5% of the
 * spread or 1% of the range, beyond sampling noise. The original takes steps of `dt`.
 */
export async function differences(effect, original, { life, dt, degrees = 0 }) {
  // No multiple of a round interval, so that no birth falls on a moment.
  const moments = [0.2137, 0.5519, 0.9283, 1.4431, 2.1767].map((share) => share * life);
  const runs = Math.min(Math.max(Math.round(4000 / effect.capacity), 8), 40);
  const world = await createWorld();
  const seeds = Array.from({ length: runs }, (_, seed) => seed);
  const theirs = seeds.map((seed) => watch(original(seed), moments, dt));
  const ours = seeds.map((seed) => watch(imported(world, effect, seed, degrees), moments, 1 / 60));
  world.dispose();

  const all = theirs.flat(2);
  if (all.length === 0) return ["the original has no particles"];
  const found = [];
  for (const name of QUANTITIES) {
    const values = all.map((p) => valueOf(p, name));
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    const range = ["x", "y", "size"].includes(name) ? high - low : 1;
    moments.forEach((moment, at) => {
      const [wanted, got] = [theirs, ours].map((side) => side.map((run) => sums(run[at], name)));
      const compare = (label, statistic, tolerance) => {
        const [a, b] = [estimate(wanted, statistic), estimate(got, statistic)];
        const allowed = tolerance + NOISE * Math.hypot(a.error, b.error);
        if (!(Math.abs(a.value - b.value) <= allowed))
          found.push(
            `${label} at ${moment.toFixed(2)} s: ${b.value.toFixed(3)}, not ${a.value.toFixed(3)} ± ${allowed.toFixed(3)}`,
          );
      };
      if (name === "x") compare("count", count, Math.max(0.05 * estimate(wanted, count).value, 1));
      if ([wanted, got].some((side) => side.filter(([, n]) => n > 0).length < 4)) return;
      // The last term is f32's rounding, for quantities that do not vary at all.
      const tolerance = Math.max(0.05 * estimate(wanted, spread).value, 0.01 * range, 1e-5 * Math.abs(high));
      compare(`mean ${name}`, mean, tolerance);
      compare(`spread of ${name}`, spread, tolerance);
    });
  }
  return found;
}

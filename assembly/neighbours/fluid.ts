// Double density relaxation (Clavet, Beaudoin and Poulin, "Particle-based Viscoelastic Fluid Simulation", 2005),
// applied as an acceleration in short steps. With q = 1 - distance / radius, a particle's density is Σ q² and its
// near density Σ q³. Pressure drives the first toward its rest value; near pressure only repels, which keeps
// particles from clumping.
import { FLUID_STEP } from "../layout";
import { add, below, both, div, most, mul, root, sub } from "../ops/arithmetic";
import { larger, smaller, splat, squared3, write } from "../simd";
import { along, lengthOf, times, wOf, xOf, yOf } from "../vector";
import { before, findRuns, relative, runs, runsEnd, sorted, storePull, sums, velocityAt } from "./grid";

const REST_DENSITY: f32 = 3;
/** Pressure for each unit of density at a stiffness of 1, in radii / s²: about the most that FLUID_STEP allows. */
const PRESSURE: f32 = 1200;
/** The deepest suction, in units of density. It holds drops together. */
const TENSION: f32 = 1;
/** With less viscosity, the liquid boils for ever. */
const THINNEST: f32 = 0.04;
/** Radii a second that pressure can add to a particle's outward speed in a step. */
const HARDEST_KICK: f32 = 6;

/** Leaves each particle's pressure and near pressure in the spare columns. */
function measure(stiffness: f32): void {
  const xs = sorted.x,
    ys = sorted.y,
    zs = sorted.z;
  const zero = splat(0),
    one = splat(1);
  for (let particle: usize = 0; particle < sorted.bytes; particle += 4) {
    findRuns(particle);
    const x = v128.load32_splat(xs + particle),
      y = v128.load32_splat(ys + particle),
      z = v128.load32_splat(zs + particle);
    let density = zero,
      near = zero;
    for (let run = runs; run < runsEnd; run += 8) {
      const end = load<usize>(run, 4);
      for (let at = load<usize>(run); at < end; at += 16) {
        const distance2 = squared3(relative(xs, at, x), relative(ys, at, y), relative(zs, at, z));
        const q = both(before(at, end), most(zero, sub(one, root(distance2))));
        density = add(density, mul(q, q));
        near = add(near, mul(mul(q, q), q));
      }
    }
    // The particle has met itself, with q = 1.
    const total = sub(sums(density, near, zero, zero), one);
    const excess = xOf(total) - REST_DENSITY;
    // Only squeezing grows stiffer: more suction would make a solid of it.
    store<f32>(sorted.spare + particle, larger(excess, 0) * stiffness + smaller(larger(excess, -TENSION), 0));
    store<f32>(sorted.otherSpare + particle, yOf(total));
  }
  write(sorted.spare + sorted.bytes, zero);
  write(sorted.otherSpare + sorted.bytes, zero);
}

export function fluid(radius: f32, dt: f32, stiffness: f32, viscosity: f32): void {
  const steps = <f32>FLUID_STEP / dt;
  measure(smaller(stiffness, steps * steps));
  const xs = sorted.x,
    ys = sorted.y,
    zs = sorted.z;
  const vxs = sorted.vx,
    vys = sorted.vy,
    vzs = sorted.vz;
  const pressures = sorted.spare,
    nearPressures = sorted.otherSpare;
  const zero = splat(0),
    one = splat(1);
  for (let particle: usize = 0; particle < sorted.bytes; particle += 4) {
    findRuns(particle);
    const x = v128.load32_splat(xs + particle),
      y = v128.load32_splat(ys + particle),
      z = v128.load32_splat(zs + particle);
    const pressure = v128.load32_splat(pressures + particle),
      nearPressure = v128.load32_splat(nearPressures + particle);
    let pushX = zero,
      pushY = zero,
      pushZ = zero;
    let flowX = zero,
      flowY = zero,
      flowZ = zero,
      weight = zero;
    for (let run = runs; run < runsEnd; run += 8) {
      const end = load<usize>(run, 4);
      for (let at = load<usize>(run); at < end; at += 16) {
        const dx = relative(xs, at, x),
          dy = relative(ys, at, y),
          dz = relative(zs, at, z);
        const distance = root(squared3(dx, dy, dz));
        const q = both(before(at, end), most(zero, sub(one, distance)));
        const near = mul(add(nearPressure, v128.load(nearPressures + at)), q);
        const push = both(
          below(zero, distance),
          div(mul(add(add(pressure, v128.load(pressures + at)), near), q), distance),
        );
        pushX = add(pushX, mul(dx, push));
        pushY = add(pushY, mul(dy, push));
        pushZ = add(pushZ, mul(dz, push));
        flowX = add(flowX, mul(v128.load(vxs + at), q));
        flowY = add(flowY, mul(v128.load(vys + at), q));
        flowZ = add(flowZ, mul(v128.load(vzs + at), q));
        weight = add(weight, q);
      }
    }
    const push = times(sums(pushX, pushY, pushZ, zero), PRESSURE * -0.5);
    const limited = times(push, smaller(1, HARDEST_KICK / (lengthOf(push) * dt)));
    // Viscosity draws the velocity toward those of the neighbours, and never past them.
    const flow = sums(flowX, flowY, flowZ, weight);
    const velocity = velocityAt(particle);
    const rate = smaller(larger(viscosity, THINNEST) * 20, 1 / (wOf(flow) * dt));
    storePull(particle, times(along(limited, along(flow, velocity, -wOf(flow)), rate), radius));
  }
}

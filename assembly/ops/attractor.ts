import { Either, Immediate, Lanes, Output, Setting } from "../vm/operands";
import { splat, squared3, write } from "../simd";
import { add, below, both, choose, div, either, equal, least, magnitude, mul, root, sub } from "./arithmetic";

// In the order of the format's `falloff`.
const INVERSE_SQUARE = 0;
const LINEAR = 1;

/** Keeps the pull finite, and so 0, at the very centre. */
const CORE: f32 = 1e-16;
/** A step is too coarse for one sample if it covers a tenth of a radian of an orbit, or a fifth of the distance. */
const PER_RADIAN: f32 = 10;
const PER_DISTANCE: f32 = 5;
/** Of the pull that conserves energy, relative to it. */
const TOLERANCE: f32 = 2e-5;
const MOST_ITERATIONS = 40;

/** The potential's rise between two distances, over the rise of their squares, which are given. */
function slopeBetween(from: v128, to: v128, softening2: v128, radius: v128, falloff: i32): v128 {
  const radius2 = mul(radius, radius);
  const inner = least(from, radius2);
  const outer = least(to, radius2);
  const within = choose(
    equal(from, to),
    both(splat(1), below(from, radius2)),
    div(sub(outer, inner), sub(to, from)),
  );
  const a = root(add(inner, softening2));
  const b = root(add(outer, softening2));
  if (falloff == INVERSE_SQUARE) return div(within, mul(mul(a, b), add(a, b)));
  const slope = div(within, add(a, b));
  return falloff == LINEAR ? sub(slope, div(within, add(radius, radius))) : slope;
}

/**
 * The pull under which a step conserves both energy and angular momentum (LaBudde and Greenspan, 1974). `d` points
 * from the sample to the centre, and `u` is half the step's travel. With w = pull · dt² / 4, the step goes from
 * -(d + u) to u + (2w - 1) · d, and w solves w = (1 - w) · slope · strength · dt² / 2, by the Illinois method.
 */
function conservingPull(
  dx: v128,
  dy: v128,
  dz: v128,
  ux: v128,
  uy: v128,
  uz: v128,
  strength: v128,
  softening2: v128,
  radius: v128,
  dt: v128,
  falloff: i32,
  unsolved: v128,
): v128 {
  const zero = splat(0);
  const one = splat(1);
  const quarter = mul(mul(dt, dt), splat(0.25));
  const gain = mul(add(strength, strength), quarter);
  const from = squared3(add(dx, ux), add(dy, uy), add(dz, uz));
  let w = zero;
  let error = zero;
  let other = zero;
  let otherError = zero;
  for (let iteration = 0; iteration < MOST_ITERATIONS && v128.any_true(unsolved); iteration++) {
    // Until two guesses hold the root between them, each goes further out.
    const isBracketed = v128.xor(below(error, zero), below(otherError, zero));
    const secant = sub(w, div(mul(error, sub(w, other)), sub(error, otherError)));
    const outward = iteration == 1 ? div(mul(error, splat(1.25)), add(one, magnitude(error))) : add(w, w);
    const guess = iteration < 2 ? least(outward, one) : choose(isBracketed, secant, least(outward, one));
    const share = sub(add(guess, guess), one);
    const to = squared3(add(ux, mul(dx, share)), add(uy, mul(dy, share)), add(uz, mul(dz, share)));
    const slope = inline.always(slopeBetween(from, to, softening2, radius, falloff));
    const found = sub(mul(mul(sub(one, guess), slope), gain), guess);
    const isSameSide = v128.xor(below(error, zero), f32x4.ge(found, zero));
    const keepsOther = iteration < 2 ? zero : both(isBracketed, isSameSide);
    other = choose(keepsOther, other, w);
    otherError = choose(keepsOther, mul(otherError, splat(0.5)), error);
    w = choose(unsolved, guess, w);
    error = found;
    unsolved = both(unsolved, below(mul(magnitude(guess), splat(TOLERANCE)), magnitude(found)));
  }
  return div(w, quarter);
}

/**
 * Pulls toward the centre: by default a = strength · d / (|d|² + softening²)^1.5. Near the centre and across the
 * radius, one sample would add energy, so those few particles get `conservingPull`.
 * A force whose op takes `onto` adds to it, which saves the program a pass for each axis.
 */
export function attractor(
  ax: Output,
  ay: Output,
  az: Output,
  ontoX: Either,
  ontoY: Either,
  ontoZ: Either,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  vx: Lanes,
  vy: Lanes,
  vz: Lanes,
  centerX: Setting,
  centerY: Setting,
  centerZ: Setting,
  strength: Setting,
  sense: Setting,
  softening: Setting,
  radius: Setting,
  dt: Setting,
  falloff: Immediate,
): void {
  const dx = sub(centerX, x);
  const dy = sub(centerY, y);
  const dz = sub(centerZ, z);
  const signed = mul(strength, sense);
  const radius2 = mul(radius, radius);
  const dt2 = mul(dt, dt);
  const softening2 = add(falloff == INVERSE_SQUARE ? mul(softening, softening) : splat(0), splat(CORE));
  const distance2 = squared3(dx, dy, dz);
  const softened = add(distance2, softening2);
  const divisor = falloff == INVERSE_SQUARE ? mul(softened, root(softened)) : root(softened);
  let pull = div(signed, divisor);
  if (falloff == LINEAR) pull = sub(pull, div(signed, radius));
  const speed2 = squared3(vx, vy, vz);
  let isCoarse = either(
    below(divisor, mul(magnitude(strength), mul(dt2, splat(PER_RADIAN * PER_RADIAN)))),
    below(softened, mul(speed2, mul(dt2, splat(PER_DISTANCE * PER_DISTANCE)))),
  );
  if (v128.any_true(below(radius, splat(Infinity)))) {
    pull = both(pull, f32x4.le(distance2, radius2));
    const gap = sub(distance2, radius2);
    const mayCross = below(mul(gap, gap), mul(speed2, mul(add(radius2, radius2), dt2)));
    isCoarse = falloff == LINEAR ? isCoarse : either(isCoarse, mayCross);
  }
  if (v128.any_true(isCoarse)) {
    const half = mul(dt, splat(0.5));
    const ux = mul(vx, half);
    const uy = mul(vy, half);
    const uz = mul(vz, half);
    const exact = conservingPull(dx, dy, dz, ux, uy, uz, signed, softening2, radius, dt, falloff, isCoarse);
    pull = choose(isCoarse, exact, pull);
  }
  write(ax, add(ontoX, mul(dx, pull)));
  write(ay, add(ontoY, mul(dy, pull)));
  write(az, add(ontoZ, mul(dz, pull)));
}

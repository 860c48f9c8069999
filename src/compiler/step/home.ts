// The behaviour `home`: a damped spring to the birthplace, which comes to exact rest.
import type { BehaviorOf } from "../../format/generated/checked.js";
import { add, below, choose, div, mul, ratio, root, where } from "../ir/arithmetic.js";
import type { Term } from "../ir/graph.js";
import { along, inDimensions, minus, perAxis, times, type Vec } from "../ir/vectors.js";
import { HOME, POSITION, vectorOf, VELOCITY, type State } from "../state.js";
import type { BoundBehavior } from "./behaviors.js";
import type { Pull, Sample } from "./force-op.js";
import { sumOfSizes } from "./obstacles.js";

type Home = BoundBehavior<BehaviorOf<"home">>;

/** A particle rests once all that is left of its way is this share of its size. */
const REST_SIZES = 0.005;
/** Or this share of its coordinates, below which a step's travel would be lost to rounding. */
const REST_DIGITS = 2e-5;

function angularFrequency({ scope, settings }: Home): Term {
  return mul(scope.value("frequency", settings.frequency), 2 * Math.PI);
}

/** (ω · dt / 2)², as `stiffnessOf` gives it. */
function stiffnessFor(squaredFrequency: Term, dt: Term): Term {
  return mul(squaredFrequency, mul(mul(dt, dt), 0.25));
}

export function homePull(bound: Home, { position, dt }: Sample): Pull & { stiffness: Vec } {
  const { scope, settings, dimensions, get } = bound;
  const omega = angularFrequency(bound);
  const squared = mul(omega, omega);
  const way = minus(
    perAxis((axis) => get(HOME[axis])),
    position,
  );
  return {
    acceleration: times(inDimensions(way, dimensions), squared),
    drag: mul(mul(omega, 2), scope.value("damping", settings.damping)),
    stiffness: perAxis(() => stiffnessFor(squared, dt)),
  };
}

/**
 * The positions and velocities after a step, with those particles stopped that have all but reached the balance of
 * their forces. Where that is their home, they are put on it.
 */
export function settled(
  homes: readonly Home[],
  before: State,
  after: State,
  net: Vec,
  { position, dt }: Sample,
): State {
  const [{ dimensions }] = homes;
  const squared = homes
    .map(angularFrequency)
    .map((omega) => mul(omega, omega))
    .reduce(add);
  const spring = div(squared, add(stiffnessFor(squared, dt), 1));
  const home = vectorOf(before, HOME);
  const slack = add(
    mul(mul(before.size, before.birthScale), REST_SIZES),
    mul(sumOfSizes(position), REST_DIGITS),
  );
  const unrest = add(sumOfSizes(net), mul(sumOfSizes(vectorOf(before, VELOCITY)), root(spring)));
  const isResting = where(below(0, dt), below(unrest, mul(slack, spring)));
  const balance = inDimensions(along(minus(position, home), net, ratio(1, spring)), dimensions);
  const isHome = below(sumOfSizes(balance), mul(slack, 0.5));
  const state: Record<string, Term> = {};
  for (let axis = 0; axis < dimensions; axis++) {
    const [x, v] = [POSITION[axis], VELOCITY[axis]];
    state[x] = choose(isResting, choose(isHome, home[axis], before[x]), after[x]);
    state[v] = choose(isResting, 0, after[v]);
  }
  return state;
}

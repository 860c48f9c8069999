// Where a step takes a particle.
import { FLUSH, Motion, STICKS } from "../kernel/generated/abi.js";
import { add, below, choose, equal, mul, ratio, sub, where } from "./arithmetic.js";
import type { Acting } from "./behaviors.js";
import { asOperands, cleared, commonRide, obstaclesAmong, supported } from "./colliders.js";
import { limited, totalPull } from "./forces.js";
import { ACCELERATION, asState, POSITION, vectorOf, VELOCITY, type State } from "./state.js";
import { apply, integer, listOf, varies, type Inputs, type Term } from "./terms.js";
import { along, minus, plus, times, ZERO, type Vec } from "./vectors.js";

export interface Moved {
  /** The attributes that motion changes. */
  state: State;
  /** One of the kernel's responses, as a number. */
  fate: Term;
  /** Seconds until that fate, where there is one. */
  spent: Term;
  /** 0 for a particle that has met its end. */
  lastAge: Term;
  /** Where nothing is in the way and all particles feel the same: the same motion, as operands of `coast`. */
  coasting?: ReturnType<Integrator["coasting"]>;
}

/** The closed form of dv/dt = a - drag · v over a step; see `assembly/ops/integrate.ts`. */
class Integrator {
  readonly f1: Term;
  readonly f2: Term;
  readonly keep: Term;

  constructor(dt: Term, drag: Term) {
    const { f1, f2 } =
      drag === 0 ? { f1: dt, f2: mul(mul(dt, dt), 0.5) } : apply("dragFactors", { dt, drag });
    this.f1 = f1;
    this.f2 = f2;
    this.keep = sub(1, mul(drag, f1));
  }

  finalVelocity(velocity: Vec, acceleration: Vec): Vec {
    return along(times(velocity, this.keep), acceleration, this.f1);
  }

  /** What an acceleration that all particles share adds to their place and their velocity. */
  #gains(a: Term): Record<"push" | "kick", Term> {
    return { push: mul(a, this.f2), kick: add(mul(a, this.f1), FLUSH) };
  }

  coasting(
    [x, y, z]: Vec,
    [vx, vy, vz]: Vec,
    acceleration: Vec,
  ): Omit<Inputs<"coast">, "age" | "life" | "dt" | "slack"> {
    const [a, b, c] = acceleration.map((part) => this.#gains(part));
    const gains = {
      pushX: a.push,
      pushY: b.push,
      pushZ: c.push,
      kickX: a.kick,
      kickY: b.kick,
      kickZ: c.kick,
    };
    return { x, y, z, vx, vy, vz, keep: this.keep, f1: this.f1, flush: FLUSH, ...gains };
  }

  step(position: Vec, velocity: Vec, acceleration: Vec): [position: Vec, velocity: Vec] {
    const [f1, f2] = [this.f1, this.f2];
    const [x, y, z] = acceleration.map((a, axis) => {
      const shared = { x: position[axis], v: velocity[axis], keep: this.keep, f1, flush: FLUSH };
      return varies(a)
        ? apply("integrate", { ...shared, a, f2 })
        : apply("drift", { ...shared, ...this.#gains(a) });
    });
    return [
      [x.result, y.result, z.result],
      [x.nextV, y.nextV, z.nextV],
    ];
  }
}

export interface Leg {
  dt: Term;
  /** Seconds from its end to that of the world's step. */
  later: Term;
  /** The age at which the particle's life or energy runs out. */
  lastAge: Term;
  /** Whether a listener or a sub-emitter may want to know of hits. */
  isHeard: boolean;
  /** The behaviours, with their expressions reading a state this long into the leg. */
  actingAt(state: State, elapsed: Term): Acting[];
  /** The operands that tell the kernel of a particle, for the events of its hits. */
  subjectOf(state: State): Term[];
}

export function move(state: State, { dt, later, lastAge, isHeard, actingAt, subjectOf }: Leg): Moved {
  const limits = actingAt(state, 0);
  const place = vectorOf(state, POSITION);
  const ownVelocity = limited(limits, vectorOf(state, VELOCITY), place, dt);
  const half = mul(dt, 0.5);
  const halfWay = along(place, ownVelocity, half);
  const behaviors = actingAt({ ...state, ...asState(POSITION, halfWay), age: add(state.age, half) }, half);
  const { acceleration, drag } = totalPull(behaviors, vectorOf(state, ACCELERATION), {
    middle: halfWay,
    dt,
    later,
  });
  const integrator = new Integrator(dt, drag);

  // From here on the step rides along with the obstacles, so that they stand still where they will end up.
  const ride = commonRide(behaviors);
  const position = along(place, ride, add(dt, later));
  const middle = along(halfWay, ride, add(half, later));
  const velocity = minus(ownVelocity, ride);
  const pull = minus(acceleration, times(ride, drag));
  const obstacles = obstaclesAmong(behaviors);
  const held = supported(obstacles, position, velocity, pull, integrator);

  // A speed limit acts as the acceleration that meets it at the end of the step, so the path obeys it too.
  const unlimited = plus(integrator.finalVelocity(velocity, held), ride);
  const allowed = limited(limits, unlimited, place, dt);
  const brake = allowed === unlimited ? ZERO : times(minus(allowed, unlimited), ratio(1, integrator.f1));
  const { age, energy, minEnergy, hitKey } = state;
  const net = plus(held, brake);
  const [freePosition, freeVelocity] = integrator.step(position, velocity, net);
  if (obstacles.length === 0) {
    return {
      state: { ...asState(POSITION, freePosition), ...asState(VELOCITY, freeVelocity), energy, hitKey },
      fate: 0,
      spent: 0,
      lastAge,
      coasting: [...net, dt, drag].some(varies) ? undefined : integrator.coasting(position, velocity, net),
    };
  }

  const [[ax, ay, az], [rideX, rideY, rideZ]] = [plus(pull, brake), ride];
  const motion = { ax, ay, az, rideX, rideY, rideZ, drag, dt, age, life: lastAge, energy, minEnergy };
  const factors = { half, f1: integrator.f1, f2: integrator.f2 };
  const swept = apply("sweep", {
    cleared: cleared(obstacles, { position, middle, velocity, acceleration: net }, factors),
    isHeard: Number(isHeard),
    fate: 0,
    life: lastAge,
    energy,
    hitKey,
    path: [
      ...subjectOf({ ...state, ...asState(POSITION, position), ...asState(VELOCITY, velocity) }),
      ...listOf(Motion, { ...motion, colliderCount: integer(obstacles.length) }),
      ...asOperands(obstacles, middle),
    ],
  });
  const { fate, spent, life, endX, endY, endZ, endVx, endVy, endVz } = swept;
  const [x, y, z] = [
    [endX, endVx],
    [endY, endVy],
    [endZ, endVz],
  ].map((ends, axis) =>
    apply("amend", {
      swept: swept.swept,
      endX: ends[0],
      endV: ends[1],
      x: freePosition[axis],
      v: freeVelocity[axis],
    }),
  );
  const rideLeft = add(where(below(STICKS, fate), sub(dt, spent)), later);
  const moved = {
    ...asState(POSITION, minus([x.x, y.x, z.x], times(ride, rideLeft))),
    ...asState(VELOCITY, plus([x.v, y.v, z.v], times(ride, choose(equal(fate, STICKS), 0, 1)))),
    // An output that nothing reads is not even set up.
    energy: minEnergy === -Infinity ? energy : swept.energy,
    hitKey: hitKey === 0 ? 0 : swept.hitKey,
  };
  return { state: moved, fate, spent, lastAge: life };
}

// Where a step takes a particle.
import { FLUSH, Motion } from "../kernel/generated/abi.js";
import { add, mul, ratio, sub } from "./arithmetic.js";
import type { Acting } from "./behaviors.js";
import { asOperands, mayTouch, obstaclesAmong, supported } from "./colliders.js";
import { limited, totalPull } from "./forces.js";
import { ACCELERATION, asState, POSITION, vectorOf, VELOCITY, type State } from "./state.js";
import { apply, integer, listOf, varies, type Term } from "./terms.js";
import { along, minus, perAxis, times, type Vec } from "./vectors.js";

export interface Moved {
  /** The attributes that motion changes. */
  state: State;
  /** One of the kernel's responses, as a number. */
  fate: Term;
  /** Seconds until that fate, where there is one. */
  spent: Term;
  /** 0 for a particle that has met its end. */
  lastAge: Term;
}

/** `subjectOf` lists the operands that tell the kernel of a particle, for the events of its hits. */
export function move(
  behaviors: Acting[],
  state: State,
  dt: Term,
  lastAge: Term,
  subjectOf: (state: State) => Term[],
): Moved {
  const position = vectorOf(state, POSITION);
  const velocity = limited(behaviors, vectorOf(state, VELOCITY), position, dt);
  const middle = along(position, velocity, mul(dt, 0.5));
  const { acceleration: pull, drag } = totalPull(behaviors, vectorOf(state, ACCELERATION), { middle, dt });
  const { f1, f2 } = drag === 0 ? { f1: dt, f2: mul(mul(dt, dt), 0.5) } : apply("dragFactors", { dt, drag });
  const keep = sub(1, mul(drag, f1));
  const finalVelocity = (a: Vec): Vec => along(times(velocity, keep), a, f1);

  // A speed limit acts as the acceleration that meets it at the end of the step, so the path obeys it too.
  const unlimited = finalVelocity(pull);
  const allowed = limited(behaviors, unlimited, position, dt);
  const free = allowed === unlimited ? pull : along(pull, minus(allowed, unlimited), ratio(1, f1));

  const obstacles = obstaclesAmong(behaviors);
  const held = supported(obstacles, position, velocity, free, finalVelocity, f1);
  const axes = position.map((x, axis) => {
    const a = held[axis];
    const shared = { x, v: velocity[axis], keep, f1, flush: FLUSH };
    return varies(a)
      ? apply("integrate", { ...shared, a, f2 })
      : apply("drift", { ...shared, push: mul(a, f2), kick: add(mul(a, f1), FLUSH) });
  });
  const [x, y, z] = perAxis((axis) => axes[axis].nextX);
  const [vx, vy, vz] = perAxis((axis) => axes[axis].nextV);
  const unswept = { x, y, z, vx, vy, vz, energy: state.energy, hitKey: state.hitKey };
  if (obstacles.length === 0) return { state: unswept, fate: 0, spent: 0, lastAge };

  const [ax, ay, az] = free;
  const { age, minEnergy } = state;
  const { fate, spent, life, ...swept } = apply("sweep", {
    ...unswept,
    fate: 0,
    life: lastAge,
    near: mayTouch(obstacles, position, middle, [x, y, z]),
    path: [
      ...subjectOf({ ...state, ...asState(VELOCITY, velocity) }),
      ...listOf(Motion, {
        ax,
        ay,
        az,
        drag,
        dt,
        age,
        life: lastAge,
        minEnergy,
        colliderCount: integer(obstacles.length),
      }),
      ...asOperands(obstacles, middle),
    ],
  });
  // An output that nothing reads is not even set up.
  const energy = minEnergy === -Infinity ? state.energy : swept.energy;
  return {
    state: { ...swept, energy, hitKey: state.hitKey === 0 ? 0 : swept.hitKey },
    fate,
    spent,
    lastAge: life,
  };
}

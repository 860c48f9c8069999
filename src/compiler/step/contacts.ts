// What colliders do to a step: those of the layer, and those of the world.
import { Motion, Sweep } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add } from "../ir/arithmetic.js";
import { ALWAYS, apply, integer, listOf, whenNeeded, type Term } from "../ir/graph.js";
import { ZERO, type Vec } from "../ir/vectors.js";
import type { State } from "../state.js";
import { ofType, type BehaviorSpaces, type BoundBehavior } from "./behaviors.js";
import {
  clearanceOf,
  cleared,
  obstaclesAmong,
  passBoth,
  recordOf,
  supported,
  type Factors,
  type Obstacle,
  type Path,
} from "./colliders.js";
import { WORLD_COLLIDERS, type Environment } from "./environment.js";
import { subjectOf } from "./events.js";
import type { Moved, Substep } from "./substep.js";

/** A step, up to its contacts. */
interface Step {
  context: Context;
  before: State;
  substep: Substep;
  spaces: BehaviorSpaces;
  world: Environment;
  /** With their expressions reading the state half way through the step. */
  behaviors: readonly BoundBehavior[];
  path: Pick<Path, "position" | "middle" | "velocity" | "drag">;
  factors: Factors;
}

export class Contacts {
  readonly #step: Step;
  readonly #obstacles: Obstacle[];
  readonly #frame: Vec;

  constructor(step: Step) {
    this.#step = step;
    this.#obstacles = obstaclesAmong(step.behaviors);
    this.#frame = this.#frameVelocity();
  }

  get hasOwn(): boolean {
    return this.#obstacles.length > 0;
  }

  /** What is left of an acceleration for the particles that lie on planes. */
  supported(acceleration: Vec): Vec {
    const { world, factors } = this.#step;
    const held = supported(this.#obstacles, this.#path(acceleration, this.#frame), factors);
    return world.supported(this.#path(held, world.frameVelocity), factors);
  }

  /** Takes the particles that may touch a collider through their step. `free` is `net` before any support. */
  sweep(net: Vec, free: Vec, inputs: readonly Term[], { clearance }: { clearance: Term }): Term[] {
    const { world, factors, before, substep } = this.#step;
    const inWorld = (): Term[] => [
      world.cleared(this.#path(net, world.frameVelocity), inputs, factors, clearance),
    ];
    const mask = (): Term =>
      passBoth(
        cleared(this.#obstacles, this.#path(net, this.#frame), factors),
        whenNeeded(WORLD_COLLIDERS, inWorld, [ALWAYS])[0],
      );
    const sweep = (): Term[] => this.#sweep(this.#obstacles, this.#path(free, this.#frame), mask(), inputs);
    const unswept = [...Array<Term>(7).fill(0), substep.lastAge, before.hold, before.energy, before.hitKey];
    return this.hasOwn ? sweep() : whenNeeded(WORLD_COLLIDERS, sweep, unswept);
  }

  /** The state after a step that would end here if nothing were in its way. */
  amend(swept: readonly Term[], position: Vec, velocity: Vec): Pick<Moved, "state" | "lastAge" | "normal"> {
    const amend = (): Term[] => amended(swept, position, velocity);
    const [x, y, z, vx, vy, vz] = this.hasOwn
      ? amend()
      : whenNeeded(WORLD_COLLIDERS, amend, [...position, ...velocity]);
    return {
      state: { x, y, z, vx, vy, vz, hold: swept[8], energy: swept[9], hitKey: swept[10] },
      lastAge: swept[7],
      normal: ZERO,
    };
  }

  /** The velocity that the layer's own obstacles share, or none if they differ. Without any, it is the world's. */
  #frameVelocity(): Vec {
    const spaces = new Set(ofType(this.#step.behaviors, "collider", "collector").map(({ space }) => space));
    return spaces.size > 1 ? ZERO : ([...spaces][0] ?? this.#step.spaces.world).velocity;
  }

  #path(acceleration: Vec, frame: Vec): Path {
    const { path, substep } = this.#step;
    return { ...path, acceleration, frame, lead: add(substep.moving, substep.later) };
  }

  /** The seven results that `amended` takes, and then the last age, `hold`, the energy and the hit key. */
  #sweep(obstacles: readonly Obstacle[], path: Path, mask: Term, inputs: readonly Term[]): Term[] {
    const { dt, moving, lastAge, key } = this.#step.substep;
    const { age, hold, energy, minEnergy, hitKey } = this.#step.before;
    const [[ax, ay, az], [frameX, frameY, frameZ]] = [path.acceleration, path.frame];
    const { velocity, drag, lead } = path;
    const start = { vx: velocity[0], vy: velocity[1], vz: velocity[2] };
    const colliderCount = integer(obstacles.length);
    const swept = apply("sweep", {
      life: lastAge,
      hold,
      energy,
      hitKey,
      cleared: mask,
      path: [
        ...subjectOf(this.#step.context, this.#step.before, start, key, dt),
        ...listOf(Motion, { ax, ay, az, drag, dt: moving, age, life: lastAge }),
        ...listOf(Sweep, {
          frameX,
          frameY,
          frameZ,
          lead,
          energy,
          minEnergy,
          colliderCount,
        }),
        ...inputs,
        ...obstacles.flatMap((obstacle) => recordOf(obstacle, clearanceOf(obstacle, path.middle))),
      ],
    });
    // An output that nothing reads is not even set up.
    return [
      swept.swept,
      swept.endX,
      swept.endY,
      swept.endZ,
      swept.endVx,
      swept.endVy,
      swept.endVz,
      swept.life,
      hold === 0 ? 0 : swept.hold,
      minEnergy === -Infinity ? energy : swept.energy,
      hitKey === 0 ? 0 : swept.hitKey,
    ];
  }
}

/** Positions and velocities, with those of the swept particles put in. */
function amended([swept, ...ends]: readonly Term[], position: Vec, velocity: Vec): Term[] {
  const [x, y, z] = position.map((_, axis) =>
    apply("amend", { swept, endX: ends[axis], endV: ends[axis + 3], x: position[axis], v: velocity[axis] }),
  );
  return [x.x, y.x, z.x, x.v, y.v, z.v];
}

// Where a step takes a particle: forces, speed limits, supports, and then colliders.
import { Motion, Sweep, WORLD_LIMIT } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, mul, ratio, sub } from "../ir/arithmetic.js";
import { ALWAYS, apply, integer, listOf, whenNeeded, type Term } from "../ir/graph.js";
import { along, named, plus, times, ZERO, type Vec } from "../ir/vectors.js";
import { ACCELERATION, POSITION, vectorOf, VELOCITY, type State } from "../state.js";
import { bindBehaviors, ofType, spacesOf, type BehaviorSpaces, type BoundBehavior } from "./behaviors.js";
import {
  clearanceOf,
  cleared,
  obstaclesAmong,
  passBoth,
  recordOf,
  supported,
  type Obstacle,
  type Path,
} from "./colliders.js";
import { Environment, WORLD_COLLIDERS } from "./environment.js";
import { subjectOf } from "./events.js";
import { limitFactor, totalPull } from "./forces.js";
import { Integrator } from "./integrator.js";

/** One particle's part of a step. */
export interface Substep {
  /** Its seconds in the step, and those for which it moves, which are none if it is stuck. */
  dt: Term;
  moving: Term;
  /** Seconds from its end to that of the emitter's step. */
  later: Term;
  /** The age at which the particle's life or energy runs out. */
  lastAge: Term;
  key(): Term;
}

export interface Moved {
  /** The attributes that motion changes. */
  state: State;
  /** As `sweep` leaves it. */
  lastAge: Term;
  acceleration: Vec;
  drag: Term;
  /** Where the layer has no obstacle of its own: the same motion while the world has none, as operands of `coast`. */
  coasting?: ReturnType<Integrator["coasting"]>;
}

/** Builds the nodes of one step's motion. */
class Mover {
  readonly #context: Context;
  readonly #substep: Substep;
  readonly #before: State;
  readonly #spaces: BehaviorSpaces;
  readonly #world: Environment;
  /** The behaviours, with their expressions reading the state at the start of the step, and half way through it. */
  readonly #atStart: BoundBehavior[];
  readonly #halfWay: BoundBehavior[];
  readonly #position: Vec;
  readonly #velocity: Vec;
  readonly #middle: Vec;
  readonly #half: Term;

  constructor(context: Context, before: State, substep: Substep) {
    const { dt, moving, key } = substep;
    this.#context = context;
    this.#substep = substep;
    this.#before = before;
    this.#spaces = spacesOf(context);
    this.#world = new Environment(context, this.#spaces.world.velocity, before, key);
    this.#atStart = bindBehaviors(context, this.#spaces, {
      get: (name) => before[name],
      key,
      dt,
      timeLeft: dt,
    });
    this.#position = vectorOf(before, POSITION);
    this.#velocity = times(vectorOf(before, VELOCITY), this.#limitFactor(vectorOf(before, VELOCITY)));
    this.#half = mul(moving, 0.5);
    this.#middle = along(this.#position, this.#velocity, this.#half);
    const middle: State = { ...named(this.#middle), age: add(before.age, this.#half) };
    this.#halfWay = bindBehaviors(context, this.#spaces, {
      get: (name) => middle[name] ?? before[name],
      key,
      dt,
      timeLeft: sub(dt, this.#half),
    });
  }

  move(): Moved {
    const { moving, later, lastAge } = this.#substep;
    // Sampling half way through the step makes forces that depend on the position second order.
    const sample = { position: this.#middle, velocity: this.#velocity, dt: moving };
    const lead = add(this.#half, later);
    const own = totalPull(this.#halfWay, vectorOf(this.#before, ACCELERATION), sample, lead);
    const inputs = this.#world.inputs({ age: add(this.#before.age, this.#half), sample, lead });
    const { acceleration, drag, clearance } = this.#world.pull(own, inputs);
    const integrator = new Integrator(moving, drag);
    const obstacles = obstaclesAmong(this.#halfWay);
    const frame = this.#frameVelocity();
    const ownPath = (net: Vec): Path => this.#path(net, drag, frame);
    const worldPath = (net: Vec): Path => this.#path(net, drag, this.#world.frameVelocity);
    const held = this.#world.supported(
      worldPath(supported(obstacles, ownPath(acceleration), integrator)),
      integrator,
    );
    const brake = this.#brake(held, integrator);
    const net = plus(held, brake);

    const mask = (): Term => {
      const inWorld = (): Term[] => [this.#world.cleared(worldPath(net), inputs, integrator, clearance)];
      return passBoth(
        cleared(obstacles, ownPath(net), integrator),
        whenNeeded(WORLD_COLLIDERS, inWorld, [ALWAYS])[0],
      );
    };
    const sweep = (): Term[] => this.#sweep(obstacles, ownPath(plus(acceleration, brake)), mask(), inputs);
    const { unstuck, energy, hitKey } = this.#before;
    const unswept = [...Array<Term>(7).fill(0), lastAge, unstuck, energy, hitKey];
    // The sweep reads the state that integration then overwrites in place.
    const swept = obstacles.length > 0 ? sweep() : whenNeeded(WORLD_COLLIDERS, sweep, unswept);
    const [position, velocity] = integrator.step(this.#position, this.#velocity, net);
    const amend = (): Term[] => amended(swept, position, velocity);
    const [x, y, z, vx, vy, vz] =
      obstacles.length > 0 ? amend() : whenNeeded(WORLD_COLLIDERS, amend, [...position, ...velocity]);
    return {
      state: { x, y, z, vx, vy, vz, unstuck: swept[8], energy: swept[9], hitKey: swept[10] },
      lastAge: swept[7],
      acceleration: net,
      drag,
      coasting: obstacles.length > 0 ? undefined : integrator.coasting(this.#position, this.#velocity, net),
    };
  }

  #limitFactor(velocity: Vec): Term {
    const { moving, later } = this.#substep;
    const sample = { position: this.#position, velocity, dt: moving };
    const own = limitFactor(this.#atStart, sample);
    const withWorld = (): Term[] => [
      mul(
        own,
        this.#world.limitFactor({
          age: this.#before.age,
          sample: { ...sample, velocity: times(velocity, own) },
          lead: add(moving, later),
        }),
      ),
    ];
    return whenNeeded(WORLD_LIMIT, withWorld, [own])[0];
  }

  /** A speed limit acts as the acceleration that meets it at the end of the step, so the path obeys it too. */
  #brake(acceleration: Vec, integrator: Integrator): Vec {
    const brake = (): Vec => {
      const unlimited = integrator.finalVelocity(this.#velocity, acceleration);
      return times(unlimited, ratio(sub(this.#limitFactor(unlimited), 1), integrator.f1));
    };
    return ofType(this.#atStart, "speedLimit").length > 0 ? brake() : whenNeeded(WORLD_LIMIT, brake, ZERO);
  }

  /** The velocity that the layer's own obstacles share, or none if they differ. Without any, it is the world's. */
  #frameVelocity(): Vec {
    const spaces = new Set(ofType(this.#halfWay, "collider", "collector").map(({ space }) => space));
    return spaces.size > 1 ? ZERO : ([...spaces][0] ?? this.#spaces.world).velocity;
  }

  #path(acceleration: Vec, drag: Term, frame: Vec): Path {
    const lead = add(this.#substep.moving, this.#substep.later);
    return {
      position: this.#position,
      middle: this.#middle,
      velocity: this.#velocity,
      acceleration,
      drag,
      frame,
      lead,
    };
  }

  /** The seven results that `amended` takes, and then the last age, `unstuck`, the energy and the hit key. */
  #sweep(obstacles: readonly Obstacle[], path: Path, mask: Term, inputs: readonly Term[]): Term[] {
    const { dt, moving, lastAge, key } = this.#substep;
    const { age, unstuck, energy, minEnergy, hitKey } = this.#before;
    const [[ax, ay, az], [frameX, frameY, frameZ]] = [path.acceleration, path.frame];
    const { velocity, drag, lead } = path;
    const start = { vx: velocity[0], vy: velocity[1], vz: velocity[2] };
    const colliderCount = integer(obstacles.length);
    const swept = apply("sweep", {
      life: lastAge,
      unstuck,
      energy,
      hitKey,
      cleared: mask,
      path: [
        ...subjectOf(this.#context, this.#before, start, key, dt),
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
      unstuck === 1 ? 1 : swept.unstuck,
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

export function move(context: Context, before: State, substep: Substep): Moved {
  return new Mover(context, before, substep).move();
}

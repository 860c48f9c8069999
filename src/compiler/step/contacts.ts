// What colliders do to a step: those of the layer, and those of the world.
import { Emitter, Environment as Fields, Motion, Sweep, WORLD_STICKY } from "../../kernel/generated/abi.js";
import { hasStickyCollider } from "../changes.js";
import type { Context } from "../context.js";
import { add, where } from "../ir/arithmetic.js";
import { addressOf, ALWAYS, apply, gather, integer, listOf, whenNeeded, type Term } from "../ir/graph.js";
import { drawFor } from "../ir/salt.js";
import { minus, ZERO, type Vec } from "../ir/vectors.js";
import type { State } from "../state.js";
import { ofType, type BehaviorSpaces, type BoundBehavior } from "./behaviors.js";
import { clearanceOf, cleared, passBoth, supported, type Factors, type Path } from "./colliders.js";
import { sideCollidersOf } from "./edges.js";
import { ENVIRONMENT, WORLD_COLLIDERS, type Environment, type Surroundings } from "./environment.js";
import { subjectOf } from "./events.js";
import { movingObstacles, type MovingObstacle } from "./movement.js";
import { fieldsOf, poseOf } from "./obstacles.js";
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

/** The selection of the swept particles, their ends, and the normals of fatal hits. */
const ENDS = 10;

export class Contacts {
  readonly #step: Step;
  readonly #obstacles: MovingObstacle[];
  /** The velocity that the layer's own obstacles share, or none if they differ. Without any, it is the world's. */
  readonly #frame: Vec;

  constructor(step: Step) {
    const { context, before, substep, spaces, path } = step;
    const solids = [
      ...ofType(step.behaviors, "collider", "collector"),
      ...sideCollidersOf(context, before, step.behaviors),
    ];
    const used = new Set(solids.map(({ space }) => space));
    this.#step = step;
    this.#frame = used.size > 1 ? ZERO : ([...used][0] ?? spaces.world).velocity;
    const view = {
      context,
      middle: path.middle,
      later: substep.later,
      scale: before.birthScale,
      isFrameShared: used.size === 1,
    };
    this.#obstacles = solids.flatMap((bound) => movingObstacles(bound, view));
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
  sweep(net: Vec, free: Vec, inputs: readonly Term[], surroundings: Surroundings): Term[] {
    const { before, substep } = this.#step;
    const sweep = (): Term[] => this.#sweep(net, free, inputs, surroundings);
    const unswept = [
      ...Array<Term>(ENDS).fill(0),
      substep.lastAge,
      before.hold,
      before.energy,
      before.hitKey,
    ];
    return this.hasOwn ? sweep() : whenNeeded(WORLD_COLLIDERS, sweep, unswept);
  }

  /** The state after a step that would end here if nothing were in its way. */
  amend(swept: readonly Term[], position: Vec, velocity: Vec): Pick<Moved, "state" | "lastAge" | "normal"> {
    const amend = (): Term[] => amended(swept, position, velocity);
    const [x, y, z, vx, vy, vz] = this.hasOwn
      ? amend()
      : whenNeeded(WORLD_COLLIDERS, amend, [...position, ...velocity]);
    const [nx, ny, nz, lastAge, hold, energy, hitKey] = swept.slice(ENDS - 3);
    return { state: { x, y, z, vx, vy, vz, hold, energy, hitKey }, lastAge, normal: [nx, ny, nz] };
  }

  #path(acceleration: Vec, frame: Vec): Path {
    const { path, substep } = this.#step;
    return { ...path, acceleration, frame, lead: add(substep.dt, substep.later) };
  }

  /** From 1 up to 2. It changes whenever any collider does in the layer's space; see `assembly/collide/ride.ts`. */
  #stamp(): Term {
    const { context } = this.#step;
    const { origin, rotation, mirror, scale } = context.pose;
    const terms = this.#obstacles.flatMap(({ body }) => poseOf(body));
    if (context.layer.worldBehaviors) {
      terms.push(where(context.field(Emitter.exposure), gather(addressOf(ENVIRONMENT), Fields.changes)));
      if (context.isLocal) terms.push(...origin, ...rotation.axis, ...mirror, scale);
    }
    const changing = [...new Set(terms)].filter((term) => typeof term !== "number");
    return add(
      drawFor(
        changing.reduce<Term>((salt, key) => apply("hash", { key, salt }).result, 0),
        "stamp",
      ),
      1,
    );
  }

  /** The mask of the particles that need no sweep, and the stamp. One that is stuck needs one when the stamp has changed. */
  #cleared(net: Vec, inputs: readonly Term[], surroundings: Surroundings): readonly Term[] {
    const { context, world, factors, before } = this.#step;
    const inWorld = (): Term[] => [
      world.cleared(this.#path(net, world.frameVelocity), inputs, factors, surroundings),
    ];
    const missed = passBoth(
      cleared(this.#obstacles, this.#path(net, this.#frame), factors),
      whenNeeded(WORLD_COLLIDERS, inWorld, [ALWAYS])[0],
    );
    const withStuck = (): Term[] => {
      const stamp = this.#stamp();
      const [isFree, isHeld] = [0, stamp].map(
        (held) => apply("isHeldBy", { hold: before.hold, stamp: held }).result,
      );
      return [apply("passEither", { a: passBoth(missed, isFree), b: isHeld }).result, stamp];
    };
    return hasStickyCollider(context) ? withStuck() : whenNeeded(WORLD_STICKY, withStuck, [missed, 0]);
  }

  /** The `ENDS`, and then the last age, the hold, the energy and the hit key. */
  #sweep(net: Vec, free: Vec, inputs: readonly Term[], surroundings: Surroundings): Term[] {
    const { context, before, substep, world, factors } = this.#step;
    const { dt, moving, lastAge, key } = substep;
    const { age, hold, energy, minEnergy, hitKey } = before;
    const path = this.#path(net, this.#frame);
    const [mask, stamp] = this.#cleared(net, inputs, surroundings);
    const [[ax, ay, az], [frameX, frameY, frameZ]] = [free, this.#frame];
    const [slipX, slipY, slipZ] =
      this.#frame === world.frameVelocity ? ZERO : minus(this.#frame, world.frameVelocity);
    const { velocity, drag, lead } = path;
    const { margin } = surroundings;
    const colliderCount = integer(this.#obstacles.length);
    const swept = apply("sweep", {
      life: lastAge,
      hold,
      energy,
      hitKey,
      cleared: mask,
      // prettier-ignore
      path: [
        ...subjectOf(context, before, { vx: velocity[0], vy: velocity[1], vz: velocity[2] }, key, dt),
        ...listOf(Motion, { ax, ay, az, drag, dt: moving, age, life: lastAge }),
        ...listOf(Sweep, { frameX, frameY, frameZ, slipX, slipY, slipZ, lead, energy, minEnergy, margin, hold, stamp, colliderCount }),
        ...inputs,
        ...this.#obstacles.flatMap((obstacle) => [...fieldsOf(obstacle, clearanceOf(obstacle, path, factors), obstacle.isMoving), ...obstacle.start]),
      ],
    });
    // An output that nothing reads is not even set up.
    // prettier-ignore
    return [
      swept.swept, swept.endX, swept.endY, swept.endZ, swept.endVx, swept.endVy, swept.endVz,
      swept.normalX, swept.normalY, swept.normalZ, swept.life,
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

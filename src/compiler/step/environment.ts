// A layer's side of the world's behaviours. They are data, which the ops of `assembly/ops/environment.ts` walk, and
// the linker drops each op while the world has no behaviour for it.
import {
  Emitter,
  EXEMPT,
  READS_KEY,
  READS_MOTION,
  READS_STATE,
  WORLD_CROWD,
  WORLD_DRAG,
  WORLD_FIELD,
  WORLD_LIMIT,
  WORLD_MARGIN,
  WORLD_PLANE,
  WORLD_SOLID,
  WORLD_STICKY,
  WORLD_SURFACE,
  WORLD_UNIFORM,
} from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, choose, mul, ratio } from "../ir/arithmetic.js";
import { addressOf, ALWAYS, apply, asColumn, ifNeeded, whenNeeded, type Term } from "../ir/graph.js";
import { keyOfStep } from "../ir/salt.js";
import {
  IDENTITY,
  transformPoint,
  transformVector,
  untransformVector,
  type Transform,
} from "../ir/transforms.js";
import { along, minus, named, perAxis, plus, times, vectorFrom, ZERO, type Vec } from "../ir/vectors.js";
import type { State } from "../state.js";
import { motionOperands, passBoth, radiusOf, type Factors, type Path } from "./colliders.js";
import type { Pull, Sample } from "./force-op.js";
import { worldSway } from "./movement.js";

export const WORLD_COLLIDERS = WORLD_PLANE | WORLD_SOLID | WORLD_SURFACE;

/** All that the world's behaviours can need. */
export const WORLD_NEEDS =
  WORLD_COLLIDERS |
  WORLD_UNIFORM |
  WORLD_FIELD |
  WORLD_DRAG |
  WORLD_LIMIT |
  WORLD_CROWD |
  WORLD_STICKY |
  WORLD_MARGIN |
  READS_MOTION |
  READS_KEY |
  READS_STATE;

/** Stands for the layer's `Environment` among the addresses of its programs. */
export const ENVIRONMENT = {};

const NO_OUTPUTS = { ax: 0, ay: 0, az: 0, drag: 0, clearance: Infinity, margin: 0, factor: 1 };

/** Columns where the world's programs read this group of `Inputs`, and 0 elsewhere. */
function group(needs: number, zeros: readonly Term[], build: () => readonly Term[]): readonly Term[] {
  return whenNeeded(needs, () => build().map(asColumn), zeros);
}

/** Where a particle is at some moment of its step. `lead` is as for `totalPull`. */
export interface Moment {
  age: Term;
  sample: Sample;
  lead: Term;
}

/** What the programs of the world's colliders say of a particle, in the world's units. */
export interface Surroundings {
  /** Its distance from those that are in no index. */
  clearance: Term;
  /** The largest `particleRadius`, of those that differ between particles. */
  margin: Term;
}

/** The world, as the particles of one step see it. */
export class Environment {
  /** The world's velocity in the layer's space. */
  readonly frameVelocity: Vec;
  readonly #context: Context;
  readonly #toWorld: Transform;
  readonly #state: State;
  /** The inputs that stay the same all through the step. */
  readonly #keys: readonly Term[];
  readonly #looks: readonly Term[];

  constructor(context: Context, frameVelocity: Vec, state: State, key: () => Term) {
    this.frameVelocity = frameVelocity;
    this.#context = context;
    this.#toWorld = context.isLocal ? context.pose : IDENTITY;
    this.#state = state;
    this.#keys = group(READS_KEY, [0, 0], () => [key(), keyOfStep(key(), context.clock)]);
    this.#looks = group(READS_STATE, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], () => {
      const size = context.isSizeScaled ? ratio(state.size, state.birthScale) : state.size;
      const scale = context.isLocal ? context.pose.scale : state.birthScale;
      return [
        state.id,
        state.life,
        size,
        state.r,
        state.g,
        state.b,
        state.alpha,
        state.frame,
        state.energy,
        scale,
      ];
    });
  }

  /** The kernel's `Inputs`, in the order of its fields. The velocity is relative to `frame`, in the world's axes. */
  inputs({ age, sample: { position, velocity, dt }, lead }: Moment, frame = this.frameVelocity): Term[] {
    const { rotation, spin } = this.#state;
    const inWorld = (): Vec => transformPoint(this.#toWorld, along(position, this.frameVelocity, lead));
    return [
      ...group(WORLD_NEEDS, ZERO, inWorld),
      ...group(READS_MOTION, [0, 0, 0, 0], () => [
        ...transformVector(this.#toWorld, minus(velocity, frame)),
        dt,
      ]),
      ...this.#keys,
      ...group(READS_STATE, [0, 0], () => [age, add(rotation, mul(spin, age))]),
      ...this.#looks,
    ];
  }

  /** A pull with the world's added. */
  pull(own: Pull, inputs: readonly Term[]): Pull & Surroundings {
    const before = [...own.acceleration, own.drag];
    const uniform = whenNeeded(
      WORLD_UNIFORM,
      () => {
        const { x, y, z, w } = apply("gatherVector", { address: addressOf(ENVIRONMENT), offset: 0 });
        return this.#added(before, [x, y, z], w);
      },
      before,
    );
    const [ax, ay, az, drag, clearance, margin] = whenNeeded(
      WORLD_FIELD | WORLD_DRAG | WORLD_SURFACE | WORLD_MARGIN,
      (): Term[] => {
        const sums = apply("consultWorld", {
          ...NO_OUTPUTS,
          role: WORLD_FIELD,
          inputs,
        });
        const added = this.#added(uniform, [sums.ax, sums.ay, sums.az], sums.drag);
        return [
          ...added.map((term, index) => ifNeeded(index < 3 ? WORLD_FIELD : WORLD_DRAG, term, uniform[index])),
          sums.clearance,
          ifNeeded(WORLD_MARGIN, sums.margin, 0),
        ];
      },
      [...uniform, Infinity, 0],
    );
    return { acceleration: [ax, ay, az], drag, clearance, margin };
  }

  /** What the world's speed limits multiply the sample's velocity by. Only for a program that has `WORLD_LIMIT`. */
  limitFactor(moment: Moment): Term {
    const { factor } = apply("consultWorld", {
      ...NO_OUTPUTS,
      role: WORLD_LIMIT,
      // The factor multiplies the velocity in the layer's space, so that is the one to limit, without the emitter's.
      inputs: this.inputs(moment, ZERO),
    });
    return this.#ifExposed(factor, 1);
  }

  /** A path's acceleration, once the world's planes have held up what lies on them. */
  supported(path: Path, { keep, f1 }: Factors): Vec {
    const { acceleration } = path;
    const held = (): Vec => {
      const inWorld = this.#inWorld(path);
      const operands = { keep, f1, ...named(inWorld.position), ...motionOperands(inWorld) };
      const net = vectorFrom(apply("restOnWorldPlanes", operands).heldX);
      const own =
        this.#toWorld === IDENTITY
          ? net
          : plus(acceleration, untransformVector(this.#toWorld, minus(net, inWorld.acceleration)));
      return perAxis((axis) => this.#ifExposed(own[axis], acceleration[axis]));
    };
    return whenNeeded(WORLD_PLANE, held, acceleration);
  }

  /** The mask of the paths that miss the world's colliders for sure. `middle` is in world coordinates. */
  cleared(
    path: Path,
    middle: readonly Term[],
    factors: Factors,
    { clearance, margin: ownMargin }: Surroundings,
  ): Term {
    const { half, f1, f2 } = factors;
    const { scale } = this.#toWorld;
    const margin = add(ownMargin, mul(worldSway(this.#context, path.middle), scale));
    const planes = (): Term[] => {
      const inWorld = this.#inWorld(path);
      const exposure = ifNeeded(EXEMPT, this.#context.field(Emitter.exposure), ALWAYS);
      const operands = {
        exposure,
        margin,
        half,
        f1,
        f2,
        ...named(inWorld.position),
        ...motionOperands(inWorld),
      };
      return [apply("missesWorldPlanes", operands).result];
    };
    const radius = this.#ifExposed(add(mul(radiusOf(path, factors, half), scale), margin), -Infinity);
    const solids = apply("missesWorldSolids", { x: middle[0], y: middle[1], z: middle[2], radius });
    const surfaces = apply("isClear", { radius, clearance });
    const masks = passBoth(
      whenNeeded(WORLD_PLANE, planes, [ALWAYS])[0],
      ifNeeded(WORLD_SOLID, solids.result, ALWAYS),
    );
    return passBoth(masks, ifNeeded(WORLD_SURFACE, surfaces.result, ALWAYS));
  }

  #inWorld({
    position,
    velocity,
    acceleration,
    drag,
    frame,
    lead,
  }: Path): Pick<Path, "position" | "velocity" | "acceleration"> {
    return {
      position: transformPoint(this.#toWorld, along(position, frame, lead)),
      velocity: transformVector(this.#toWorld, minus(velocity, frame)),
      acceleration: transformVector(this.#toWorld, minus(acceleration, times(frame, drag))),
    };
  }

  /** The three axes of an acceleration and a drag, with those of the world added. */
  #added(before: readonly Term[], acceleration: Vec, drag: Term): Term[] {
    const added = [...untransformVector(this.#toWorld, acceleration), drag];
    return before.map((term, index) => this.#ifExposed(add(term, added[index]), term));
  }

  #ifExposed(exposed: Term, exempt: Term): Term {
    return ifNeeded(EXEMPT, choose(this.#context.field(Emitter.exposure), exposed, exempt), exposed);
  }
}

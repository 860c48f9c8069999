// A layer's side of the world's behaviours. They are data, which the ops of `assembly/ops/environment.ts` walk, and
// the linker drops each op while the world has no behaviour for it.
import {
  Emitter,
  EXEMPT,
  Inputs,
  READS_KEY,
  READS_MOTION,
  READS_STATE,
  WORLD_DRAG,
  WORLD_FIELD,
  WORLD_LIMIT,
  WORLD_PLANE,
  WORLD_SOLID,
  WORLD_SURFACE,
  WORLD_UNIFORM,
} from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, choose, mul, ratio } from "../ir/arithmetic.js";
import { addressOf, ALWAYS, apply, asColumn, ifNeeded, listOf, whenNeeded, type Term } from "../ir/graph.js";
import { keyOfStep } from "../ir/salt.js";
import {
  IDENTITY,
  transformPoint,
  transformVector,
  untransformVector,
  type Transform,
} from "../ir/transforms.js";
import { along, minus, named, perAxis, plus, type Vec } from "../ir/vectors.js";
import type { State } from "../state.js";
import { motionOperands, passBoth, radiusOf, type Factors, type Path } from "./colliders.js";
import type { Sample } from "./force-op.js";
import type { Pull } from "./forces.js";

export const WORLD_COLLIDERS = WORLD_PLANE | WORLD_SOLID | WORLD_SURFACE;

/** Stands for the layer's `Environment` among the addresses of its programs. */
export const ENVIRONMENT = {};

const NO_OUTPUTS = { ax: 0, ay: 0, az: 0, drag: 0, clearance: Infinity, factor: 1 };

function zeros(count: number): Term[] {
  return Array<Term>(count).fill(0);
}

/** The world, as the particles of one step see it. */
export class Environment {
  /** The world's velocity in the layer's space. */
  readonly frameVelocity: Vec;
  readonly #context: Context;
  readonly #toWorld: Transform;
  readonly #key: () => Term;

  constructor(context: Context, frameVelocity: Vec, key: () => Term) {
    this.frameVelocity = frameVelocity;
    this.#context = context;
    this.#toWorld = context.isLocal ? context.pose : IDENTITY;
    this.#key = key;
  }

  /** The kernel's `Inputs`, of which those that no behaviour reads are 0. `lead` is as for `totalPull`. */
  inputs(
    state: State,
    { position, velocity, dt }: Sample,
    lead: Term,
    wrap: (term: Term) => Term = asColumn,
  ): Term[] {
    const { clock, isSizeScaled } = this.#context;
    const group = (needs: number, count: number, build: () => readonly Term[]): Term[] =>
      whenNeeded(needs, () => build().map(wrap), zeros(count));
    const [x, y, z] = transformPoint(this.#toWorld, along(position, this.frameVelocity, lead)).map(wrap);
    const [vx, vy, vz, ownDt] = group(READS_MOTION, 4, () => [
      ...transformVector(this.#toWorld, minus(velocity, this.frameVelocity)),
      dt,
    ]);
    const [key, stepKey] = group(READS_KEY, 2, () => [this.#key(), keyOfStep(this.#key(), clock)]);
    const [id, age, life, size, r, g, b, alpha, rotation, frame, energy] = group(READS_STATE, 11, () => [
      state.id,
      state.age,
      state.life,
      isSizeScaled ? ratio(state.size, state.birthScale) : state.size,
      state.r,
      state.g,
      state.b,
      state.alpha,
      add(state.rotation, mul(state.spin, state.age)),
      state.frame,
      state.energy,
    ]);
    // prettier-ignore
    return listOf(Inputs, { x, y, z, vx, vy, vz, dt: ownDt, key, stepKey, id, age, life, size, r, g, b, alpha, rotation, frame, energy });
  }

  /** A pull with the world's added, and the distance to the world's surfaces in the world's units. */
  pull(own: Pull, state: State, sample: Sample, lead: Term): Pull & { clearance: Term } {
    const before = [...own.acceleration, own.drag];
    const uniform = whenNeeded(
      WORLD_UNIFORM,
      () => {
        const { x, y, z, w } = apply("gatherVector", { address: addressOf(ENVIRONMENT), offset: 0 });
        return this.#added(before, [x, y, z], w);
      },
      before,
    );
    const [ax, ay, az, drag, clearance] = whenNeeded(
      WORLD_FIELD | WORLD_DRAG | WORLD_SURFACE,
      (): Term[] => {
        const sums = apply("consultWorld", {
          ...NO_OUTPUTS,
          role: WORLD_FIELD,
          inputs: this.inputs(state, sample, lead),
        });
        const added = this.#added(uniform, [sums.ax, sums.ay, sums.az], sums.drag);
        return [
          ...added.map((term, index) => ifNeeded(index < 3 ? WORLD_FIELD : WORLD_DRAG, term, uniform[index])),
          sums.clearance,
        ];
      },
      [...uniform, Infinity],
    );
    return { acceleration: [ax, ay, az], drag, clearance };
  }

  /** What the world's speed limits multiply the sample's velocity by. Only for a program that has `WORLD_LIMIT`. */
  limitFactor(state: State, sample: Sample, lead: Term): Term {
    const { factor } = apply("consultWorld", {
      ...NO_OUTPUTS,
      role: WORLD_LIMIT,
      inputs: this.inputs(state, sample, lead),
    });
    return this.#ifExposed(factor, 1);
  }

  /** An acceleration, once the world's planes have held up what lies on them. `path` gives it in the world's frame. */
  supported(acceleration: Vec, path: () => Path, factors: Factors): Vec {
    const held = (): Vec => {
      const inWorld = this.#inWorld(path());
      const { heldX, heldY, heldZ } = apply("restOnWorldPlanes", {
        ...named(inWorld.position),
        ...motionOperands(inWorld),
        ...factors,
      });
      const net: Vec = [heldX, heldY, heldZ];
      const own =
        this.#toWorld === IDENTITY
          ? net
          : plus(acceleration, untransformVector(this.#toWorld, minus(net, inWorld.acceleration)));
      return perAxis((axis) => this.#ifExposed(own[axis], acceleration[axis]));
    };
    return whenNeeded(WORLD_PLANE, held, acceleration);
  }

  /** The mask of the paths that miss the world's colliders for sure. `path` is in the world's frame. */
  cleared(path: Path, factors: Factors, clearance: Term): Term {
    const inWorld = this.#inWorld(path);
    const exposure = ifNeeded(EXEMPT, this.#context.field(Emitter.exposure), ALWAYS);
    const planes = apply("missesWorldPlanes", {
      exposure,
      ...named(inWorld.position),
      ...motionOperands(inWorld),
      ...factors,
    });
    const radius = this.#ifExposed(radiusOf(inWorld, factors), -Infinity);
    const solids = apply("missesWorldSolids", { ...named(inWorld.middle), radius });
    const surfaces = apply("isClear", { radius, clearance });
    const masks = passBoth(
      ifNeeded(WORLD_PLANE, planes.result, ALWAYS),
      ifNeeded(WORLD_SOLID, solids.result, ALWAYS),
    );
    return passBoth(masks, ifNeeded(WORLD_SURFACE, surfaces.result, ALWAYS));
  }

  #inWorld({ position, middle, velocity, acceleration }: Path): Path {
    return {
      position: transformPoint(this.#toWorld, position),
      middle: transformPoint(this.#toWorld, middle),
      velocity: transformVector(this.#toWorld, velocity),
      acceleration: transformVector(this.#toWorld, acceleration),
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

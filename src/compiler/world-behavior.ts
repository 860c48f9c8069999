// A world's behaviour is a program of its own, which every layer calls. Its plain numbers are read from its row, so
// one program serves all the behaviours that differ in those alone.
import { VIEWPORT_NAMES } from "../format/expression/vocabulary.js";
import type { Behavior } from "../format/generated/checked.js";
import {
  ACTING,
  Behavior as Row,
  BYTES,
  Inputs,
  Outputs,
  PLACING,
  PLANE,
  HEIGHTFIELD,
  READS_KEY,
  READS_MOTION,
  READS_STATE,
  RECORD_BYTES,
  STICKS,
  TOUCHING,
  World,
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
} from "../kernel/generated/abi.js";
import type { Program } from "../kernel/program.js";
import { add, least, most, mul, sub } from "./ir/arithmetic.js";
import {
  apply,
  buildProgram,
  column,
  gather,
  owner,
  store,
  varies,
  worldAddress,
  type Term,
} from "./ir/graph.js";
import { drawFor, phaseOf, timeOf } from "./ir/salt.js";
import { isZero, minus, ZERO, type Vec } from "./ir/vectors.js";
import { namesAt, worldScope } from "./names.js";
import { Scope } from "./scope.js";
import { readsAny } from "./shifts.js";
import { POSITION } from "./state.js";
import { STILL_SPACE, type BoundBehavior } from "./step/behaviors.js";
import type { Sample } from "./step/force-op.js";
import { limitFactor, totalPull } from "./step/forces.js";
import {
  fieldsOf,
  obstaclesOf,
  pivotOf,
  poseOf,
  sumOfSizes,
  type Obstacle,
  type Solid,
} from "./step/obstacles.js";

export interface CompiledBehavior {
  program: Program;
  /** Its roles, the inputs that it reads, and its program's purposes. */
  needs: number;
  colliderCount: number;
}

const FIRST_INPUT = BYTES.Outputs / 4;
const FIRST_COLLIDER = FIRST_INPUT + BYTES.Inputs / 4;
const READS = READS_MOTION | READS_KEY | READS_STATE;

function input(name: keyof typeof Inputs): Term {
  const offset = Inputs[name];
  const group =
    offset >= Inputs.age
      ? READS_STATE
      : offset >= Inputs.key
        ? READS_KEY
        : offset >= Inputs.vx
          ? READS_MOTION
          : 0;
  return column(FIRST_INPUT + offset / 4, group);
}

/** Stores a term, and gives the needs that follow from that. */
function output(slot: number, term: Term, purpose: number): number {
  store(slot, term, purpose);
  return purpose | (typeof term === "object" ? term.reads & READS : 0);
}

function accumulate(offset: number, combine: (a: Term, b: Term) => Term, term: Term): number {
  return term === 0 ? 0 : output(offset / 4, combine(column(offset / 4), term), ACTING);
}

/** `paths` are those of the numbers in its row. One that ends in `+` is what shifts have added to a position. */
function bind(settings: Behavior, paths: readonly string[], dimensions: number): BoundBehavior {
  const numberAt = (path: string): Term | undefined => {
    const index = paths.indexOf(path);
    return index < 0 ? undefined : gather(owner(), BYTES.Behavior + 4 * index);
  };
  const seed = gather(owner(), Row.seed);
  const seeded = (name: "key" | "stepKey"): Term => apply("hash", { key: input(name), salt: seed }).result;
  const scope = worldScope();
  // Every particle sees the time half way through the world's step.
  const half = mul(gather(worldAddress(), World.step), 0.5);
  const get = (name: string): Term => (name === "spin" ? 0 : input(name as keyof typeof Inputs));
  const names = namesAt(scope, { get, dt: input("dt"), timeLeft: half, key: () => seeded("stepKey") });
  return {
    settings,
    scope: new Scope({
      key: () => seeded("key"),
      names,
      numberAt,
      shiftAt: (path, _, component) =>
        readsAny(component, [...POSITION, ...VIEWPORT_NAMES]) ? 0 : (numberAt(`${path}+`) ?? 0),
    }),
    space: STILL_SPACE,
    dimensions,
    phase: (rate) => add(phaseOf(scope.clock, rate), sub(drawFor(seed, "phase"), mul(half, rate))),
    stepKey: () => seeded("stepKey"),
    crowd: () => gather(owner(), Row.crowd),
    get,
  };
}

function compileForce(bound: BoundBehavior, sample: Sample): number {
  const { type } = bound.settings;
  if (type === "speedLimit") {
    return (
      WORLD_LIMIT |
      output(Outputs.factor / 4, limitFactor([bound], sample, column(Outputs.factor / 4)), ACTING)
    );
  }
  const { acceleration, drag } = totalPull([bound], ZERO, sample, 0);
  const terms = [...acceleration, drag];
  const needs = terms.reduce<number>(
    (all, term, index) => all | accumulate(Outputs.ax + 4 * index, add, term),
    ACTING,
  );
  if (!terms.some(varies)) return needs | WORLD_UNIFORM;
  const isCrowd = type === "flock" || type === "fluid";
  return (
    needs |
    (isZero(acceleration) ? 0 : WORLD_FIELD) |
    (drag === 0 ? 0 : WORLD_DRAG) |
    (isCrowd ? WORLD_CROWD : 0)
  );
}

/** The distance from a collider that is in no index, all through the step. */
function surfaceDistance({ body, side, margin }: Obstacle, position: Vec): Term {
  const lever = sumOfSizes(minus(position, pivotOf(body)));
  const sway = add(gather(owner(), Row.slack), mul(gather(owner(), Row.turn), lever));
  return sub(mul(body.distance(position), side), add(margin, sway));
}

function compileColliders(
  bound: BoundBehavior<Solid>,
  { position }: Sample,
): Omit<CompiledBehavior, "program"> {
  const now = timeOf(worldScope().clock);
  const scaled = bound.scope.withName("size", () => mul(input("size"), input("scale")));
  const obstacles = obstaclesOf(
    bound,
    bound.scope.withName("time", () => now),
    (value) => scaled.value("particleRadius", value),
  );
  const [{ body, side, response, margin }] = obstacles;
  let needs = response === STICKS ? WORLD_STICKY : 0;
  obstacles.forEach((obstacle, wall) =>
    fieldsOf(obstacle, 0, 0).forEach((term, index) => {
      needs |= output(
        FIRST_COLLIDER + (wall * RECORD_BYTES) / 4 + index,
        term,
        varies(term) ? TOUCHING : PLACING,
      );
    }),
  );
  const isShapeShared = !obstacles.some((obstacle) => poseOf(obstacle.body).some(varies));
  if (isShapeShared && (body.shape === PLANE || (side > 0 && body.shape !== HEIGHTFIELD))) {
    needs |= body.shape === PLANE ? WORLD_PLANE : WORLD_SOLID;
    if (varies(margin)) needs |= WORLD_MARGIN | accumulate(Outputs.margin, most, margin);
  } else {
    const distances = obstacles.map((obstacle) => surfaceDistance(obstacle, position));
    needs |=
      WORLD_SURFACE |
      output(Outputs.clearance / 4, distances.reduce(least, column(Outputs.clearance / 4)), ACTING);
  }
  return { needs, colliderCount: obstacles.length };
}

export function compileWorldBehavior(
  settings: Behavior,
  paths: readonly string[],
  dimensions: number,
): CompiledBehavior {
  let compiled = { needs: 0, colliderCount: 0 };
  const program = buildProgram(() => {
    const bound = bind(settings, paths, dimensions);
    const sample: Sample = {
      position: [input("x"), input("y"), input("z")],
      velocity: [input("vx"), input("vy"), input("vz")],
      dt: input("dt"),
    };
    compiled =
      "shape" in settings
        ? compileColliders({ ...bound, settings }, sample)
        : { needs: compileForce(bound, sample), colliderCount: 0 };
  });
  return { ...compiled, program };
}

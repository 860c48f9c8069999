import { FLUSH } from "../../kernel/generated/abi.js";
import { add, either, mul, sub } from "../ir/arithmetic.js";
import { apply, ifUniform, type Inputs, type Term } from "../ir/graph.js";
import { along, times, type Vec } from "../ir/vectors.js";

/** The closed form of dv/dt = a - drag · v over a step; see `assembly/ops/integrate.ts`. */
export class Integrator {
  readonly half: Term;
  readonly f1: Term;
  readonly f2: Term;
  readonly keep: Term;

  constructor(dt: Term, drag: Term) {
    const { f1, f2 } =
      drag === 0 ? { f1: dt, f2: mul(mul(dt, dt), 0.5) } : apply("dragFactors", { dt, drag });
    this.half = mul(dt, 0.5);
    this.f1 = f1;
    this.f2 = f2;
    this.keep = sub(1, mul(drag, f1));
  }

  finalVelocity(velocity: Vec, acceleration: Vec): Vec {
    return along(times(velocity, this.keep), acceleration, this.f1);
  }

  /** The linker takes the cheaper op for each axis on which an emitter's particles share their acceleration. */
  step(position: Vec, velocity: Vec, acceleration: Vec): [position: Vec, velocity: Vec] {
    const { keep, f1, f2 } = this;
    const [x, y, z] = acceleration.map((a, axis) => {
      const shared = { x: position[axis], v: velocity[axis], keep, f1, flush: FLUSH };
      const drifted = apply("drift", { ...shared, push: this.#push(a), kick: this.#kick(a) });
      const integrated = apply("integrate", { ...shared, a, f2 });
      const test = either(a, f1);
      return [
        ifUniform(test, drifted.result, integrated.result),
        ifUniform(test, drifted.nextV, integrated.nextV),
      ];
    });
    return [
      [x[0], y[0], z[0]],
      [x[1], y[1], z[1]],
    ];
  }

  /** The same step as operands of `coast`, which needs an emitter's particles to share `test`. */
  coasting(
    position: Vec,
    velocity: Vec,
    [ax, ay, az]: Vec,
  ): Omit<Inputs<"coast">, "age" | "life" | "dt" | "slack"> & { test: Term } {
    // prettier-ignore
    return {
      x: position[0], y: position[1], z: position[2],
      vx: velocity[0], vy: velocity[1], vz: velocity[2],
      pushX: this.#push(ax), pushY: this.#push(ay), pushZ: this.#push(az),
      kickX: this.#kick(ax), kickY: this.#kick(ay), kickZ: this.#kick(az),
      keep: this.keep, f1: this.f1, flush: FLUSH,
      test: either(either(ax, ay), either(az, this.f1)),
    };
  }

  #push(a: Term): Term {
    return mul(a, this.f2);
  }

  #kick(a: Term): Term {
    return add(mul(a, this.f1), FLUSH);
  }
}

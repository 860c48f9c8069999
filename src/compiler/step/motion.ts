// Where a step takes a particle: forces, speed limits, supports, and then colliders.
import { WORLD_LIMIT } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, mul, ratio, sub } from "../ir/arithmetic.js";
import { whenNeeded, type Term } from "../ir/graph.js";
import { along, named, plus, times, ZERO, type Vec } from "../ir/vectors.js";
import { ACCELERATION, POSITION, vectorOf, VELOCITY, type State } from "../state.js";
import { bindBehaviors, ofType, spacesOf, type BehaviorSpaces, type BoundBehavior } from "./behaviors.js";
import { Contacts } from "./contacts.js";
import { Environment } from "./environment.js";
import { limitFactor, totalPull } from "./forces.js";
import { settled } from "./home.js";
import { Integrator } from "./integrator.js";
import type { Moved, Substep } from "./substep.js";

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
      get: (name: string) => before[name],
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
      get: (name: string) => middle[name] ?? before[name],
      key,
      dt,
      timeLeft: sub(dt, this.#half),
    });
  }

  move(): Moved {
    const { moving, later } = this.#substep;
    // Sampling half way through the step makes forces that depend on the position second order.
    const sample = { position: this.#middle, velocity: this.#velocity, dt: moving };
    const lead = add(this.#half, later);
    const own = totalPull(this.#halfWay, vectorOf(this.#before, ACCELERATION), sample, lead);
    const inputs = this.#world.inputs({ age: add(this.#before.age, this.#half), sample, lead });
    const { acceleration, drag, ...surroundings } = this.#world.pull(own, inputs);
    const integrator = new Integrator(moving, drag);
    const contacts = new Contacts({
      context: this.#context,
      before: this.#before,
      substep: this.#substep,
      spaces: this.#spaces,
      world: this.#world,
      behaviors: this.#halfWay,
      path: { position: this.#position, middle: this.#middle, velocity: this.#velocity, drag },
      factors: integrator,
    });
    const held = contacts.supported(acceleration);
    const brake = this.#brake(held, integrator);
    const net = plus(held, brake);
    // The sweep reads the state that integration then overwrites in place.
    const swept = contacts.sweep(net, plus(acceleration, brake), inputs, surroundings);
    const [position, velocity] = integrator.step(this.#position, this.#velocity, net);
    const { state, ...ending } = contacts.amend(swept, position, velocity);
    const homes = ofType(this.#halfWay, "home");
    return {
      ...ending,
      state: homes.length > 0 ? { ...state, ...settled(homes, this.#before, state, net, sample) } : state,
      acceleration: net,
      drag,
      coasting:
        contacts.hasOwn || homes.length > 0
          ? undefined
          : integrator.coasting(this.#position, this.#velocity, net),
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
}

export function move(context: Context, before: State, substep: Substep): Moved {
  return new Mover(context, before, substep).move();
}

// What the names in expressions stand for, and where assignments go.
import type { Expression } from "../format/expression/expression.js";
import type { Param } from "../format/params.js";
import { Emitter } from "../kernel/generated/abi.js";
import { add, below, choose, least, mul, ratio, sub } from "./arithmetic.js";
import { evaluate, type Names } from "./expressions.js";
import type { State } from "./state.js";
import { apply, column, gather, type Term } from "./terms.js";
import { lengthOf } from "./vectors.js";

/** Whose names an expression sees. A world's behaviour has no params or attributes, and the world's clock. */
export interface Author {
  /** The address of the emitter. */
  owner: Term;
  /** 0 while it is paused. */
  running?: Term;
  params: readonly Param[];
  /** Where they begin in the emitter. */
  paramsOffset: number;
  attributes: readonly string[];
}

export interface Instant {
  /** An attribute of the state, by its name there. */
  get(name: string, fail: (problem: string) => never): Term;
  dt: Term;
  /** Seconds from this instant to the end of the step. */
  timeLeft: Term;
  key: Term;
}

/** Keeps a custom attribute apart from the built-in ones. */
export function attributeName(name: string): string {
  return `attribute ${name}`;
}

/** The attribute of the state that a name assigns. */
export function targetOf(name: string, { attributes }: Pick<Author, "attributes">): string {
  if (attributes.includes(name)) return attributeName(name);
  return name === "a" ? "alpha" : name;
}

export function namesAt(author: Author, { get, dt, timeLeft, key }: Instant): Names {
  const { owner, running = 1, params, paramsOffset } = author;
  const paramOf = (name: string): Param | undefined => params.find((param) => param.name === name);
  const read: Names["read"] = (name, channel, fail) => {
    const [stem, part] = name.split(".");
    const param = paramOf(stem);
    if (param)
      return gather(
        owner,
        paramsOffset + 4 * (param.index + (part ? "rgba".indexOf(part) : param.isColor ? channel : 0)),
      );
    const own = (attribute: string): Term => get(attribute, fail);
    switch (targetOf(name, author)) {
      case "pi":
        return Math.PI;
      case "dt":
        return dt;
      case "time": {
        const clock = apply("clockPhase", { emitter: owner, rate: 1, wraps: 0 }).result;
        return sub(choose(below(0, running), clock, gather(owner, Emitter.pausedClock)), timeLeft);
      }
      case "size":
        return ratio(own("size"), own("birthScale"));
      case "id":
        return apply("fromInteger", { a: column("id") }).result;
      case "t":
        return least(ratio(own("age"), own("life")), 1);
      case "speed":
        return lengthOf([own("vx"), own("vy"), own("vz")]);
      case "rotation":
        return own("age") === 0 ? own("rotation") : add(own("rotation"), mul(own("spin"), own("age")));
      default:
        return own(targetOf(name, author));
    }
  };
  return { read, key, isColor: (name) => paramOf(name)?.isColor ?? false };
}

export function namesIn(author: Author, state: State, instant: Omit<Instant, "get">): Names {
  return namesAt(author, { ...instant, get: (name) => state[name] });
}

/** Runs assignments in order. The state's `rotation` is that at age 0, so that a spin goes on from the new one. */
export function assign(
  assignments: readonly Expression[],
  listName: string,
  author: Author,
  start: State,
  instant: Omit<Instant, "get">,
): State {
  return assignments.reduce((state, assignment, index) => {
    const target = targetOf(assignment.target, author);
    const value = evaluate(assignment, namesIn(author, state, instant), `${listName}[${index}]`);
    if (target === "rotation") return { ...state, rotation: sub(value, mul(state.spin, state.age)) };
    return { ...state, [target]: target === "size" ? mul(value, state.birthScale) : value };
  }, start);
}

// What the names in expressions stand for, and where assignments go.
import type { Expression } from "../format/expression/expression.js";
import { VIEWPORT_NAMES, type POINTER_NAMES, type VIEW_SIZE } from "../format/expression/vocabulary.js";
import { COMPONENTS, findParam, type Param } from "../format/params.js";
import { World } from "../kernel/generated/abi.js";
import { evaluate, type Names } from "./expressions.js";
import { add, least, mul, ratio, sub } from "./ir/arithmetic.js";
import { apply, gather, owner, worldAddress, type Term } from "./ir/graph.js";
import { timeOf, type Clock } from "./ir/salt.js";
import { lengthOf } from "./ir/vectors.js";
import { attributeName, type State } from "./state.js";

/** Whose names an expression sees. A world's behaviour has no params or attributes, and the world's clock. */
export interface ExpressionScope {
  clock: Clock;
  params: readonly Param[];
  /** Where they begin in the emitter. */
  paramsOffset: number;
  attributes: readonly string[];
  /** Whether the state's `size` includes `birthScale`, as it does for scripts. */
  isSizeScaled: boolean;
}

export function worldScope(): ExpressionScope {
  const clock = { address: worldAddress(), offset: World.time };
  return { clock, params: [], paramsOffset: 0, attributes: [], isSizeScaled: false };
}

type ViewportName = (typeof VIEW_SIZE | typeof POINTER_NAMES)[number];

export function viewport(name: ViewportName): Term {
  return gather(worldAddress(), World[name]);
}

export interface Instant {
  /** An attribute of the state, by its name there. */
  get(name: string, fail: (problem: string) => never): Term;
  dt: Term;
  /** Seconds from this instant to the time on the clock. */
  timeLeft: Term;
  key(): Term;
}

/** The attribute of the state that a name assigns. */
export function targetOf(name: string, { attributes }: Pick<ExpressionScope, "attributes">): string {
  if (attributes.includes(name)) return attributeName(name);
  return name === "a" ? "alpha" : name;
}

/** What a name stands for if it is a param's, among the emitter's params that begin at `offset`. */
export function readParam(
  params: readonly Param[],
  offset: number,
  name: string,
  channel: number,
): Term | undefined {
  const [stem, part] = name.split(".");
  const param = findParam(params, stem);
  if (!param) return undefined;
  const component = part ? COMPONENTS[param.type].indexOf(part) : param.type === "color" ? channel : 0;
  return gather(owner(), offset + 4 * (param.index + component));
}

export function namesAt(scope: ExpressionScope, { get, dt, timeLeft, key }: Instant): Names {
  const { params, paramsOffset } = scope;
  const read: Names["read"] = (name, channel, fail) => {
    const param = readParam(params, paramsOffset, name, channel);
    if (param !== undefined) return param;
    const own = (attribute: string): Term => get(attribute, fail);
    if (VIEWPORT_NAMES.includes(targetOf(name, scope))) return viewport(name as ViewportName);
    switch (targetOf(name, scope)) {
      case "pi":
        return Math.PI;
      case "dt":
        return dt;
      case "time":
        return sub(timeOf(scope.clock), timeLeft);
      case "size":
        return scope.isSizeScaled ? ratio(own("size"), own("birthScale")) : own("size");
      case "id":
        return apply("fromInteger", { a: own("id") }).result;
      case "t":
        return least(ratio(own("age"), own("life")), 1);
      case "speed":
        return lengthOf([own("vx"), own("vy"), own("vz")]);
      case "rotation":
        return own("age") === 0 ? own("rotation") : add(own("rotation"), mul(own("spin"), own("age")));
      default:
        return own(targetOf(name, scope));
    }
  };
  return { read, key, isColor: (name) => findParam(params, name)?.type === "color" };
}

export function namesIn(
  scope: ExpressionScope,
  state: State,
  { dt, timeLeft, key }: Omit<Instant, "get">,
): Names {
  return namesAt(scope, { dt, timeLeft, key, get: (name) => state[name] });
}

/** Runs assignments in order, on the state itself. Its `rotation` is that at age 0, so that a spin goes on from the new one. */
export function assign(
  assignments: readonly Expression[],
  listName: string,
  scope: ExpressionScope,
  state: Record<string, Term>,
  instant: Omit<Instant, "get">,
): void {
  const names = namesIn(scope, state, instant);
  assignments.forEach((assignment, index) => {
    const target = targetOf(assignment.target, scope);
    const value = evaluate(assignment, names, `${listName}[${index}]`);
    if (target === "rotation") state.rotation = sub(value, mul(state.spin, state.age));
    else state[target] = target === "size" && scope.isSizeScaled ? mul(value, state.birthScale) : value;
  });
}

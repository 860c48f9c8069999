// The ops of a step that raise births and deaths.
import { HEARS_DEATHS, Motion, NEWBORN, Subject } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { channelsOf } from "../draw/channels.js";
import { scopeAt } from "../draw/shown.js";
import { add, below, choose, least } from "../ir/arithmetic.js";
import { apply, listOf, owner, whenNeeded, type Term } from "../ir/graph.js";
import type { Vec } from "../ir/vectors.js";
import type { State } from "../state.js";

/** The operands that tell the kernel of a particle, for its events. `changes` take the place of the state's. */
export function subjectOf(
  context: Context,
  state: State,
  changes: State,
  key: () => Term,
  timeLeft: Term,
): Term[] {
  const { layer, links } = context;
  const { x = state.x, y = state.y, z = state.z, vx = state.vx, vy = state.vy, vz = state.vz } = changes;
  const shown = links.some(({ inheritColor }) => inheritColor) ? { ...state, ...changes } : undefined;
  const channels = shown && channelsOf(layer, shown, scopeAt(context, shown, 0));
  const [r, g, b] = [channels?.r.whole() ?? 1, channels?.g.whole() ?? 1, channels?.b.whole() ?? 1];
  return listOf(Subject, {
    x,
    y,
    z,
    vx,
    vy,
    vz,
    r,
    g,
    b,
    owner: owner(),
    key: links.length > 0 ? key() : 0,
    timeLeft,
  });
}

export function reportBirths(context: Context, before: State, key: () => Term, dt: Term): void {
  if (!context.links.some(({ on }) => on === "birth")) return;
  const report = (): [] => {
    apply("reportBirths", { particle: subjectOf(context, before, {}, key, dt) });
    return [];
  };
  whenNeeded(NEWBORN, report, []);
}

/** What `reportDeaths` needs to go back from the end of a step. */
export interface Ending {
  survivors: Term;
  acceleration: Vec;
  drag: Term;
  dt: Term;
  moving: Term;
  /** As `sweep` leaves it. */
  lastAge: Term;
  normal: Vec;
  key(): Term;
}

export function reportDeaths(
  context: Context,
  after: State,
  { survivors, acceleration, drag, dt, moving, lastAge, normal, key }: Ending,
): void {
  const report = (): [] => {
    const [ax, ay, az] = acceleration;
    const ageAtDeath = choose(below(lastAge, 0), add(after.age, lastAge), least(after.age, lastAge));
    const subject = subjectOf(context, after, { age: ageAtDeath }, key, dt);
    const motion = listOf(Motion, { ax, ay, az, drag, dt: moving, age: after.age, life: lastAge });
    apply("reportDeaths", { survivors, particle: [...subject, ...motion, ...normal] });
    return [];
  };
  if (context.links.some(({ on }) => on === "death")) report();
  else whenNeeded(HEARS_DEATHS, report, []);
}

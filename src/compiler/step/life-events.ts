// The sub-emitters that give birth along their parents' paths. For each, a parent carries the share of an event that
// it has gathered, and the key of its next event.
import type { Link } from "../../format/links.js";
import { LifeStep } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, least, lerp, most, mul, ratio } from "../ir/arithmetic.js";
import { apply, asColumn, integer, listOf, type Term } from "../ir/graph.js";
import { salted } from "../ir/salt.js";
import { untransformVector } from "../ir/transforms.js";
import { along, lengthOf, minus, plus, ZERO } from "../ir/vectors.js";
import { namesAt } from "../names.js";
import { Scope } from "../scope.js";
import { POSITION, vectorOf, VELOCITY, type State } from "../state.js";
import { subjectOf } from "./events.js";
import type { Moved, Substep } from "./substep.js";

function lifeLinks({ links }: Context): Link[] {
  return links.filter(({ on }) => on === "life");
}

/** Event k comes when the integral reaches k + 0.5. */
export function lifeEventsAtBirth(context: Context, key: Term): State {
  const state: Record<string, Term> = {};
  for (const { index } of lifeLinks(context)) {
    state[`owed ${index}`] = asColumn(0.5);
    state[`event key ${index}`] = salted(key, `subEmitters[${index}]`);
  }
  return state;
}

type Travel = Record<"distance" | "startSpeed" | "endSpeed", Term>;

const NO_TRAVEL: Travel = { distance: 0, startSpeed: 0, endSpeed: 0 };

/** Through the world, in the effect's units. A bounce or a bend makes the path longer than its chord. */
function travelOf(
  context: Context,
  before: State,
  after: State,
  { dt }: Substep,
  { lastAge }: Moved,
): Travel {
  const carried = context.isLocal ? untransformVector(context.pose, context.velocity) : ZERO;
  const [startSpeed, endSpeed] = [before, after].map((state) =>
    lengthOf(plus(vectorOf(state, VELOCITY), carried)),
  );
  const seconds = most(add(dt, least(lastAge, 0)), 0);
  const chord = lengthOf(
    along(minus(vectorOf(after, POSITION), vectorOf(before, POSITION)), carried, seconds),
  );
  const distance = most(chord, mul(least(startSpeed, endSpeed), seconds));
  return { distance: ratio(distance, before.birthScale), startSpeed, endSpeed };
}

/** Gives the attributes that it changes. */
export function reportLifeEvents(
  context: Context,
  before: State,
  after: State,
  substep: Substep,
  motion: Moved,
): State {
  const { dt, moving, key } = substep;
  const changed: Record<string, Term> = {};
  for (const link of lifeLinks(context)) {
    const get = (name: string): Term => lerp(before[name], after[name], 0.5);
    const names = namesAt(context, { get, dt, timeLeft: add(mul(dt, 0.5), substep.later), key });
    const scope = new Scope({ key, names }, `subEmitters[${link.index}]`);
    const { distance, ...speeds } = link.perDistance
      ? travelOf(context, before, after, substep, motion)
      : NO_TRAVEL;
    const rate = scope.value("rate", link.rate ?? 0);
    const forDistance = mul(scope.value("perDistance", link.perDistance ?? 0), distance);
    const [owedName, keyName] = [`owed ${link.index}`, `event key ${link.index}`];
    const owed = add(before[owedName], add(mul(rate, dt), forDistance));
    const [ax, ay, az] = motion.acceleration;
    // prettier-ignore
    const step = listOf(LifeStep, {
      ax, ay, az, drag: motion.drag, moving, age: before.age, life: motion.lastAge,
      owed: before[owedName], rate, forDistance, ...speeds, feed: integer(link.index),
    });
    const reported = apply("reportLifeEvents", {
      owed,
      key: before[keyName],
      notDue: apply("isNotDue", { owed }).result,
      parent: [
        ...subjectOf(context, before, {}, key, dt),
        ...subjectOf(context, after, {}, key, dt),
        ...step,
      ],
    });
    changed[owedName] = reported.owed;
    changed[keyName] = reported.key;
  }
  return changed;
}

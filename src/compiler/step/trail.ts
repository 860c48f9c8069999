// The positions that a particle remembers, for its trail.
import type { Trail } from "../../format/generated/checked.js";
import { Chord, NEWBORN } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { shownPosition } from "../draw/shown.js";
import { choose, mul } from "../ir/arithmetic.js";
import { apply, ifNeeded, listOf, type Term } from "../ir/graph.js";
import type { State } from "../state.js";

/** In segments. Each costs three columns. */
const LONGEST_LAG = 64;

/** The kernel's `END_SLOTS`. */
const END_COLUMNS = ["endX", "endY", "endZ", "unlived"];

/** Positions a second. */
export function trailRate({ segments, duration }: Trail): number {
  return Math.fround(segments / duration);
}

/** One more than its segments, and as many again as drawing can lag behind a fixed step. */
export function historyColumns({ layer: { trail }, fixedStep }: Context): string[] {
  if (!trail) return [];
  const lag = Math.min(Math.ceil(fixedStep * trailRate(trail)), LONGEST_LAG);
  return Array.from({ length: 3 * (trail.segments + 1 + lag) }, (_, index) => `history ${index}`);
}

/** They come just before the history. */
export function endColumns({ layer }: Context): string[] {
  return layer.trail ? END_COLUMNS : [];
}

/** `history` is the slot of the first, and `lastAge` is as `sweep` leaves it. After a jump, all the positions are noted afresh, along the line of the step. */
export function remember(
  context: Context,
  history: number,
  before: State,
  after: State,
  { dt, lastAge, survivors }: Record<"dt" | "lastAge" | "survivors", Term>,
  hasJumped: () => Term,
): void {
  const { trail } = context.layer;
  if (!trail) return;
  const [from, to] = [before, after].map(({ age }) => mul(age, trailRate(trail)));
  const [[x0, y0, z0], [x1, y1, z1]] = [shownPosition(context, before, dt), shownPosition(context, after, 0)];
  const points = historyColumns(context).length / 3;
  apply("remember", {
    since: ifNeeded(NEWBORN, -1, choose(hasJumped(), -1, from)),
    from,
    to,
    x0,
    y0,
    z0,
    x1,
    y1,
    z1,
    history,
    points,
  });
  const ages = { startAge: before.age, age: after.age, life: lastAge };
  const step = listOf(Chord, { x0, y0, z0, x1, y1, z1, ...ages, rate: trailRate(trail) });
  apply("rememberDeaths", { survivors, history, points, step });
}

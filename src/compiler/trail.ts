// The places that a particle remembers, for its trail.
import type { Trail } from "../format/generated/checked.js";
import { mul } from "./arithmetic.js";
import type { Context } from "./context.js";
import type { Layout, State } from "./state.js";
import { action, type Call, type Term } from "./terms.js";
import { shownPlace } from "./views.js";

/** In segments. Each costs three columns. */
const LONGEST_LAG = 64;

/** Places a second. */
export function trailRate({ segments, duration }: Trail): number {
  return Math.fround(segments / duration);
}

/** One more than its segments, and as many again as the picture can lag behind a fixed step. */
export function historyColumns({ layer: { trail }, variant }: Context): string[] {
  if (!trail) return [];
  const lag = Math.min(Math.ceil(variant.fixedStep * trailRate(trail)), LONGEST_LAG);
  return Array.from({ length: 3 * (trail.segments + 1 + lag) }, (_, index) => `history ${index}`);
}

export function remember(context: Context, layout: Layout, before: State, after: State, dt: Term): Call[] {
  const { trail } = context.layer;
  if (!trail) return [];
  const history = historyColumns(context);
  const [from, to] = [before, after].map(({ age }) => mul(age, trailRate(trail)));
  const [[x0, y0, z0], [x1, y1, z1]] = [shownPlace(context, before, dt), shownPlace(context, after, 0)];
  const ring = { history: layout.columns.indexOf(history[0]), places: history.length / 3 };
  return [action("remember", { since: from === 0 ? -1 : from, from, to, x0, y0, z0, x1, y1, z1, ...ring })];
}

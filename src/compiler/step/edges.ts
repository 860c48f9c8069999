// The behaviour `edges`. A side that bounces is a plane collider; the others act at the end of the step.
import { VIEW_SIZE } from "../../format/expression/vocabulary.js";
import { behaviorsOf, sidesWith } from "../../format/rules.js";
import type { Context } from "../context.js";
import { channelsOf } from "../draw/channels.js";
import { scopeAt, shownPosition } from "../draw/shown.js";
import {
  add,
  below,
  choose,
  either,
  magnitude,
  most,
  mul,
  negate,
  ratio,
  roundDown,
  where,
} from "../ir/arithmetic.js";
import type { Term } from "../ir/graph.js";
import { IDENTITY, transformPoint, transformVector, untransformVector } from "../ir/transforms.js";
import { inDimensions, minus, type Vec } from "../ir/vectors.js";
import { viewport } from "../names.js";
import { Scope } from "../scope.js";
import { POSITION, vectorOf, VELOCITY, type State } from "../state.js";
import { ofType, type BoundBehavior } from "./behaviors.js";
import type { Solid } from "./obstacles.js";

const NOWHERE = { x: 0, y: 0, z: 0 };

/** The axis of one of the `SIDES`, and -1 or 1 for its end of that. */
function sideAt(index: number): [axis: number, sign: number] {
  return [index >> 1, (index & 1) * 2 - 1];
}

function halfView(axis: number): Term {
  return mul(viewport(VIEW_SIZE[axis]), 0.5);
}

/** As it is drawn, in the layer's space. */
function sizeOf(context: Context, state: State): Term {
  const size = channelsOf(context.layer, state, scopeAt(context, state, 0)).size.whole();
  return mul(most(size, 0), context.isSizeScaled ? 1 : state.birthScale);
}

export function sideCollidersOf(
  context: Context,
  state: State,
  all: readonly BoundBehavior[],
): BoundBehavior<Solid>[] {
  return ofType(all, "edges").flatMap((bound) =>
    sidesWith(bound.settings, "bounce").map((side) => {
      const [axis, sign] = sideAt(side);
      const terms: Record<string, Term | undefined> = {
        [`shape.position.${POSITION[axis]}`]: mul(halfView(axis), sign),
        particleRadius: ratio(mul(sizeOf(context, state), 0.5), state.birthScale),
        bounce: bound.scope.value("bounce", bound.settings.bounce),
      };
      const normal = { ...NOWHERE, [POSITION[axis]]: -sign };
      // prettier-ignore
      const settings: Solid = {
        type: "collider", shape: { type: "plane", normal, position: NOWHERE, rotation: NOWHERE }, space: "world",
        inside: false, response: "bounce", bounce: 1, friction: 0, particleRadius: 1, energyLoss: 0, minImpact: 0,
      };
      const scope = new Scope({ ...bound.scope.source, shiftAt: undefined, numberAt: (path) => terms[path] });
      return { ...bound, settings, scope };
    }),
  );
}

/** How far beyond its position a particle is drawn at any rotation: for a size of 1, and for a speed of 1. */
function reachOf({ layer: { render, sprite } }: Context): [number, number] {
  const { mode, aspect, stretch } = render;
  const isRound = mode !== "mesh" && (sprite.texture === "soft" || sprite.texture === "circle");
  const diameter = isRound ? Math.max(aspect, 1) : Math.sqrt((mode === "mesh" ? 2 : 1) + aspect * aspect);
  const pivot = Math.abs(sprite.pivot.x) + Math.abs(aspect * sprite.pivot.y);
  return [diameter / 2 + pivot, mode === "stretched" ? stretch * (0.5 + Math.abs(sprite.pivot.y)) : 0];
}

export interface Crossing {
  /** What a wrap adds to the position. */
  jump: Vec;
  isKilled: Term;
}

/** For the particles that are wholly beyond a side, and moving away. One that is born outside may still come in. */
export function crossingOf(context: Context, before: State, after: State): Crossing {
  const { layer, isLocal, pose, dimensions } = context;
  const space = isLocal ? pose : IDENTITY;
  const jump: [Term, Term, Term] = [0, 0, 0];
  let isKilled: Term = 0;
  for (const edges of behaviorsOf(layer, "edges")) {
    const position = transformPoint(space, shownPosition(context, after, 0));
    const travel = transformVector(space, minus(vectorOf(after, POSITION), vectorOf(before, POSITION)));
    const velocity = transformVector(space, vectorOf(after, VELOCITY));
    const [perSize, perSpeed] = reachOf(context);
    const radius = mul(mul(sizeOf(context, after), space.scale), perSize);
    for (const response of ["wrap", "kill"] as const) {
      // A wrap waits for the trail. That of the dead drains by itself.
      const seconds = perSpeed + (response === "wrap" ? (layer.trail?.duration ?? 0) : 0);
      for (const [axis, sign] of sidesWith(edges, response).map(sideAt)) {
        const limit = add(add(halfView(axis), radius), mul(magnitude(velocity[axis]), seconds));
        const outward = mul(position[axis], sign);
        const isOut = where(below(limit, outward), below(0, mul(travel[axis], sign)));
        const period = mul(limit, 2);
        const laps = roundDown(ratio(add(outward, limit), period));
        if (response === "kill") isKilled = either(isKilled, isOut);
        else jump[axis] = choose(isOut, mul(mul(laps, period), negate(sign)), jump[axis]);
      }
    }
  }
  return { jump: inDimensions(untransformVector(space, jump), dimensions), isKilled };
}

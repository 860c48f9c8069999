// What a new size of the view does to the living. Each particle keeps the size that it last saw, so one whose emitter
// was paused catches up in its next step.
import { VIEW_SIZE } from "../../format/expression/vocabulary.js";
import { behaviorsOf } from "../../format/rules.js";
import { Emitter, STRETCHED } from "../../kernel/generated/abi.js";
import { sampleShape } from "../birth/shapes.js";
import type { Context } from "../context.js";
import { div, either, mul, sub, unequal, where } from "../ir/arithmetic.js";
import { owner, type Term } from "../ir/graph.js";
import { transformPoint, transformVector, untransformVector } from "../ir/transforms.js";
import {
  gatherVector,
  inDimensions,
  minus,
  ONES,
  perAxis,
  plus,
  scaled,
  vectorIfNeeded,
  type Vec,
} from "../ir/vectors.js";
import { namesIn, viewport } from "../names.js";
import { Scope } from "../scope.js";
import { readsAny } from "../shifts.js";
import { asState, HOME, POSITION, vectorOf, type State } from "../state.js";

const SEEN = ["seenWidth", "seenHeight"];

/** The positions that follow the view's size: a particle's own in the shape `view`, and any home that depends on it. */
function followersOf({ layer }: Context): (typeof POSITION)[] {
  const homes = behaviorsOf(layer, "home").length > 0 ? [HOME] : [];
  return layer.shape.type === "view" ? [POSITION, ...homes] : readsAny(layer.shape, VIEW_SIZE) ? homes : [];
}

export function resizedAttributes(context: Context): string[] {
  const followers = followersOf(context);
  return followers.length > 0 ? [...SEEN, ...followers.flat()] : [];
}

export function seenView(context: Context): State {
  if (followersOf(context).length === 0) return {};
  return { [SEEN[0]]: viewport(VIEW_SIZE[0]), [SEEN[1]]: viewport(VIEW_SIZE[1]) };
}

/** How far a point moves that keeps its share of the view's width and height. */
function stretchOf({ isLocal, pose }: Context, state: State, point: Vec): Vec {
  const inWorld = isLocal ? transformPoint(pose, point) : point;
  const [x, y] = VIEW_SIZE.map((name, axis) =>
    mul(inWorld[axis], sub(div(viewport(name), state[SEEN[axis]]), 1)),
  );
  return isLocal ? untransformVector(pose, [x, y, 0]) : [x, y, 0];
}

/** How far a particle's place in its shape moves. Its draws are hashes of its key, so the place can be worked out again. */
function shapeChangeOf(context: Context, state: State, key: () => Term): Vec {
  const { layer, dimensions, isLocal, pose } = context;
  const now = new Scope({ key, names: namesIn(context, state, { dt: 0, timeLeft: 0, key }) }, "shape");
  const seen = VIEW_SIZE.reduce(
    (scope, name, axis) =>
      scope.withName(name, (usual) => (usual() === viewport(name) ? state[SEEN[axis]] : usual())),
    now,
  );
  const [to, from] = [now, seen].map((scope) => sampleShape(layer.shape, scope, dimensions).position);
  const isResized = VIEW_SIZE.map((name, axis) => unequal(viewport(name), state[SEEN[axis]])).reduce(either);
  const change = scaled(
    minus(to, from),
    vectorIfNeeded(STRETCHED, gatherVector(owner(), Emitter.stretch), ONES),
  );
  const posed = isLocal ? change : transformVector(pose, change);
  return perAxis((axis) => where(isResized, posed[axis]));
}

/** The attributes that change, at the start of a step. */
export function resized(context: Context, state: State, key: () => Term): State {
  const changes = { ...seenView(context) };
  for (const names of followersOf(context)) {
    const point = vectorOf(state, names);
    const change =
      context.layer.shape.type === "view"
        ? stretchOf(context, state, point)
        : shapeChangeOf(context, state, key);
    Object.assign(changes, asState(names, plus(point, inDimensions(change, context.dimensions))));
  }
  return changes;
}

// A particle as it is shown, by `read` or by a renderer.
import { expressionsIn } from "../../format/expression/expression.js";
import { blendOf, frameCount } from "../../format/rules.js";
import { Emitter, FADED, TINTED } from "../../kernel/generated/abi.js";
import type { Context, Pose } from "../context.js";
import { withInheritedRotation } from "../inherited-rotation.js";
import { add, clamp, finite, mul, roundDown } from "../ir/arithmetic.js";
import { apply, ifNeeded, owner, type Term } from "../ir/graph.js";
import { IDENTITY, transformPoint, type Transform } from "../ir/transforms.js";
import { along, ONES, scaled, vectorIfNeeded, type Vec } from "../ir/vectors.js";
import { namesIn, targetOf } from "../names.js";
import { Scope } from "../scope.js";
import { MIRROR, POSITION, vectorOf, type State } from "../state.js";
import { fadeOf } from "../step/fade.js";
import { channelsOf, withCurvesApplied, type Channels } from "./channels.js";

/** For the values that are worked out whenever a particle is shown. */
export function scopeAt(context: Context, state: State, timeLeft: Term): Scope {
  const key = (): Term => state.key ?? context.ownKey();
  return new Scope({
    key,
    names: namesIn(context, state, { dt: context.field(Emitter.step), timeLeft, key }),
  });
}

/** With the layer's `offset`, in its space. */
export function shownPosition(context: Context, state: State, timeLeft: Term): Vec {
  const offset = scopeAt(context, state, timeLeft).vector("offset", context.layer.offset);
  return along(vectorOf(state, POSITION), scaled(offset, vectorOf(state, MIRROR)), state.birthScale);
}

/** Expressions and scripts may leave anything in a size or a colour, and drawing needs them within range. */
function withinRange(context: Context, state: State): State {
  const { scripts, onSpawn, onUpdate } = context.layer;
  if (scripts.length + onSpawn.length + onUpdate.length === 0) return state;
  const assigned = [...onSpawn, ...onUpdate].map(({ target }) => targetOf(target, context));
  const clamped = { ...state };
  for (const name of ["size", "r", "g", "b", "alpha"]) {
    if (scripts.length > 0 || assigned.includes(name))
      clamped[name] = clamp(finite(state[name]), 0, name === "size" ? Infinity : 1);
  }
  return clamped;
}

export interface ShownParticle {
  state: State;
  scope: Scope;
  /** Seconds from then to the end of the step. */
  timeLeft: Term;
  /** The emitter's. */
  pose: Pose;
  /** The layer's space in the world's. */
  space: Transform;
  /** In world coordinates. */
  position: Vec;
  channels: Channels;
  /** Its emitter's scale: as it is in local space, and as it was at the birth in world space. */
  emitterScale: Term;
  /** What its size is multiplied by, and 1 or -1 for each axis. */
  scale: Term;
  mirror: Vec;
  /** The emitter's `tint`, and its `alpha` with the fade after a stop. */
  tint: Vec;
  opacity: Term;
  /** In degrees, before it is mirrored. */
  rotation: Term;
  frame: Term;
}

/** `pose` is the emitter's `timeLeft` before the end of the step, which is when the particle has this state. */
export function showParticle(context: Context, state: State, pose: Pose, timeLeft: Term): ShownParticle {
  const { layer, isLocal } = context;
  const space = isLocal ? pose : IDENTITY;
  const scope = scopeAt(context, state, 0);
  const isFree =
    layer.scripts.length > 0 || expressionsIn([layer.sprite, layer.onSpawn, layer.onUpdate]).length > 0;
  const cell = (): Term =>
    apply("cycleFrames", {
      age: 0,
      slack: 0,
      fps: 0,
      start: roundDown(finite(state.frame)),
      frames: frameCount(layer.sprite),
    }).result;
  const { x, y, z, w } = apply("gatherVector", { address: owner(), offset: Emitter.tint });
  const rotation = add(isFree ? finite(state.rotation) : state.rotation, mul(state.spin, state.age));
  const channels = channelsOf(layer, withinRange(context, state), scope);
  const fade = fadeOf(state);
  // What is opaque has no alpha to lose, so it shrinks.
  const isOpaque = blendOf(layer) === "opaque" || layer.trail?.blend === "opaque";
  return {
    state,
    scope,
    timeLeft,
    pose,
    space,
    position: transformPoint(space, shownPosition(context, state, timeLeft)),
    channels: layer.material ? withCurvesApplied(channels) : channels,
    emitterScale: isLocal ? pose.scale : state.birthScale,
    scale: mul(isLocal ? pose.scale : context.isSizeScaled ? 1 : state.birthScale, isOpaque ? fade : 1),
    mirror: isLocal ? pose.mirror : vectorOf(state, MIRROR),
    tint: vectorIfNeeded(TINTED, [x, y, z], ONES),
    opacity: mul(ifNeeded(FADED, w, 1), fade),
    // A mesh in local space turns with its emitter already.
    rotation:
      isLocal && layer.render.mode !== "mesh" ? withInheritedRotation(context, pose, rotation) : rotation,
    frame: isFree && state.frame !== 0 ? cell() : state.frame,
  };
}

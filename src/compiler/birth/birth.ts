// A particle's state at its birth.
import { BIRTH_PLACE } from "../../format/expression/vocabulary.js";
import type { Vector } from "../../format/generated/checked.js";
import type { Link } from "../../format/links.js";
import { behaviorsOf, frameCount, isBlade, isOriented } from "../../format/rules.js";
import {
  Emitter,
  Event,
  EVENT_SLOT,
  ID_SLOT,
  LifeEvent,
  SIBLING_SLOT,
  STRETCHED,
  TIME_LEFT_SLOT,
} from "../../kernel/generated/abi.js";
import { isAnimated } from "../changes.js";
import { POSED, type Context, type Pose } from "../context.js";
import { channelsAtBirth } from "../draw/channels.js";
import { withInheritedRotation } from "../inherited-rotation.js";
import { least, ratio } from "../ir/arithmetic.js";
import { apply, column, gather, owner, type Term } from "../ir/graph.js";
import { salted } from "../ir/salt.js";
import {
  basisOf,
  IDENTITY,
  mirrored,
  multiplied,
  NO_ROTATION,
  rotate,
  transformPoint,
  transformVector,
  untransformPoint,
  transposed,
  untransformVector,
  type Quaternion,
  type Transform,
} from "../ir/transforms.js";
import {
  along,
  gatherVector,
  inDimensions,
  ONES,
  perAxis,
  plus,
  scaled,
  times,
  unit,
  vectorIfNeeded,
  ZERO,
  type Vec,
} from "../ir/vectors.js";
import { assign, namesAt, type Instant } from "../names.js";
import { Scope } from "../scope.js";
import {
  ACCELERATION,
  asState,
  attributeName,
  birthRotationState,
  HEADING,
  HOME,
  POSITION,
  vectorOf,
  VELOCITY,
  type State,
} from "../state.js";
import { keepsHeading } from "../step/heading.js";
import { lifeEventsAtBirth } from "../step/life-events.js";
import { seenView } from "../step/resize.js";
import { arcTo, spreadAbout } from "./directions.js";
import type { ShapeSample } from "./pieces.js";
import { sampleShape } from "./shapes.js";
import { onSurface, type Start } from "./surface.js";

/** What a particle starts from: its emitter, or its parent's event. */
interface Origin {
  key: Term;
  /** The emitter's, at the moment of the birth. */
  pose: Pose;
  /** In world coordinates. Without one, the emitter's own. */
  position?: Vec;
  /** Turns the shape and the velocities, in the emitter's axes. */
  alignment?: Quaternion;
  velocity(scope: Scope): Vec;
  tint: Vec;
}

/** Of a child's number among its siblings, its sub-emitter, and the key at this offset in its event. */
function childKey({ parent, index }: Link, offset: number): Term {
  const family = salted(gather(column(EVENT_SLOT), offset), `layers[${parent}].subEmitters[${index}]`);
  return apply("hash", { key: column(SIBLING_SLOT), salt: family }).result;
}

function alignmentOf({ dimensions }: Context, { align }: Link, pose: Pose): Quaternion | undefined {
  if (!align) return undefined;
  const target = gatherVector(column(EVENT_SLOT), align === "normal" ? Event.normal : Event.leaving);
  return arcTo(unit(inDimensions(rotate(transposed(pose.basis), target), dimensions)));
}

function originOf(context: Context, feed: Link | undefined): Origin {
  const pose = context.earlierPose(() =>
    least(ratio(column(TIME_LEFT_SLOT), context.field(Emitter.step)), 1),
  );
  if (!feed) return { key: context.ownKey(), pose, velocity: () => ZERO, tint: ONES };
  const event = column(EVENT_SLOT);
  return {
    key: childKey(feed, Event.key),
    pose,
    position: gatherVector(event, Event.position),
    alignment: alignmentOf(context, feed, pose),
    velocity: (scope) =>
      times(gatherVector(event, Event.leaving), scope.value("parent.inheritVelocity", feed.inheritVelocity)),
    tint: feed.inheritColor ? gatherVector(event, Event.color) : ONES,
  };
}

/** The space in which the layer's shape and velocities are given, in the layer's. */
function birthSpace({ isLocal }: Context, { position, pose }: Origin): Transform {
  if (isLocal) return { ...IDENTITY, origin: position ? untransformPoint(pose, position) : ZERO };
  return { ...pose, origin: position ?? pose.origin };
}

/** Attributes that are worked out together: their names, and how. */
type Part = [names: readonly string[], build: () => State];

function partsOf(context: Context, origin: Origin, scope: Scope): Part[] {
  const { layer, dimensions } = context;
  const { sprite, energy } = layer;
  const space = birthSpace(context, origin);
  const alignment = origin.alignment && basisOf(origin.alignment, ONES, 0);
  let sample: Required<ShapeSample> | undefined;
  const shape = (): Required<ShapeSample> =>
    (sample ??= sampleShape(layer.shape, scope.at("shape"), dimensions));
  const flat = (name: string, vector: Vector): Vec => inDimensions(scope.vector(name, vector), dimensions);
  const single = (name: string, build: () => Term): Part => [[name], () => ({ [name]: build() })];
  const frames = frameCount(sprite);

  /** The view is where it is whatever the emitter's pose, but at the emitter's depth. */
  function inView(point: Vec): Vec {
    const inWorld = plus(point, [0, 0, origin.pose.origin[2]]);
    return context.isLocal ? inDimensions(untransformPoint(origin.pose, inWorld), dimensions) : inWorld;
  }

  let started: Start | undefined;
  function start(): Start {
    if (started) return started;
    const stretch = vectorIfNeeded(STRETCHED, gatherVector(owner(), Emitter.stretch), ONES);
    const position =
      layer.shape.type === "view"
        ? inView(shape().position)
        : transformPoint(space, rotate(alignment, scaled(shape().position, stretch)));
    const own = { position, direction: shape().direction };
    // A sub-emitter's shape lies about its parent.
    const mayFollow = layer.shape.type === "mesh" && !origin.position;
    return (started = mayFollow ? onSurface(context, origin.pose, scope.at("shape"), own) : own);
  }

  function velocity(): Vec {
    const aim = layer.direction ? unit(flat("direction", layer.direction)) : start().direction;
    const direction = spreadAbout(aim, scope.value("spread", layer.spread), scope.at("spread"), dimensions);
    const own = along(flat("velocity", layer.velocity), direction, scope.value("speed", layer.speed));
    const inherited = along(
      origin.velocity(scope),
      gatherVector(owner(), Emitter.inheritedVelocity),
      scope.value("inheritVelocity", layer.inheritVelocity),
    );
    return plus(
      transformVector(space, rotate(alignment, own)),
      context.isLocal ? untransformVector(context.pose, inherited) : inherited,
    );
  }

  /** Constant numbers need no columns until an emitter is posed. */
  function acceleration(): Vec {
    const own = flat("acceleration", layer.acceleration);
    return vectorIfNeeded(POSED, transformVector(space, own), own);
  }

  function rotation(): Term {
    const own = scope.value("rotation", layer.rotation);
    return context.isLocal || isOriented(layer.render)
      ? own
      : withInheritedRotation(context, origin.pose, own);
  }

  const tint = (): Vec => ("useColor" in layer.shape ? scaled(shape().tint, origin.tint) : origin.tint);
  const channels = (
    name: "size" | "alpha" | "color",
    names: string[],
    factors: () => readonly Term[],
  ): Part[] => [
    [names, () => channelsAtBirth(layer, name, "start", scope, factors())],
    [[], () => channelsAtBirth(layer, name, "end", scope, factors())],
  ];
  const startFrame =
    sprite.startFrame === "random" ? ([0, frames - 1] as [number, number]) : sprite.startFrame;
  return [
    [POSITION, () => asState(POSITION, start().position)],
    [VELOCITY, () => asState(VELOCITY, velocity())],
    [ACCELERATION, () => asState(ACCELERATION, acceleration())],
    ...channels("size", ["size"], () => [context.isSizeScaled ? space.scale : 1]),
    ...channels("alpha", ["alpha"], () => []),
    ...channels("color", ["r", "g", "b"], tint),
    single("life", () => (layer.life === "forever" ? Infinity : scope.value("life", layer.life))),
    single("rotation", rotation),
    single("spin", () => scope.value("spin", layer.spin)),
    single("frame", () => scope.wholeValue("sprite.startFrame", startFrame)),
    single("fps", () => (frames > 1 ? scope.value("sprite.fps", sprite.fps ?? 0) : 0)),
    single("energy", () => (energy ? scope.value("energy.start", energy.start) : 1)),
    single("energyDecay", () => (energy ? scope.value("energy.decay", energy.decay) : 0)),
    single("minEnergy", () => (energy ? scope.value("energy.min", energy.min) : -Infinity)),
    ...context.attributes.map((name) =>
      single(attributeName(name), () => scope.value(`attributes.${name}`, layer.attributes[name])),
    ),
  ];
}

/** What a particle keeps of its emitter at its birth. The position is kept only where an expression asks for it. */
function inheritedState({ layer, isLocal, dimensions }: Context, { position, pose }: Origin): State {
  const [x, y, z] = isLocal ? ONES : pose.mirror;
  const birth = perAxis((axis) => (layer.names.has(BIRTH_PLACE[axis]) ? (position ?? pose.origin)[axis] : 0));
  // prettier-ignore
  return {
    birthX: birth[0], birthY: birth[1], birthZ: birth[2], birthScale: isLocal ? 1 : pose.scale,
    mirrorX: x, mirrorY: y, mirrorZ: dimensions === 2 ? 1 : z,
  };
}

/** A blade and an oriented mesh keep the axes of their birth, in the layer's space. */
function orientationState(context: Context, { pose, alignment = NO_ROTATION }: Origin): State {
  const { render } = context.layer;
  if (!isBlade(render) && !isOriented(render)) return {};
  return {
    ...birthRotationState(
      context.isLocal ? alignment : multiplied(pose.rotation, mirrored(alignment, pose.mirror)),
    ),
    ...(keepsHeading(context) && asState(HEADING, ZERO)),
  };
}

/**
 * A ribbon joins the children along one parent's path, with a strand for each of `count`; or the children of one
 * event; or else what an emitter has borne since it started or jumped.
 */
function stripOf(context: Context, feed: Link | undefined): Term {
  if (feed?.on === "life") return childKey(feed, LifeEvent.parent);
  return feed && feed.count !== 1 ? gather(column(EVENT_SLOT), Event.key) : context.field(Emitter.strip);
}

/** For a birth by the layer's own emission, or by one of the sub-emitters that feed it. */
export function birthState(context: Context, feed?: Link): State {
  const { layer } = context;
  const origin = originOf(context, feed);
  const state: Record<string, Term> = {
    id: column(ID_SLOT),
    age: 0,
    ageError: 0,
    hold: 0,
    ...inheritedState(context, origin),
    ...orientationState(context, origin),
    ...lifeEventsAtBirth(context, origin.key),
    ...seenView(context),
  };
  const begun = new Set<Part>();
  const build = (part: Part): void => {
    if (begun.has(part)) return;
    begun.add(part);
    Object.assign(state, part[1]());
  };
  // Start values may read each other, so each is worked out when it is first needed.
  const get: Instant["get"] = (name, fail) => {
    for (const part of parts) if (part[0].includes(name)) build(part);
    return (
      state[name] ??
      fail("this start value is not known yet, as it depends on this expression. Use `onSpawn`.")
    );
  };
  const timeLeft = column(TIME_LEFT_SLOT);
  const key = (): Term => origin.key;
  const instant = { dt: timeLeft, timeLeft, key };
  const parts = partsOf(context, origin, new Scope({ key, names: namesAt(context, { ...instant, get }) }));
  parts.forEach(build);

  assign(layer.onSpawn, "onSpawn", context, state, instant);
  if (behaviorsOf(layer, "home").length > 0)
    Object.assign(state, asState(HOME, inDimensions(vectorOf(state, POSITION), context.dimensions)));
  state.startFrame = isAnimated(context) ? state.frame : 0;
  // A child's key cannot be worked out again from its number.
  if (context.feeds.length > 0) state.key = origin.key;
  state.strip = layer.render.mode === "ribbon" ? stripOf(context, feed) : 0;
  state.hitKey = context.links.some(({ on }) => on === "collision") ? origin.key : 0;
  // The first step writes the age, but a script's `onSpawn` comes before it.
  if (layer.scripts.length > 0) state.age = state.dt = timeLeft;
  else delete state.age;
  return state;
}

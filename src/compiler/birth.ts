// A particle's state at its birth.
import { mentions } from "../format/expression/expression.js";
import { BIRTH_PLACE } from "../format/expression/vocabulary.js";
import type { Vector } from "../format/generated/checked.js";
import type { Link } from "../format/links.js";
import { frameCount } from "../format/rules.js";
import { Emitter, Event, World } from "../kernel/generated/abi.js";
import { least, mul, ratio } from "./arithmetic.js";
import { crowdColumns } from "./behaviors.js";
import { isAnimated } from "./changes.js";
import type { Context } from "./context.js";
import { spreadAbout } from "./directions.js";
import { pointIn, pointOut, SAME_FRAME, vectorIn, vectorOut, type Frame } from "./frames.js";
import { lookAtBirth, needsBirthScale } from "./look.js";
import { assign, attributeName, namesAt, type Instant } from "./names.js";
import { salted } from "./salt.js";
import { Scope } from "./scope.js";
import { placeIn, type Place } from "./shapes.js";
import { ACCELERATION, asState, POSITION, VELOCITY, type State } from "./state.js";
import { apply, column, gather, type Term } from "./terms.js";
import { along, gatherVector, inDimensions, perAxis, plus, times, unit, ZERO, type Vec } from "./vectors.js";

/** What a particle starts from: its emitter, or its parent's event. */
interface Source {
  key: Term;
  /** In world coordinates. Without one, the emitter's own place. */
  position?: Vec;
  velocity(scope: Scope): Vec;
  tint: Vec;
}

function sourceOf(context: Context, feed: Link | undefined): Source {
  if (!feed) return { key: context.ownKey, velocity: () => ZERO, tint: [1, 1, 1] };
  // The kernel leaves the event's address in x, and the child's number among its siblings in y.
  const event = column("x");
  const family = salted(gather(event, Event.key), `layers[${feed.parent}].subEmitters[${feed.index}]`);
  const key = apply("hash", { key: column("y"), salt: family }).result;

  return {
    key,
    position: gatherVector(event, Event.position),
    velocity: (scope) =>
      times(gatherVector(event, Event.velocity), scope.value("parent.inheritVelocity", feed.inheritVelocity)),
    tint: feed.inheritColor ? gatherVector(event, Event.color) : [1, 1, 1],
  };
}

function poseAtBirth(context: Context): Frame {
  return context.earlierPose(least(ratio(column("age"), gather({ symbol: "world" }, World.step)), 1));
}

/** The space in which the layer's shape and velocities are given, at the moment of the birth. */
function birthFrame(context: Context, { position }: Source): Frame {
  if (context.isLocal)
    return { ...SAME_FRAME, origin: position ? pointIn(poseAtBirth(context), position) : ZERO };
  const pose = poseAtBirth(context);
  return { ...pose, origin: position ?? pose.origin };
}

/** Attributes that are worked out together: their names, and how. */
type Part = [names: readonly string[], build: () => State];

function partsOf(context: Context, source: Source, scope: Scope): Part[] {
  const { layer, dimensions } = context;
  const { sprite, energy } = layer;
  const frame = birthFrame(context, source);
  const place = (): Required<Place> => placeIn(layer.shape, scope.at("shape"), dimensions);
  const flat = (name: string, vector: Vector): Vec => inDimensions(scope.vector(name, vector), dimensions);
  const single = (name: string, build: () => Term): Part => [[name], () => ({ [name]: build() })];
  const frames = frameCount(sprite);

  function velocity(): Vec {
    const aim = layer.direction ? unit(flat("direction", layer.direction)) : place().direction;
    const direction = spreadAbout(aim, scope.value("spread", layer.spread), scope.at("spread"), dimensions);
    const own = along(flat("velocity", layer.velocity), direction, scope.value("speed", layer.speed));
    const share = scope.value("inheritVelocity", layer.inheritVelocity);
    const inherited = along(source.velocity(scope), context.velocity, share);
    return plus(vectorOut(frame, own), context.isLocal ? vectorIn(context.pose, inherited) : inherited);
  }

  const tint = (): Vec => (layer.shape.type === "image" ? place().tint : [1, 1, 1]);
  const look = (name: "size" | "alpha" | "color", names: string[], factors: () => Term[]): Part[] => [
    [names, () => lookAtBirth(layer, name, "start", scope, factors())],
    [[], () => lookAtBirth(layer, name, "end", scope, factors())],
  ];
  return [
    [POSITION, () => asState(POSITION, pointOut(frame, place().position))],
    [VELOCITY, () => asState(VELOCITY, velocity())],
    [ACCELERATION, () => asState(ACCELERATION, vectorOut(frame, flat("acceleration", layer.acceleration)))],
    ...look("size", ["size"], () => [frame.scale]),
    ...look("alpha", ["alpha"], () => []),
    ...look("color", ["r", "g", "b"], () => tint().map((part, axis) => mul(part, source.tint[axis]))),
    single("life", () => (layer.life === "forever" ? Infinity : scope.value("life", layer.life))),
    single("rotation", () => scope.value("rotation", layer.rotation)),
    single("spin", () => scope.value("spin", layer.spin)),
    single("frame", () =>
      scope.wholeValue(
        "sprite.startFrame",
        sprite.startFrame === "random" ? [0, frames - 1] : sprite.startFrame,
      ),
    ),
    single("fps", () => (frames > 1 ? scope.value("sprite.fps", sprite.fps ?? 0) : 0)),
    single("energy", () => (energy ? scope.value("energy.start", energy.start) : 1)),
    single("energyDecay", () => (energy ? scope.value("energy.decay", energy.decay) : 0)),
    single("minEnergy", () => (energy ? scope.value("energy.min", energy.min) : -Infinity)),
    single("birthScale", () => (needsBirthScale(layer) ? frame.scale : 1)),
    ...Object.entries(layer.attributes).map(([name, value]) =>
      single(attributeName(name), () => scope.value(`attributes.${name}`, value)),
    ),
  ];
}

/** The emitter's place at the birth, where an expression asks for it. */
function birthPlace(context: Context, source: Source): State {
  const { origin } = poseAtBirth(context);
  return asState(
    BIRTH_PLACE,
    perAxis((axis) => (mentions(context.layer, BIRTH_PLACE[axis]) ? (source.position ?? origin)[axis] : 0)),
  );
}

/** A ribbon joins the children of one event, or else what an emitter has borne since it started or jumped. */
function stripOf({ owner }: Context, feed: Link | undefined): Term {
  return feed && feed.count !== 1 ? gather(column("x"), Event.key) : gather(owner, Emitter.strip);
}

/** For a birth by the layer's own emission, or by one of the sub-emitters that feed it. */
export function birthState(context: Context, feed?: Link): State {
  const source = sourceOf(context, feed);
  const state: Record<string, Term> = { age: 0, ageError: 0, unstuck: 1, ...birthPlace(context, source) };
  const begun = new Set<Part>();
  const build = (part: Part): void => {
    if (begun.has(part)) return;
    begun.add(part);
    Object.assign(state, part[1]());
  };
  // Start values may read each other, so each is worked out when it is first needed.
  const get: Instant["get"] = (name, fail) => {
    parts.filter(([names]) => names.includes(name)).forEach(build);
    return (
      state[name] ??
      fail("this start value is not known yet, as it depends on this expression. Use `onSpawn`.")
    );
  };
  const instant = { dt: column("age"), timeLeft: column("age"), key: source.key };
  const parts = partsOf(context, source, new Scope(source.key, namesAt(context, { ...instant, get })));
  parts.forEach(build);

  const { age: _, ...spawned } = assign(context.layer.onSpawn, "onSpawn", context, state, instant);
  return {
    ...spawned,
    startFrame: isAnimated(context) ? spawned.frame : 0,
    // A child's key cannot be worked out again from its number.
    ...(context.feeds.length > 0 && { key: source.key }),
    strip: context.layer.render.mode === "ribbon" ? stripOf(context, feed) : 0,
    hitKey: context.links.some(({ on }) => on === "collision") ? source.key : 0,
    dt: context.layer.scripts.length > 0 ? column("age") : 0,
    ...Object.fromEntries(context.behaviors.flatMap(crowdColumns).map((name) => [name, 0])),
  };
}

// A particle's state at its birth.
import type { Link } from "../effect/links.js";
import { frameCount } from "../effect/rules.js";
import { Emitter, Event, World } from "../kernel/generated/abi.js";
import { least, mul, ratio } from "./arithmetic.js";
import type { Context } from "./context.js";
import { spreadAbout } from "./directions.js";
import { pointIn, pointOut, SAME_FRAME, vectorIn, vectorOut, type Frame } from "./frames.js";
import { lookAtBirth } from "./look.js";
import { salted, Scope } from "./scope.js";
import { placeIn } from "./shapes.js";
import { ACCELERATION, asState, POSITION, VELOCITY, type State } from "./state.js";
import { apply, column, gather, type Term } from "./terms.js";
import { along, gatherVector, inDimensions, perAxis, plus, times, unit, ZERO, type Vec } from "./vectors.js";

/** What a particle starts from: its emitter, or its parent's event. */
interface Source {
  key: Term;
  /** In world coordinates. Without one, the emitter's own place. */
  position?: Vec;
  velocity: Vec;
  tint: Vec;
}

function sourceOf(context: Context, feed: Link | undefined): Source {
  if (!feed) return { key: context.ownKey, velocity: ZERO, tint: [1, 1, 1] };
  // The kernel leaves the event's address in x, and the child's number among its siblings in y.
  const event = column("x");
  const family = salted(gather(event, Event.key), `layers[${feed.parent}].subEmitters[${feed.index}]`);
  const key = apply("hash", { key: column("y"), salt: family }).result;
  const share = new Scope(key, "parent").value("inheritVelocity", feed.inheritVelocity);
  return {
    key,
    position: gatherVector(event, Event.position),
    velocity: times(gatherVector(event, Event.velocity), share),
    tint: feed.inheritColor ? gatherVector(event, Event.color) : [1, 1, 1],
  };
}

/** The space in which the layer's shape and velocities are given, at the moment of the birth. */
function birthFrame(context: Context, { position }: Source): Frame {
  if (context.isLocal) return { ...SAME_FRAME, origin: position ? pointIn(context.pose, position) : ZERO };
  const pose = context.earlierPose(least(ratio(column("age"), gather({ symbol: "world" }, World.step)), 1));
  return { ...pose, origin: position ?? pose.origin };
}

function spriteAtBirth({ layer: { sprite } }: Context, scope: Scope): State {
  const { startFrame, fps = 0 } = sprite;
  const frames = frameCount(sprite);
  return {
    startFrame: scope.wholeValue("startFrame", startFrame === "random" ? [0, frames - 1] : startFrame),
    fps: frames > 1 ? scope.value("fps", fps) : 0,
  };
}

function energyAtBirth({ layer: { energy } }: Context, scope: Scope): State {
  return {
    energy: energy ? scope.value("start", energy.start) : 1,
    energyDecay: energy ? scope.value("decay", energy.decay) : 0,
    minEnergy: energy ? scope.value("min", energy.min) : -Infinity,
  };
}

/** For a birth by the layer's own emission, or by one of the sub-emitters that feed it. */
export function birthState(context: Context, feed?: Link): State {
  const { layer, dimensions } = context;
  const source = sourceOf(context, feed);
  const scope = new Scope(source.key);
  const frame = birthFrame(context, source);
  const place = placeIn(layer.shape, scope.at("shape"), dimensions);

  const aim = layer.direction
    ? unit(inDimensions(scope.vector("direction", layer.direction), dimensions))
    : place.direction;
  const direction = spreadAbout(aim, scope.value("spread", layer.spread), scope.at("spread"), dimensions);
  const own = along(scope.vector("velocity", layer.velocity), direction, scope.value("speed", layer.speed));
  const share = scope.value("inheritVelocity", layer.inheritVelocity);
  const inherited = along(source.velocity, gatherVector(context.owner, Emitter.velocity), share);
  const velocity = plus(
    vectorOut(frame, inDimensions(own, dimensions)),
    context.isLocal ? vectorIn(context.pose, inherited) : inherited,
  );

  return {
    ...asState(POSITION, pointOut(frame, place.position)),
    ...asState(VELOCITY, velocity),
    ...asState(
      ACCELERATION,
      vectorOut(frame, inDimensions(scope.vector("acceleration", layer.acceleration), dimensions)),
    ),
    life: layer.life === "forever" ? Infinity : scope.value("life", layer.life),
    rotation: scope.value("rotation", layer.rotation),
    spin: scope.value("spin", layer.spin),
    ...lookAtBirth(
      layer,
      scope,
      frame.scale,
      perAxis((axis) => mul(place.tint[axis], source.tint[axis])),
    ),
    ...spriteAtBirth(context, scope.at("sprite")),
    ...energyAtBirth(context, scope.at("energy")),
    // A child's key cannot be worked out again from its number.
    ...(context.feeds.length > 0 && { key: source.key }),
    hitKey: context.links.some(({ on }) => on === "collision") ? source.key : 0,
    ageError: 0,
    unstuck: 1,
  };
}

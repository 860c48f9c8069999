import {
  choice,
  colorOrParam,
  colorValue,
  curve,
  direction,
  expression,
  flag,
  group,
  key,
  list,
  number,
  record,
  required,
  text,
  union,
  value,
  vector,
} from "../kinds.js";
import type { Keys } from "../kinds.js";
import {
  LONGEST_PREWARM,
  MOST_ITEMS,
  MOST_PARTICLES,
  MOST_PIXEL_TEXTURES,
  SHORTEST_PERIOD,
} from "../limits.js";
import { layerRule, subEmitterRule } from "../rules.js";
import { behavior } from "./behaviors.js";
import { changingKey } from "./changing.js";
import { light, links, render, sprite, trail } from "./drawing.js";
import { texture } from "./material.js";
import { birthShape } from "./shapes.js";

const amount = value({ min: 0 });
const rate = value({ min: 0, max: MOST_PARTICLES });
const count = value({ min: 0, max: MOST_PARTICLES, whole: true });

const changingRate = group("ChangingRate", {
  start: key(rate, { unit: "/s", doc: "The rate that the curve multiplies." }, 1),
  overDuration: key(curve(number({ min: 0 })), "A multiplier curve over the layer's `duration`."),
});

const burst = group("Burst", {
  time: key(number({ min: 0 }), { unit: "s", doc: "Seconds after the delay, and again in each loop." }, 0),
  count: required(count, "The number of particles. A range gives a new value each time."),
  cycles: key(
    union(undefined, number({ min: 1, whole: true }), choice("forever")),
    "How many times the burst fires.",
    1,
  ),
  interval: key(number({ min: SHORTEST_PERIOD }), { unit: "s", doc: "Seconds between repeats." }, 1),
});

const emit = group("Emit", {
  rate: key(
    union(undefined, rate, changingRate),
    {
      unit: "/s",
      doc: "Particles per second. Particle k spawns when the rate's integral reaches k + 0.5. A range gives a new value each second.",
    },
    0,
  ),
  bursts: key(list(burst, 0, MOST_ITEMS), "Groups of particles that spawn at one time.", []),
  perDistance: key(rate, { unit: "/u", doc: "Particles per unit of distance that the emitter travels." }, 0),
  total: key(
    number({ min: 0, max: MOST_PARTICLES, whole: true }),
    "Stops the rate, bursts and `perDistance` after this many particles in all. `start()` resets the count.",
  ),
});

const energy = group("Energy", {
  start: key(value(), "At birth.", 1),
  decay: key(value(), { unit: "/s", doc: "Lost each second." }, 0),
  min: key(value(), "The particle dies below this.", 0),
});

const subEmitterKeys: Keys = {
  on: required(
    choice("birth", "death", "collision", "collect", "life"),
    "A collected particle has no `death`. `life` fires events all along the parent's path, by `rate` and `perDistance`.",
  ),
  layer: required(
    union(undefined, text, number({ min: 0, whole: true })),
    "The name or index of the layer in which the children spawn.",
  ),
  count: key(count, "Children per event.", 1),
  rate: key(rate, {
    unit: "/s",
    doc: "With `life`: events a second. Event k comes when the integral reaches k + 0.5. A range gives each parent its own value.",
  }),
  perDistance: key(rate, { unit: "/u", doc: "With `life`: events for each unit that the parent travels." }),
  align: key(
    choice("normal", "velocity"),
    "Rotates the +y of the children's shape, direction and velocity to the hit's normal, or to the parent's velocity. Without a hit, or at rest, they are not rotated.",
  ),
  inheritVelocity: key(value(), "The fraction of the parent's velocity that each child gets.", 0),
  inheritColor: key(flag, "Multiplies each child's colour by the parent's at the event.", false),
};

const subEmitter = group("SubEmitter", subEmitterKeys, { rule: subEmitterRule });

export const layerKeys: Keys = {
  name: key(text, "Identifies the layer in `read`, `burst`, events and sub-emitters."),
  capacity: key(
    number({ min: 0, max: MOST_PARTICLES, whole: true }),
    "The maximum number of live particles per emitter.",
  ),
  whenFull: key(
    choice("drop", "replace"),
    "At `capacity`, new particles are dropped, or replace the oldest, which fire no `death` event.",
    "drop",
  ),
  delay: key(number({ min: 0 }), { unit: "s", doc: "Seconds before emission begins." }, 0),
  duration: key(number({ above: 0 }), {
    unit: "s",
    doc: "Seconds of emission. Without it, a rate runs for ever.",
  }),
  loop: key(flag, "Repeats the `duration`, but not the `delay`.", false),
  prewarm: key(
    number({ min: 0, max: LONGEST_PREWARM }),
    { unit: "s", doc: "Seconds simulated before the first frame." },
    0,
  ),
  space: key(choice("world", "local"), "`local` particles follow the emitter.", "world"),
  emit: key(emit, "When particles spawn. Without it, they come only from sub-emitters and `burst()`.", {}),
  shape: key(birthShape, "Where particles spawn.", { type: "point" }),
  life: key(union(undefined, amount, choice("forever")), { unit: "s", doc: "The lifetime, in seconds." }, 1),
  direction: key(direction, "The initial direction. It replaces the shape's own."),
  spread: key(
    value({ min: 0, max: 180 }),
    { unit: "°", doc: "The half angle of a random cone about the direction, in degrees." },
    0,
  ),
  speed: key(value(), { unit: "u/s", doc: "The initial speed along the direction." }, 0),
  velocity: key(vector, { unit: "u/s", doc: "Added to the initial velocity." }, {}),
  inheritVelocity: key(value(), "The fraction of the emitter's velocity that is added at birth.", 0),
  acceleration: key(
    vector,
    { unit: "u/s²", doc: "Constant for each particle, in the emitter's axes at its birth." },
    {},
  ),
  size: changingKey("Size", amount, number({ min: 0 }), 1, { unit: "u", doc: "The full width." }),
  color: changingKey(
    "Color",
    colorValue,
    colorOrParam,
    "#ffffff",
    "sRGB. A range blends its two colours; a colour's own alpha multiplies `alpha`.",
  ),
  alpha: changingKey("Alpha", value({ min: 0, max: 1 }), number({ min: 0, max: 1 }), 1, "Opacity."),
  rotation: key(value(), { unit: "°", doc: "The initial rotation, in degrees counter-clockwise." }, 0),
  inheritRotation: key(
    flag,
    "Adds the emitter's rotation about z to `rotation`: at birth in world space, and always in local space.",
    false,
  ),
  spin: key(value(), { unit: "°/s", doc: "The angular velocity, in degrees per second." }, 0),
  energy: key(energy, "Falls with time and at each hit. Without it, energy stays 1."),
  sprite: key(sprite, "The texture on each particle.", {}),
  render: key(render, "How particles are drawn.", {}),
  trail: key(trail, "A ribbon behind each particle."),
  links: key(links, "Lines between an emitter's particles that are near each other, drawn under them."),
  light: key(light, "Light that the particles cast on geometry and on lit layers."),
  subEmitters: key(
    list(subEmitter, 0, MOST_ITEMS),
    "Spawn particles in another layer, at an event of this layer's particles.",
    [],
  ),
  attributes: key(
    record(value()),
    "Custom values that each particle carries, by name, with their start values.",
    {},
  ),
  onSpawn: key(list(expression("assignment"), 0, 64), "Run in order at birth, after the start values.", []),
  onUpdate: key(list(expression("assignment"), 0, 64), "Run in order at the end of each step.", []),
  textures: key(
    record(texture, MOST_PIXEL_TEXTURES),
    "The textures that `onPixel` may `sample`, by name.",
    {},
  ),
  onPixel: key(
    list(expression("assignment"), 0, 64),
    "Run in order for each pixel. They may set `u` and `v` before the sprite is read, and then `r`, `g`, `b` and `a`.",
    [],
  ),
  killWhen: key(expression("number"), "A condition, tested after `onUpdate`."),
  offset: key(
    vector,
    { unit: "u", doc: "Added to the position in drawing and in `read`, never to the motion." },
    {},
  ),
  behaviors: key(
    list(behavior, 0, MOST_ITEMS),
    "Forces, colliders and collectors. They add up, in any order.",
    [],
  ),
  worldBehaviors: key(flag, "With `false`, the layer ignores the world's behaviours.", true),
};

export const layer = group("Layer", layerKeys, { rule: layerRule });

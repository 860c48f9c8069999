// Forces, colliders and collectors. A force whose op in assembly/ops/ has its name needs only its entry here.
import type { BehaviorOf } from "../generated/checked.js";
import {
  choice,
  direction,
  extent,
  flag,
  group,
  key,
  number,
  numbers,
  required,
  value,
  vector,
} from "../kinds.js";
import type { Group, Keys, Refuse, Tagged } from "../kinds.js";
import { exceeds, largest, smallest } from "../values.js";
import { placement } from "./shapes.js";
import { solid } from "./solids.js";

const space = key(
  choice("local", "world"),
  "Whether its places, directions and sizes follow the emitter.",
  "local",
);

function force(doc: string, keys: Keys, rule?: Group["rule"]): Group {
  return group(
    undefined,
    { ...keys, region: key(solid, "It acts only inside this shape."), space },
    { doc, rule },
  );
}

const position = key(vector, "", {});

const pull: Keys = {
  position,
  strength: key(value(), "", 1),
  falloff: key(
    choice("inverseSquare", "linear", "none"),
    "`linear` falls from `strength` to 0 at `radius`; `none` is `strength` throughout.",
    "inverseSquare",
  ),
  softening: key(value({ min: 0 }), "Keeps the inverse square finite near the centre.", 0.1),
  radius: key(value({ above: 0 }), "No force beyond this distance."),
};

function pullRule({ falloff, radius }: BehaviorOf<"attractor">, refuse: Refuse): void {
  if (falloff === "linear" && radius === undefined)
    refuse("radius", 'a "linear" falloff needs a radius at which to reach 0');
}

function speedRule({ min, max }: BehaviorOf<"speedLimit">, refuse: Refuse): void {
  if (max === undefined || !exceeds(min, max)) return;
  refuse("min", `expected at most the max, ${smallest(max)}, found ${largest(min)}`);
}

function fieldRule({ resolution: { x, y, z }, vectors }: BehaviorOf<"vectorField">, refuse: Refuse): void {
  if (vectors.length === x * y * z * 3) return;
  refuse(
    "vectors",
    `expected ${x * y * z * 3} numbers, 3 for each of ${x}×${y}×${z} points, found ${vectors.length}`,
  );
}

const gridPoints = key(number({ min: 1, max: 1024, whole: true }), "", 1);

export const behavior: Tagged = {
  is: "tagged",
  name: "Behavior",
  noun: "behaviour",
  advice: " A script behaviour must be passed to createWorld({ behaviors }).",
  variants: {
    gravity: force("An acceleration in world axes. With no x, y or z at all, y is -9.8.", {
      x: key(value(), ""),
      y: key(value(), ""),
      z: key(value(), ""),
    }),
    drag: force("dv/dt = -rate · v", { rate: key(value({ min: 0 }), "Per second.", 1) }),
    wind: force("dv/dt = rate · (velocity - v)", {
      velocity: key(vector, "In world axes.", { x: 1 }),
      rate: key(value({ min: 0 }), "Per second.", 1),
    }),
    attractor: force("a = strength · d / (‖d‖² + softening²)^1.5, where d points to it.", pull, pullRule),
    repeller: force("An attractor that pushes.", pull, pullRule),
    vortex: force("An acceleration of `strength`, counter-clockwise around an axis.", {
      position,
      axis: key(direction, "+y by default, and +z in a 2D effect."),
      strength: key(value(), "", 1),
    }),
    turbulence: force("A smooth, divergence-free field. Each emitter has its own.", {
      strength: key(value(), "The root mean square of the acceleration.", 1),
      frequency: key(value({ min: 0 }), "Swirls in one unit of length.", 1),
      speed: key(value(), "How fast the field changes: 1 is about a cycle in 4 seconds.", 1),
    }),
    wander: force("A random walk: after t seconds the velocity has spread by strength · √t on each axis.", {
      strength: key(value({ min: 0 }), "", 1),
    }),
    speedLimit: force(
      "Keeps the speed within limits. A particle at rest stays at rest.",
      { min: key(value({ min: 0 }), "", 0), max: key(value({ min: 0 }), "") },
      speedRule,
    ),
    vectorField: force(
      "An acceleration interpolated from a grid of vectors that fills a box. Beyond it, those at its faces go on.",
      {
        resolution: key(
          group(undefined, { x: gridPoints, y: gridPoints, z: gridPoints }),
          "Points along each axis, from face to face.",
          {},
        ),
        vectors: key(numbers({}, 3), "x, y and z at each point, along x first, then y, then z.", [0, 1, 0]),
        size: key(extent, "The box's full extents.", { x: 1, y: 1, z: 1 }),
        strength: key(value(), "Multiplies the vectors.", 1),
        ...placement,
      },
      fieldRule,
    ),
    flock: force("Steers by the neighbours within `radius`, among its own emitter's particles.", {
      radius: key(value({ above: 0 }), "", 1),
      separation: key(
        value({ min: 0 }),
        "Times how far each is inside a third of the radius, away from it.",
        60,
      ),
      alignment: key(value({ min: 0 }), "Times their mean velocity, less its own.", 20),
      cohesion: key(value({ min: 0 }), "Times the way to their centre.", 20),
    }),
    fluid: force("Makes its own emitter's particles a liquid, by double density relaxation.", {
      radius: key(
        value({ above: 0 }),
        "How far particles feel each other. They settle under half of it apart.",
        0.3,
      ),
      stiffness: key(
        value({ min: 0, max: 100 }),
        "Resists squeezing. The cost grows with its square root.",
        1,
      ),
      viscosity: key(value({ min: 0 }), "0 is like water, and 1 like oil.", 0.3),
    }),
    collider: group(
      undefined,
      {
        shape: required(solid, ""),
        inside: key(flag, "Makes it a container.", false),
        response: key(choice("bounce", "stick", "kill"), "", "bounce"),
        bounce: key(value({ min: 0 }), "The share of the speed along the normal that a hit returns.", 0.5),
        friction: key(value({ min: 0 }), "Coulomb's coefficient, in hits and in sliding.", 0),
        energyLoss: key(value({ min: 0 }), "Taken from `energy` at each hit.", 0),
        minImpact: key(value({ min: 0 }), "A hit that is slower along the normal fires no event.", 0),
        space,
      },
      { doc: "An obstacle or a container. Hits are found along a particle's whole path." },
    ),
    collector: group(
      undefined,
      { shape: required(solid, ""), space },
      { doc: "Removes what enters it, and counts it in `emitter.collected`." },
    ),
  },
};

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
import type { Group, GroupOptions, Keys, Refuse, Tagged } from "../kinds.js";
import { exceeds, largestLiteral, smallestLiteral } from "../values.js";
import { placement } from "./shapes.js";
import { obstacle, solid } from "./solids.js";

const space = key(
  choice("local", "world"),
  "Whether its positions, directions and sizes follow the emitter.",
  "local",
);

function force(doc: string, keys: Keys, options?: GroupOptions): Group {
  return group(
    undefined,
    { ...keys, region: key(solid, "The force acts only inside this shape."), space },
    { doc, ...options },
  );
}

const { position } = placement;
const rate = key(value({ min: 0 }), { unit: "/s", doc: "The drag coefficient, per second." }, 1);
const shape = required(obstacle, "The volume or surface that particles hit.");

const pull: Keys = {
  position,
  strength: key(
    value(),
    {
      unit: "u/s²",
      doc: "The acceleration; with `inverseSquare`, at a distance of 1. A negative strength reverses it.",
    },
    1,
  ),
  falloff: key(
    choice("inverseSquare", "linear", "none"),
    "`linear` falls from `strength` to 0 at `radius`; `none` is `strength` throughout.",
    "inverseSquare",
  ),
  softening: key(
    value({ min: 0 }),
    { unit: "u", doc: "Keeps the inverse square finite near the centre." },
    0.1,
  ),
  radius: key(value({ above: 0 }), { unit: "u", doc: "No force beyond this distance." }),
};

function pullRule({ falloff, radius }: BehaviorOf<"attractor">, refuse: Refuse): void {
  if (falloff === "linear" && radius === undefined)
    refuse("radius", 'a "linear" falloff needs a radius at which to reach 0');
}

function speedRule({ min, max }: BehaviorOf<"speedLimit">, refuse: Refuse): void {
  if (max === undefined || !exceeds(min, max)) return;
  refuse("min", `expected at most the max, ${smallestLiteral(max)}, found ${largestLiteral(min)}`);
}

function fieldRule({ resolution: { x, y, z }, vectors }: BehaviorOf<"vectorField">, refuse: Refuse): void {
  if (vectors.length === x * y * z * 3) return;
  refuse(
    "vectors",
    `expected ${x * y * z * 3} numbers, 3 for each of ${x}×${y}×${z} points, found ${vectors.length}`,
  );
}

function colliderRule({ shape, inside }: BehaviorOf<"collider">, refuse: Refuse): void {
  if (inside && shape.type === "mesh")
    refuse("inside", "a mesh has two sides, so a closed one holds particles in as it is. Leave this key out");
}

const edgeResponse = choice("wrap", "bounce", "kill", "none");

const gridPoints = key(number({ min: 1, max: 1024, whole: true }), "", 1);

export const behavior: Tagged = {
  is: "tagged",
  name: "Behavior",
  noun: "behaviour",
  advice: " A script behaviour must be passed to createWorld({ behaviors }).",
  variants: {
    gravity: force(
      "An acceleration in world axes. With no x, y or z at all, y is -9.8.",
      {
        x: key(value(), { unit: "u/s²", doc: "To the right." }),
        y: key(value(), { unit: "u/s²", doc: "Upward." }),
        z: key(value(), { unit: "u/s²", doc: "Toward the viewer." }),
      },
      { axes: "world", editor: { icon: "arrow-down-to-line", starter: { y: -4 } } },
    ),
    drag: force("Slows particles down: dv/dt = -rate · v", { rate }, { editor: { icon: "feather" } }),
    wind: force(
      "Drags particles toward the wind's velocity: dv/dt = rate · (velocity - v)",
      { velocity: key(vector, { unit: "u/s", doc: "The wind's velocity, in world axes." }, { x: 1 }), rate },
      { axes: "world", editor: { icon: "wind", starter: { velocity: { x: 2 } } } },
    ),
    attractor: force(
      "Pulls particles to a point: a = strength · d / (‖d‖² + softening²)^1.5, where d is the vector to that point.",
      pull,
      {
        rule: pullRule,
        editor: { icon: "magnet", color: "#5cc8ff", starter: { falloff: "linear", strength: 12, radius: 4 } },
      },
    ),
    repeller: force("An attractor that pushes.", pull, {
      rule: pullRule,
      editor: { icon: "expand", color: "#ff7a8a", starter: { falloff: "linear", strength: 12, radius: 1.5 } },
    }),
    vortex: force(
      "An acceleration of `strength`, counter-clockwise around an axis.",
      {
        position,
        axis: key(direction, "+y by default, and +z in a 2D effect."),
        strength: key(value(), { unit: "u/s²", doc: "A negative strength swirls clockwise." }, 1),
      },
      { editor: { icon: "tornado", color: "#c49bff", starter: { strength: 3 } } },
    ),
    turbulence: force(
      "Smooth, swirling noise with no divergence. Each emitter has its own field.",
      {
        strength: key(value(), { unit: "u/s²", doc: "The root mean square of the acceleration." }, 1),
        frequency: key(value({ min: 0 }), { unit: "/u", doc: "Swirls per unit of length." }, 1),
        speed: key(value(), "How fast the field changes: 1 is about a cycle in 4 seconds.", 1),
      },
      { editor: { icon: "waves", starter: { strength: 3, frequency: 0.6 } } },
    ),
    wander: force(
      "A random walk: after t seconds the velocity has spread by strength · √t on each axis.",
      { strength: key(value({ min: 0 }), { unit: "u/s/√s", doc: "How fast the velocity spreads." }, 1) },
      { editor: { icon: "shuffle", starter: { strength: 1 } } },
    ),
    buoyancy: force(
      "Below a horizontal surface, a = strength upward, minus drag · v. Both rise from 0 at the surface to full at `depth`.",
      {
        position: key(vector, { unit: "u", doc: "A point on the surface." }, {}),
        strength: key(value(), { unit: "u/s²", doc: "Upward. Particles float if it exceeds gravity." }, 20),
        drag: key(
          value({ min: 0 }),
          { unit: "/s", doc: "The drag coefficient below the surface, per second." },
          3,
        ),
        depth: key(
          value({ above: 0 }),
          { unit: "u", doc: "The depth at which a particle is fully submerged." },
          0.5,
        ),
      },
      { axes: "world", editor: { icon: "life-buoy", starter: { strength: 8, depth: 0.5 } } },
    ),
    speedLimit: force(
      "Keeps the speed within limits. A particle at rest stays at rest.",
      {
        min: key(value({ min: 0 }), { unit: "u/s", doc: "The lowest speed." }, 0),
        max: key(value({ min: 0 }), { unit: "u/s", doc: "The highest speed." }),
      },
      { rule: speedRule, editor: { icon: "gauge", starter: { max: 2 } } },
    ),
    vectorField: force(
      "An acceleration interpolated from a grid of vectors that fills a box. Outside the box, the nearest face's vectors apply.",
      {
        resolution: key(
          group(undefined, { x: gridPoints, y: gridPoints, z: gridPoints }),
          "Points along each axis, from face to face.",
          {},
        ),
        vectors: key(
          numbers({}, 3),
          { unit: "u/s²", doc: "x, y and z at each point, along x first, then y, then z." },
          [0, 1, 0],
        ),
        size: key(extent, { unit: "u", doc: "The box's full extents." }, { x: 1, y: 1, z: 1 }),
        strength: key(value(), "Multiplies the vectors.", 1),
        ...placement,
      },
      {
        rule: fieldRule,
        editor: { icon: "grid-3x3", starter: { vectors: [0, 3, 0], size: { x: 1, y: 1, z: 1 } } },
      },
    ),
    flock: force(
      "Boids: steers each particle by its neighbours within `radius`, from the same emitter.",
      {
        radius: key(
          value({ above: 0 }),
          { unit: "u", doc: "The distance within which particles are neighbours." },
          1,
        ),
        separation: key(
          value({ min: 0 }),
          "Pushes away from each close neighbour: a = separation · max(radius / 3 - distance, 0).",
          60,
        ),
        alignment: key(
          value({ min: 0 }),
          "Matches velocity: a = alignment · (the neighbours' mean velocity - v).",
          20,
        ),
        cohesion: key(
          value({ min: 0 }),
          "Keeps the flock together: a = cohesion · (the neighbours' centre - position).",
          20,
        ),
      },
      { editor: { icon: "bird", starter: { radius: 1 } } },
    ),
    fluid: force(
      "Makes its own emitter's particles a liquid, by double density relaxation.",
      {
        radius: key(
          value({ above: 0 }),
          { unit: "u", doc: "The interaction distance. Particles settle less than half of it apart." },
          0.3,
        ),
        stiffness: key(
          value({ min: 0, max: 100 }),
          "Resists compression. The cost grows with its square root.",
          1,
        ),
        viscosity: key(value({ min: 0 }), "0 is like water, and 1 like oil.", 0.3),
      },
      { editor: { icon: "droplets", starter: { radius: 0.3 } } },
    ),
    pointer: group(
      undefined,
      {
        strength: key(
          value(),
          { unit: "u/s²", doc: "The acceleration at the pointer. A negative strength repels." },
          -2000,
        ),
        radius: key(
          value({ above: 0 }),
          { unit: "u", doc: "The distance at which the force falls to 0." },
          100,
        ),
      },
      {
        doc: "Attracts to the pointer, if there is one: a = strength · (1 - d / radius). It acts in the world's x and y.",
        editor: { icon: "mouse-pointer-2", starter: { strength: -30, radius: 1.5 } },
      },
    ),
    home: group(
      undefined,
      {
        frequency: key(
          value({ min: 0 }),
          { unit: "/s", doc: "Oscillations per second, without damping. 0 turns the spring off." },
          1,
        ),
        damping: key(
          value({ min: 0 }),
          "The damping ratio. Below 1 it overshoots, and above 1 it returns slowly.",
          0.7,
        ),
      },
      {
        doc: "A spring to the spawn position: a = -ω² · (x - home) - 2 · damping · ω · v, with ω = 2π · frequency.",
        editor: { icon: "house" },
      },
    ),
    edges: group(
      undefined,
      {
        response: key(
          edgeResponse,
          "A particle bounces when its edge touches a side. It wraps or is killed once it is fully outside.",
          "wrap",
        ),
        left: key(edgeResponse, "Replaces `response` at this side."),
        right: key(edgeResponse, "Replaces `response` at this side."),
        bottom: key(edgeResponse, "Replaces `response` at this side."),
        top: key(edgeResponse, "Replaces `response` at this side."),
        bounce: key(
          value({ min: 0 }),
          "The fraction of the speed toward a side that is kept in a bounce.",
          1,
        ),
      },
      { doc: "What the four sides of `world.viewport` do to a particle.", editor: { icon: "scan" } },
    ),
    collider: group(
      undefined,
      {
        shape,
        inside: key(flag, "Keeps particles inside the shape.", false),
        response: key(choice("bounce", "stick", "kill"), "What a hit does to the particle.", "bounce"),
        bounce: key(
          value({ min: 0 }),
          "Restitution: the fraction of the speed along the normal that is kept in a hit.",
          0.5,
        ),
        friction: key(value({ min: 0 }), "The Coulomb friction coefficient, for hits and for sliding.", 0),
        particleRadius: key(
          value({ min: 0 }),
          {
            unit: "u",
            doc: 'Keeps a particle\'s centre this far from the surface. `"size / 2"` makes it a ball as wide as it is drawn.',
          },
          0,
        ),
        energyLoss: key(value({ min: 0 }), "Subtracted from `energy` at each hit.", 0),
        minImpact: key(
          value({ min: 0 }),
          { unit: "u/s", doc: "A hit that is slower along the normal fires no event." },
          0,
        ),
        space,
      },
      {
        rule: colliderRule,
        doc: "An obstacle or a container. Hits are found along a particle's whole path.",
        editor: { icon: "box", color: "#c3cad9", starter: { shape: { type: "sphere", radius: 0.6 } } },
      },
    ),
    collector: group(
      undefined,
      { shape, space },
      {
        doc: "Removes the particles that enter it, and counts them in `emitter.collected`.",
        editor: { icon: "funnel", color: "#5fe3a1", starter: { shape: { type: "sphere", radius: 0.4 } } },
      },
    ),
  },
};

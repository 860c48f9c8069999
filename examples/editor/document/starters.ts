// What new things begin as, so that each shows at once. `unit` is a length of about a sixth of the view.
import { blank } from "../schema/values.js";
import { BEHAVIOR } from "../schema/form.js";
import type { JsonObject } from "./json.js";

const tidy = (value: number): number => Number(value.toPrecision(2));

export function starterLayer(unit: number): JsonObject {
  return {
    name: "sparks",
    emit: { rate: 200 },
    shape: { type: "cone", angle: 18, radius: tidy(0.15 * unit) },
    life: [1.2, 2],
    speed: [tidy(1.2 * unit), tidy(2 * unit)],
    size: { start: [tidy(0.08 * unit), tidy(0.2 * unit)], overLife: [1, 0.3] },
    color: { overLife: ["#fff3c4", "#ffa03c", "#e0381c"] },
    alpha: {
      overLife: [
        [0, 1],
        [0.7, 1],
        [1, 0],
      ],
    },
    render: { blend: "additive" },
  };
}

export function starterEffect(dimensions: 2 | 3): JsonObject {
  return { name: "untitled", dimensions, layers: [starterLayer(dimensions === 2 ? 100 : 1)] };
}

/** A behaviour that has no entry here begins with the schema's defaults. */
export function starterBehavior(type: string, unit: number, position: JsonObject): JsonObject {
  const times = (factor: number): number => tidy(factor * unit);
  const pull = { position, falloff: "linear", strength: times(12) };
  const starters: Record<string, JsonObject> = {
    gravity: { y: times(-4) },
    wind: { velocity: { x: times(2) } },
    attractor: { ...pull, radius: times(4) },
    repeller: { ...pull, radius: times(1.5) },
    vortex: { position, strength: times(3) },
    turbulence: { strength: times(3), frequency: tidy(0.6 / unit) },
    wander: { strength: times(1) },
    speedLimit: { max: times(2) },
    flock: { radius: times(1) },
    fluid: { radius: times(0.3) },
    collider: { shape: { type: "sphere", position, radius: times(0.6) } },
    collector: { shape: { type: "sphere", position, radius: times(0.4) } },
  };
  return { type, ...(starters[type] ?? (blank(BEHAVIOR.variants[type]) as JsonObject)) };
}

/** A collector with a pull into it. Without the drag, particles would orbit and miss. */
export function starterMagnet(unit: number, position: JsonObject): JsonObject[] {
  return [
    { type: "drag", rate: 3 },
    { type: "attractor", position, falloff: "none", strength: tidy(14 * unit) },
    starterBehavior("collector", unit, position),
  ];
}

export function starterRegion(unit: number, position: JsonObject): JsonObject {
  const side = tidy(1.5 * unit);
  return {
    type: "wind",
    velocity: { x: tidy(4 * unit) },
    rate: 3,
    region: { type: "box", position, size: { x: side, y: side, z: side } },
  };
}

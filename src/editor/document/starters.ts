// What new things begin as, so that each shows at once. `unit` is a length of about a sixth of the view.
import { blank, optionFor } from "../schema/values.js";
import { BEHAVIOR, variantOf, type Form } from "../schema/form.js";
import { isObject, objectOf, setAt, type Json, type JsonObject } from "./json.js";

export const tidy = (value: number): number => Number(value.toPrecision(2));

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
    render: { blend: "glow" },
  };
}

/** A layer for a new sub-emitter to give birth in. */
export function starterChild(unit: number): JsonObject {
  return {
    life: [0.3, 0.6],
    speed: [tidy(0.3 * unit), tidy(0.9 * unit)],
    size: { start: tidy(0.07 * unit), overLife: [1, 0] },
    color: "#ffb45a",
    render: { blend: "glow" },
  };
}

export function starterEffect(dimensions: 2 | 3): JsonObject {
  return { name: "untitled", dimensions, layers: [starterLayer(dimensions === 2 ? 100 : 1)] };
}

/** Multiplies each number by `length` to the power that length has in its key's unit. */
export function scaled(value: Json, whole: Form, length: number, unit = ""): Json {
  if (typeof value === "number") {
    if (unit.startsWith("u")) return tidy(value * length);
    return unit === "/u" ? tidy(value / length) : value;
  }
  if (Array.isArray(value)) return value.map((item) => scaled(item, whole, length, unit));
  if (!isObject(value)) return value;
  const form = optionFor(whole, value);
  const group = form.is === "tagged" ? variantOf(form, value.type)! : form;
  const keys = "keys" in group ? group.keys : {};
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      name,
      scaled(item!, keys[name]?.form ?? whole, length, keys[name]?.unit ?? unit),
    ]),
  );
}

/** The starter of its table entry, or else the least that it needs, at `position` if it or its shape has one. */
export function starterBehavior(type: string, unit: number, position: JsonObject): JsonObject {
  const form = BEHAVIOR.variants[type];
  const starter = { type, ...objectOf(blank(form)), ...objectOf(scaled(form.example ?? {}, form, unit)) };
  if (form.keys.position) return { ...starter, position };
  return form.keys.shape ? setAt(starter, ["shape", "position"], position) : starter;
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

// Effects made up from the format's table, so that every key is tried, those added later too.
import fc from "fast-check";
import { behavior } from "../../src/format/table/behaviors.js";
import { layerKeys } from "../../src/format/table/layer.js";

const NUMBERS = [0, 0, 1, 1, 2, 3, 0.1, 0.5, 0.5, 5, 20, 90, -1, -0.3, -7, 1e-9, 1e-30, 1e6, -1e12, 1e12];
const PARAMS = { power: 2, tint: "#48f", wind: { x: 1, y: -3 }, calm: {} };
const PARAM_NAMES = { number: ["power", "wind.y", "tint.b"], color: ["tint"], vector: ["wind", "calm"] };
const FORMULAS = [
  "power * 2",
  "wind.x - 1",
  "1 / (time - 0.1)",
  "sqrt(-1)",
  "random() * 3",
  "exp(100 * time)",
  "sin(time)",
  "viewWidth / 100",
  "hasPointer * pointerX + viewHeight / 200",
  "fract(time * 10) < 0.3 ? 90 : 0",
];
const PARTICLE_FORMULAS = [...FORMULAS, "id", "noise(id, time, 0)"];
const ASSIGNMENTS = [
  "x = 1 / y",
  "vy = -vx * 1e30",
  "size = log(x)",
  "a = speed",
  "frame = -x",
  "rotation = tan(age)",
];

function number({ min = -Infinity, above = -Infinity, max = Infinity, whole = false }) {
  const fitting = [...NUMBERS, min, max].filter(
    (n) => Number.isFinite(n) && n >= min && n > above && n <= max && (!whole || Number.isInteger(n)),
  );
  return fc.constantFrom(...fitting);
}

const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };

/** Parts whose keys must agree with each other. */
const SPECIAL = {
  mesh: triangle,
  Model: triangle,
  image: { width: 1, height: 2, data: [255, 0, 0, 255, 0, 0, 0, 0] },
  text: { text: "a\nbc", font: "2px serif" },
  heightfield: {
    heights: [
      [0, 1],
      [2, -1],
    ],
  },
  vectorField: { resolution: { x: 2, y: 1, z: 1 }, vectors: [1, 0, 0, 0, -5, 0] },
};

function object(keys, fixed = {}, isEmitterWide = false) {
  const entries = Object.entries(keys).filter(
    ([name]) => !(name in fixed) && !["indices", "normals", "uvs"].includes(name),
  );
  const parts = entries.map(([name, { kind, required }]) => {
    const value =
      name === "onPixel"
        ? fc.subarray(PIXEL_ASSIGNMENTS)
        : arbitraryOf(
            kind,
            isEmitterWide || name === "emit" || name === "subEmitters" || /^(pointerD|d)istance$/.test(name),
          );
    return [name, required ? value : fc.option(value, { nil: undefined, freq: 2 })];
  });
  return fc.record(Object.fromEntries(parts)).map((made) => ({ ...made, ...fixed }));
}

const PIXEL_ASSIGNMENTS = ["u += noise(v, time)", "r = tint.r * facing", "a *= step(t, u / age)"];

function arbitraryOf(kind, isEmitterWide) {
  const inner = (part) => arbitraryOf(part, isEmitterWide);
  switch (kind.is) {
    case "number":
      return number(kind);
    case "flag":
      return fc.boolean();
    case "choice":
      return fc.constantFrom(...kind.choices);
    case "text":
      return fc.constant("soft");
    case "color":
      return fc.constantFrom("#f80", "#00000000", "Teal", "rgb(0 128 255 / 50%)", "hsl(30, 100%, 50%)");
    case "expression":
      if (kind.form === "color") return fc.constantFrom("tint", "mix(gold, tint, random())");
      return fc.constantFrom(
        ...(kind.form === "assignment" ? ASSIGNMENTS : isEmitterWide ? FORMULAS : PARTICLE_FORMULAS),
      );
    case "param":
      return fc.constantFrom(...PARAM_NAMES[kind.type]);
    case "record":
      return fc.record({ own: inner(kind.item) });
    case "pair":
      return fc.tuple(inner(kind.first), inner(kind.second));
    case "list":
      return fc.array(inner(kind.item), { minLength: kind.min, maxLength: kind.min + 3 });
    case "union":
      return fc.oneof(...kind.options.map(inner));
    case "group":
      return object(kind.keys, SPECIAL[kind.name], isEmitterWide);
    case "tagged":
      return fc.oneof(
        ...Object.entries(kind.variants).map(([type, { keys }]) =>
          object(keys, { ...SPECIAL[type], type }, isEmitterWide || type === "flock" || type === "fluid"),
        ),
      );
  }
}

const layer = fc
  .tuple(object(layerKeys, { name: undefined }), fc.constantFrom(0, 0.2), fc.integer({ min: 1, max: 300 }))
  .map(([made, prewarm, rate]) => ({
    ...made,
    prewarm,
    emit: made.emit ?? { rate },
    capacity: made.capacity ?? (made.whenFull === "replace" ? 20 : undefined),
  }));

/** A sub-emitter has rates if it gives birth along its parents' paths, and none otherwise. */
function subEmitter({ rate, perDistance, ...keys }, child) {
  return { ...keys, ...(keys.on === "life" && { rate: rate ?? 40, perDistance }), layer: child };
}

function remove(effect, path) {
  const keys = path.split(/[.[\]]+/).filter(Boolean);
  // The deepest key that is there and that an object holds.
  for (; ; keys.pop()) {
    const holder = keys.slice(0, -1).reduce((part, key) => part?.[key], effect);
    if (!Array.isArray(holder) && holder?.[keys.at(-1)] !== undefined && keys.length > 2)
      return delete holder[keys.at(-1)];
    if (keys.length <= 2) return false;
  }
}

/** Loads a made-up effect, without whichever keys break a rule that spans keys. */
export function loadMended(world, effect) {
  for (;;) {
    try {
      return world.load(effect);
    } catch (error) {
      if (error.name !== "EffectError" || !remove(effect, error.path)) throw error;
    }
  }
}

/** For a world, which has no params. Some break a rule that spans keys, and are refused. */
export const randomBehaviors = arbitraryOf(behavior, false).map((made) =>
  JSON.stringify(made, (_, value) => {
    if (PARAM_NAMES.vector.includes(value)) return { x: 1, y: -3 };
    return PARAM_NAMES.number.includes(value) ? 2 : (value?.replace?.(/power|wind\.x/, "age") ?? value);
  }),
);

export const randomEffects = fc
  .record({ dimensions: fc.constantFrom(2, 3), layers: fc.array(layer, { minLength: 1, maxLength: 3 }) })
  .map(({ dimensions, layers }) => {
    const linked = layers.map((each, index) => ({
      ...each,
      subEmitters:
        index + 1 < layers.length ? each.subEmitters?.map((link) => subEmitter(link, index + 1)) : [],
    }));
    return JSON.stringify({ dimensions, params: PARAMS, layers: linked });
  });

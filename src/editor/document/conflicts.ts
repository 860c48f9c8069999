// Keys that need or rule out others. The key that was just edited stands, and the others give way to it.
import { isEmojiName, splitEmoji } from "../../format/emoji.js";
import { BUILT_IN } from "../schema/form.js";
import {
  getAt,
  isSame,
  listOf,
  objectOf,
  parsePath,
  setAt,
  type Json,
  type JsonObject,
  type Path,
} from "./json.js";
import { layered, layerPath, layersOf, targetOf } from "./layers.js";
import { starterChild, tidy } from "./starters.js";

/** New values by path. `undefined` removes a key. */
type Remedy = Record<string, Json | undefined>;

interface Conflict {
  /** The layer's key whose object, or whose list's items, it is about. Otherwise it is about the layer. */
  within?: string;
  arises(owner: JsonObject, before: JsonObject): boolean;
  /** The first that leaves the edited keys alone is taken. */
  remedies(owner: JsonObject, unit: number): Remedy[];
}

/** What was changed along with an edit. */
export interface Adjustment {
  path: Path;
  value: Json | undefined;
}

const has = (owner: JsonObject, path: string): boolean => getAt(owner, parsePath(path)) !== undefined;
const without = (paths: string[]): Remedy => Object.fromEntries(paths.map((path) => [path, undefined]));

const SPANS_LIFE = [
  "size",
  "color",
  "alpha",
  ...["scale", "turn"].flatMap((key) => ["x", "y", "z"].map((axis) => `render.${key}.${axis}`)),
].flatMap((look) => [`${look}.end`, `${look}.overLife`]);

/** The keys of a sprite that describe one sheet. */
const SHEET = ["columns", "rows", "frames", "startFrame", "fps", "blendFrames"];

const cellsOf = ({ columns = 1, rows = 1 }: JsonObject): number => Number(columns) * Number(rows);
const framesOf = (sprite: JsonObject): number =>
  Array.isArray(sprite.frames) ? sprite.frames.length : Number(sprite.frames ?? cellsOf(sprite));
const isBuiltIn = ({ texture = "soft" }: JsonObject): boolean => BUILT_IN.includes(texture as string);

/** Without a cell for each of several emoji, only the first would be drawn. */
function emojiSheet(texture: string): Remedy {
  const frames = isEmojiName(texture) ? splitEmoji(texture).length : 1;
  const columns = Math.ceil(Math.sqrt(frames));
  return frames > 1
    ? { columns, rows: Math.ceil(frames / columns), frames, startFrame: "random", fps: 0 }
    : {};
}

function pointsOf({ resolution }: JsonObject): number {
  const { x = 1, y = 1, z = 1 } = objectOf(resolution);
  return Number(x) * Number(y) * Number(z);
}

/** Beyond this, a field's vectors come from a program and not from the inspector. */
const MOST_FIELD_POINTS = 32 ** 3;

const CONFLICTS: Conflict[] = [
  {
    arises: (layer) =>
      (layer.loop === true || has(layer, "emit.rate.overDuration")) && !has(layer, "duration"),
    remedies: ({ emit }) => {
      const times = listOf(getAt(emit, ["bursts"])).map((burst) => Number(getAt(burst, ["time"])) || 0);
      return [
        { duration: Math.floor(Math.max(0, ...times)) + 2 },
        without(["loop", "emit.rate.overDuration"]),
      ];
    },
  },
  {
    arises: (layer) => layer.whenFull === "replace" && !has(layer, "capacity"),
    remedies: () => [{ capacity: 200 }, without(["whenFull"])],
  },
  {
    arises: (layer) => layer.life === "forever" && SPANS_LIFE.some((path) => has(layer, path)),
    remedies: () => [{ life: 2 }, without(SPANS_LIFE)],
  },
  {
    within: "sprite",
    // A built-in texture's grid says how many variations to draw, which holds for any other built-in one.
    arises: (sprite, before) =>
      sprite.texture !== before.texture && !(isBuiltIn(sprite) && isBuiltIn(before)),
    remedies: ({ texture }) => [{ ...without(SHEET), ...emojiSheet(String(texture)) }],
  },
  {
    within: "sprite",
    arises: (sprite) =>
      Array.isArray(sprite.frames) ? cellsOf(sprite) > 1 : framesOf(sprite) > cellsOf(sprite),
    remedies: ({ frames }) => [
      without(["frames"]),
      Array.isArray(frames) ? without(["columns", "rows"]) : {},
    ],
  },
  {
    within: "sprite",
    arises: (sprite) => [sprite.startFrame].flat().some((frame) => Number(frame) >= framesOf(sprite)),
    remedies: () => [without(["startFrame"])],
  },
  {
    arises: (layer) =>
      layer.life === "forever" &&
      framesOf(objectOf(layer.sprite)) > 1 &&
      !has(layer, "sprite.fps") &&
      !listOf(layer.onUpdate).some((line) => /^\s*frame\b/.test(String(line))),
    remedies: () => [{ "sprite.fps": 12 }, { life: 2 }],
  },
  {
    within: "shape",
    arises: ({ radius = 1, innerRadius }) => Number(innerRadius) > Number(radius),
    remedies: ({ radius, innerRadius }) => [{ radius: innerRadius }, { innerRadius: radius }],
  },
  {
    within: "subEmitters",
    arises: (link) => link.on === "life" && !has(link, "rate") && !has(link, "perDistance"),
    remedies: () => [{ rate: 5 }, { on: "death" }],
  },
  {
    within: "subEmitters",
    arises: (link) => link.on !== "life" && (has(link, "rate") || has(link, "perDistance")),
    remedies: () => [{ on: "life" }, without(["rate", "perDistance"])],
  },
  {
    within: "behaviors",
    arises: (force) => force.falloff === "linear" && !has(force, "radius"),
    remedies: (_, unit) => [{ radius: tidy(4 * unit) }, { falloff: "none" }],
  },
  {
    within: "behaviors",
    arises: ({ inside, shape }) => inside === true && getAt(shape, ["type"]) === "mesh",
    remedies: () => [without(["inside"])],
  },
  {
    within: "behaviors",
    arises: (field) =>
      field.type === "vectorField" &&
      pointsOf(field) <= MOST_FIELD_POINTS &&
      listOf(field.vectors ?? [0, 1, 0]).length !== 3 * pointsOf(field),
    remedies(field) {
      const given = listOf(field.vectors ?? [0, 1, 0]);
      const vectors = Array.from({ length: 3 * pointsOf(field) }, (_, at) => given[at % given.length]);
      return [{ vectors }, has(field, "vectors") ? {} : without(["resolution"])];
    },
  },
];

function ownersIn(layer: JsonObject, within: string | undefined): Path[] {
  if (!within) return [[]];
  const value = layer[within];
  return Array.isArray(value) ? value.map((_, index) => [within, index]) : [[within]];
}

/**
 * Settles the conflicts that an edit of one layer has brought about. Those that were there before it are left to the
 * user. `unit` is a length of about a sixth of the view.
 */
export function reconcile(
  before: JsonObject,
  edited: JsonObject,
  index: number,
  unit: number,
): { effect: JsonObject; adjustments: Adjustment[] } {
  const base = layerPath(edited, index);
  const adjustments: Adjustment[] = [];
  let effect = edited;
  for (const { within, arises, remedies } of CONFLICTS) {
    for (const place of ownersIn(objectOf(getAt(effect, base)), within)) {
      const [old, typed, owner] = [before, edited, effect].map((each) =>
        objectOf(getAt(each, [...base, ...place])),
      );
      if (!arises(owner, old) || arises(old, old)) continue;
      const isEdited = (key: string): boolean =>
        !isSame(getAt(old, parsePath(key)), getAt(typed, parsePath(key)));
      const remedy = remedies(owner, unit).find((each) => !Object.keys(each).some(isEdited)) ?? {};
      for (const [key, value] of Object.entries(remedy)) {
        if (value === getAt(owner, parsePath(key))) continue;
        const path = [...place, ...parsePath(key)];
        effect = setAt(effect, [...base, ...path], value);
        adjustments.push({ path, value });
      }
    }
  }
  const [had, links] = [before, effect].map((each) => listOf(getAt(each, [...base, "subEmitters"])));
  const added = links.length > had.length && links.at(-1);
  if (added && targetOf(layersOf(effect), added) < 0) {
    const child = { name: getAt(added, ["layer"]), ...starterChild(unit) };
    effect = layered(effect);
    effect = { ...effect, layers: [...listOf(effect.layers), child] };
  }
  return { effect, adjustments };
}

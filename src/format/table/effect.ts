import { describe } from "../describe.js";
import type { RangedParam } from "../generated/checked.js";
import {
  anything,
  choice,
  color,
  group,
  key,
  list,
  number,
  point,
  record,
  required,
  text,
  union,
  type Keys,
} from "../kinds.js";
import { MOST_LAYERS } from "../limits.js";
import { layerRule } from "../rules.js";
import { layer, layerKeys } from "./layer.js";

export const FORMAT_VERSION = 1;

const rangedParam = group(
  "RangedParam",
  {
    value: required(number(), "Its value until `setParams` changes it."),
    min: key(number(), "`setParams` keeps it at or above this."),
    max: key(number(), "`setParams` keeps it at or below this."),
  },
  {
    rule({ value, min, max }: RangedParam, refuse) {
      if (value < (min ?? value) || value > (max ?? value))
        refuse("value", `expected ${describe(number({ min, max }))}, found ${value}`);
    },
  },
);

export const effectKeys: Keys = {
  $schema: key(text, "The JSON Schema's path, for completion in code editors."),
  version: key(choice(FORMAT_VERSION), "The version of the file format.", FORMAT_VERSION),
  name: key(text, "What the effect is called."),
  meta: key(anything, "Any data of your own. The simulation ignores it."),
  dimensions: key(choice(2, 3), "With 2, shapes, directions and forces stay in the xy plane.", 3),
  params: key(
    // A point comes first because three's vectors have methods named `min` and `max`.
    record(union(undefined, number(), color, point, rangedParam)),
    "Named numbers, colours and vectors. Each emitter has its own values, which may change live.",
    {},
  ),
};

export const layeredEffect = group("LayeredEffect", {
  ...effectKeys,
  layers: required(list(layer, 1, MOST_LAYERS), "Drawn in this order."),
});

/** An effect with one layer may have that layer's keys at the top. */
export const singleLayerEffect = group(
  "SingleLayerEffect",
  { ...layerKeys, ...effectKeys },
  { rule: layerRule },
);

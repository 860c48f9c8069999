// The keys that lower to a layer's pixel program.
import { colorOrParam, curve, group, key, union, value, type Kind, type List } from "../kinds.js";
import { MOST_GRADIENT_STOPS } from "../limits.js";

export const texture: Kind = { is: "text", pattern: /./, summary: "a name or a URL" };

export const tile = union(undefined, group("Tile", { x: key(value(), "", 1), y: key(value(), "", 1) }), {
  is: "param",
  type: "vector",
  bounds: {},
});

const stopLists = (curve(colorOrParam) as Kind & { is: "union" }).options as List[];
export const gradient = union(
  "ColorCurve",
  ...stopLists.map((stops) => ({ ...stops, max: MOST_GRADIENT_STOPS })),
);

export const dissolve = group("Dissolve", {
  texture: key(texture, "A pixel is visible while this texture's red channel is above `amount`.", "noise"),
  amount: key(value(), "From 0 to 1. An expression is evaluated every frame.", "t"),
  edge: key(
    value({ min: 0 }),
    "The rim's width, as a range of red above `amount`. By default 0.05 with an `edgeColor`, and otherwise 0.",
  ),
  edgeColor: key(colorOrParam, "Replaces the colour of the rim. Without it, the rim fades out."),
});

// Materials that take one step. Each gives the layer with it, and shows at once on any layer that is drawn.
import { getAt, listOf, objectOf, setAt, type JsonObject } from "./json.js";

interface Recipe {
  help: string;
  /** The layer's key that it is about. */
  key: [string, string];
  apply(layer: JsonObject): JsonObject;
}

/** These are formulas with no pattern in them, so there would be nothing to see move. */
const PLAIN_TEXTURES = ["soft", "circle", "square"];
/** Keeps a repeating picture from showing the sides of its quad. */
const ROUND_MASK = "a *= smoothstep(0.5, 0.2, length(u - 0.5, v - 0.5))";

export const RECIPES: Record<string, Recipe> = {
  Dissolve: {
    help: "Eats each particle away over its life, with a hot rim.",
    key: ["render", "dissolve"],
    apply(layer) {
      // `t`, the default amount, stays 0 in a life that never ends.
      const amount = layer.life === "forever" ? { amount: "0.5 - 0.5 * cos(age)" } : {};
      return setAt(layer, this.key, { ...amount, edge: 0.08, edgeColor: "#ffb43c" });
    },
  },
  Scroll: {
    help: "Moves the texture up each particle. A plain dot becomes drifting noise.",
    key: ["sprite", "scroll"],
    apply(layer) {
      const { texture = "soft" } = objectOf(layer.sprite);
      const sprite = { ...objectOf(layer.sprite), scroll: { y: 0.5 } };
      if (!PLAIN_TEXTURES.includes(texture as string)) return { ...layer, sprite };
      const isRound =
        texture !== "square" && !["mesh", "ribbon"].includes(getAt(layer, ["render", "mode"]) as string);
      const mask = isRound ? { onPixel: [...listOf(layer.onPixel), ROUND_MASK] } : {};
      return { ...layer, sprite: { ...sprite, texture: "noise" }, ...mask };
    },
  },
};

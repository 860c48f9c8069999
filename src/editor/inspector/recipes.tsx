import { WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import { getAt } from "../document/json.js";
import { layerPath, layersOf } from "../document/layers.js";
import { RECIPES } from "../document/recipes.js";
import { current, useDocument } from "../document/store.js";
import { pick, useSession } from "../session.js";
import type { MenuItem } from "../widgets/popups.js";
import { editLayerAt } from "./edit.js";

/** Gives the chosen layer a recipe, unless it has it, and shows its rows. */
function applyRecipe(name: string): void {
  const [{ json }, { layer: index }] = [current(), useSession.getState()];
  const [recipe, layer, path] = [RECIPES[name], layersOf(json)[index], layerPath(json, index)];
  if (getAt(layer, recipe.key) === undefined) editLayerAt(path, recipe.apply(layer));
  pick([...path, ...recipe.key]);
}

export function recipeMenu(): MenuItem[] {
  return Object.entries(RECIPES).map(([label, { help }]) => ({
    label,
    help,
    icon: <WandSparkles size={14} />,
    run: () => applyRecipe(label),
  }));
}

export function Recipes(): ReactNode {
  const index = useSession((session) => session.layer);
  const layer = useDocument(({ now }) => layersOf(now.json)[index]);
  return (
    <div className="recipes">
      {Object.entries(RECIPES).map(([name, { help, key }]) => (
        <button
          key={name}
          className="button"
          data-label={name}
          data-help={help}
          disabled={getAt(layer, key) !== undefined}
          onClick={() => applyRecipe(name)}
        >
          <WandSparkles size={14} /> {name}
        </button>
      ))}
    </div>
  );
}

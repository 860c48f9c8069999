import type { Json, Path } from "../document/json.js";
import { layersOf } from "../document/layers.js";
import { current } from "../document/store.js";
import type { Form } from "../schema/form.js";
import { blank } from "../schema/values.js";
import { useSession } from "../session.js";

/** What "Add" puts at the end of a list. */
export function newItem(form: Form, path: Path, items: Json[]): Json {
  if (path.at(-1) === "bursts") return { count: 30 };
  if (path.at(-1) !== "subEmitters") return (form.is !== "expression" && items.at(-1)) || blank(form);
  const layers = layersOf(current().json);
  const next = (useSession.getState().layer + 1) % layers.length;
  return { on: "death", layer: layers[next].name ?? next };
}

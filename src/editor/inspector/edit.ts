// Applies an edit of the chosen layer, with whatever else it needs, and says what that was.
import { reconcile, type Adjustment } from "../document/conflicts.js";
import { pathText, setAt, type Json, type JsonObject, type Path } from "../document/json.js";
import { current, editJson } from "../document/store.js";
import { notify, useSession } from "../session.js";
import { viewUnit } from "../viewport/view.js";
import type { Site } from "./offers.js";

export const siteAt = (path: Path): Site => ({ effect: current().json, path, unit: viewUnit() });

function describe({ path, value }: Adjustment): string {
  const change = value === undefined ? "removed" : typeof value === "object" ? "resized" : `set to ${value}`;
  return `${pathText(path)} is ${change}.`;
}

export function editLayer(edited: JsonObject, typingIn?: string): void {
  const { effect, adjustments } = reconcile(current().json, edited, useSession.getState().layer, viewUnit());
  editJson(effect, undefined, typingIn);
  if (adjustments.length)
    notify({ topic: "adjusted", tone: "done", title: "Changed to match", lines: adjustments.map(describe) });
}

export function editLayerAt(path: Path, value: Json | undefined, typingIn?: string): void {
  editLayer(setAt(current().json, path, value), typingIn);
}

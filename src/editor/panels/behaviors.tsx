// Adds behaviours to the chosen layer, and removes them.
import { Vector3 } from "three";
import { getAt, listOf, roundTo, type JsonObject, type Path } from "../document/json.js";
import { layerPath } from "../document/layers.js";
import { starterBehavior, starterMagnet, starterRegion } from "../document/starters.js";
import { current, editAt, requireJson } from "../document/store.js";
import { chooseFiles } from "../files/transfer.js";
import { meshIn } from "../geometry/files.js";
import { emitterPlace, useClock } from "../preview/clock.js";
import { BEHAVIOR, inWords } from "../schema/form.js";
import { attempt, pick, useSession } from "../session.js";
import { gizmosOf } from "../viewport/gizmo.js";
import { Lens, useView, viewUnit } from "../viewport/view.js";
import type { MenuItem } from "../widgets/popups.js";
import { RoleIcon } from "../widgets/roles.js";

/** A spot in view that no other handle is on. */
function freeSpot(): JsonObject {
  const lens = new Lens(useView.getState());
  const { json } = current();
  const [unit, emitter] = [viewUnit(), emitterPlace(useClock.getState())];
  const taken = gizmosOf(json, emitter);
  const spots = [
    [1.4, 1],
    [-1.4, 1],
    [1.4, -0.3],
    [-1.4, -0.3],
    [0, 1.8],
    [2.4, 0.4],
    [-2.4, 0.4],
  ].map(([right, up]) =>
    lens.view.target
      .clone()
      .addScaledVector(lens.right, right * unit)
      .add(new Vector3(0, up * unit)),
  );
  const spot =
    spots.find((each) => taken.every(({ center }) => center.distanceTo(each) > unit / 2)) ?? spots[0];
  const [x, y, z] = spot
    .sub(emitter)
    .toArray()
    .map((each) => roundTo(each, unit / 10));
  return z && json.dimensions !== 2 ? { x, y, z } : { x, y };
}

function add(make: (unit: number, position: JsonObject) => JsonObject | JsonObject[]): void {
  const { json } = current();
  const path = [...layerPath(json, useSession.getState().layer), "behaviors"];
  const all = [...listOf(getAt(json, path)), ...[make(viewUnit(), freeSpot())].flat()];
  editAt(path, all);
  useSession.setState({ tool: "select", handles: true });
  pick([...path, all.length - 1]);
}

/** A model lies where it does in its own scene, and stays there when the emitter moves. */
export async function addMeshCollider(files: File[]): Promise<void> {
  requireJson();
  const mesh = await meshIn(files);
  add(() => ({ type: "collider", space: "world", shape: { type: "mesh", ...mesh } }));
}

async function chooseModel(): Promise<void> {
  const files = await chooseFiles();
  if (files.length) await attempt(`${files[0].name} cannot be used`, () => addMeshCollider(files));
}

export function removeBehavior(path: Path): void {
  editAt(path, undefined);
  useSession.setState({ picked: undefined });
}

export function behaviorMenu(): MenuItem[][] {
  const items = Object.entries(BEHAVIOR.variants).map(([type, { keys, help }]) => ({
    label: inWords(type),
    help,
    icon: <RoleIcon role={type} />,
    run: () => add((unit, position) => starterBehavior(type, unit, position)),
    hasPlace: Boolean(keys.position ?? keys.shape),
  }));
  const ready = [
    {
      label: "Collector with a pull",
      icon: <RoleIcon role="collector" />,
      help: "A collector, an attractor that moves with it, and drag.",
      run: () => add(starterMagnet),
    },
    {
      label: "Force region",
      icon: <RoleIcon role="region" />,
      help: "Wind inside a box. Any force can have a region.",
      run: () => add(starterRegion),
    },
    {
      label: "Mesh collider…",
      icon: <RoleIcon role="collider" />,
      help: "From a glTF or GLB model, which may also be dropped on the editor.",
      run: chooseModel,
    },
  ];
  return [items.filter(({ hasPlace }) => hasPlace), ready, items.filter(({ hasPlace }) => !hasPlace)];
}

// What has a place in the viewport: whatever the schema gives a `position`.
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import {
  getAt,
  isObject,
  listOf,
  objectOf,
  pathText,
  type Json,
  type JsonObject,
  type Path,
} from "../document/json.js";
import { layerPath, layersOf } from "../document/layers.js";
import type { Place } from "../preview/replay.js";
import { BEHAVIOR, inWords, LAYER, variantOf, type Form, type FormOf } from "../schema/form.js";
import { resolved } from "../schema/params.js";
import { typical } from "../schema/values.js";

export const AXES = ["x", "y", "z"] as const;

interface Context {
  effect: JsonObject;
  layer: number;
  /** `emitter`, `region` or a behaviour's type. */
  role: string;
  label: string;
  /** Where its coordinates have their origin. */
  origin: Place;
}

export class Gizmo {
  readonly id: string;
  readonly path: Path;
  readonly type: string;
  readonly value: JsonObject;
  readonly form: FormOf<"group">;
  readonly context: Context;
  readonly flat: boolean;
  readonly center: Vector3;
  readonly turn: Quaternion;

  constructor(path: Path, type: string, form: FormOf<"group">, context: Context) {
    this.id = pathText(path);
    this.path = path;
    this.type = type;
    this.value = objectOf(getAt(context.effect, path));
    this.form = form;
    this.context = context;
    this.flat = context.effect.dimensions === 2;
    this.center = this.vector("position").add(context.origin);
    const [x, y, z] = this.#components(this.given("rotation")).map(MathUtils.degToRad);
    this.turn = new Quaternion().setFromEuler(
      this.flat && context.role !== "emitter" ? new Euler(0, 0, z) : new Euler(x, y, z),
    );
  }

  /** A key's value in the file, or its default. */
  given(key: string): Json | undefined {
    return this.value[key] ?? this.form.keys[key]?.fallback;
  }

  number(key: string, otherwise = 0): number {
    return typical(this.given(key), this.context.effect.params, otherwise);
  }

  vector(key: string): Vector3 {
    return this.point(this.given(key));
  }

  point(value: Json | undefined): Vector3 {
    const [x, y, z] = this.#components(value);
    return new Vector3(x, y, this.flat ? 0 : z);
  }

  /** A unit vector in its own axes. */
  direction(key: string): Vector3 {
    const given = new Vector3(...this.#components(this.given(key)));
    return given.length() ? given.normalize() : new Vector3(0, Number(!this.flat), Number(this.flat));
  }

  toWorld(local: Vector3): Vector3 {
    return local.clone().applyQuaternion(this.turn).add(this.center);
  }

  toLocal(world: Vector3): Vector3 {
    return world.clone().sub(this.center).applyQuaternion(this.turn.clone().invert());
  }

  #components(value: Json | undefined): number[] {
    const { params } = this.context.effect;
    return AXES.map((axis) => typical(objectOf(resolved(value, params))[axis], params, 0));
  }
}

function gizmoAt(path: Path, form: Form, context: Context): Gizmo[] {
  if (form.is !== "tagged") return [];
  const { type = form.defaultType } = objectOf(getAt(context.effect, path));
  const variant = variantOf(form, type);
  return variant?.keys.position ? [new Gizmo(path, type as string, variant, context)] : [];
}

export function gizmosOf(effect: JsonObject, emitter: Place): Gizmo[] {
  return layersOf(effect).flatMap(({ behaviors }, layer) => {
    const base = layerPath(effect, layer);
    const shape = gizmoAt([...base, "shape"], LAYER.keys.shape.form, {
      effect,
      layer,
      role: "emitter",
      label: "Emitter",
      origin: getAt(effect, [...base, "shape", "type"]) === "view" ? new Vector3() : emitter,
    });
    const others = listOf(behaviors).flatMap((behavior, index) => {
      const variant = isObject(behavior) && variantOf(BEHAVIOR, behavior.type);
      if (!variant) return [];
      const [path, role] = [[...base, "behaviors", index], behavior.type as string];
      const context = {
        effect,
        layer,
        role,
        label: inWords(role),
        origin: behavior.space === "world" ? new Vector3() : emitter,
      };
      const solids = Object.entries(variant.keys).flatMap(([name, { form }]) =>
        gizmoAt(
          [...path, name],
          form,
          name === "shape" ? context : { ...context, role: name, label: `${context.label} ${name}` },
        ),
      );
      return [...gizmoAt(path, BEHAVIOR, context), ...solids];
    });
    return [...shape, ...others];
  });
}

/** A collector and an attractor on one spot are one thing to the user, and move as one. */
export function companionsOf(gizmo: Gizmo, all: Gizmo[]): Gizmo[] {
  const partner = { collector: "attractor", attractor: "collector" }[gizmo.context.role];
  return all.filter(
    ({ context, center }) =>
      context.role === partner && context.layer === gizmo.context.layer && center.equals(gizmo.center),
  );
}

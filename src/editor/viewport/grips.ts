// The points of a gizmo that can be dragged, and what each drag writes. They follow from its keys.
import { MathUtils, Vector3 } from "three";
import {
  clamp,
  getAt,
  listOf,
  objectOf,
  roundTo,
  setAt,
  type Json,
  type JsonObject,
} from "../document/json.js";
import { optionFor } from "../schema/values.js";
import { AXES, type Gizmo } from "./gizmo.js";
import { coneRim, reachOf } from "./outlines.js";
import type { Lens } from "./view.js";

export interface Grip {
  name: string;
  at: Vector3;
  /** A unit vector that it slides along. Without one it moves in the plane of the screen. */
  axis?: Vector3;
  /** The gizmo's value with the grip at another point of the world. */
  drag(to: Vector3): JsonObject;
}

const unitOf = (axis: (typeof AXES)[number]): Vector3 => new Vector3().setComponent(AXES.indexOf(axis), 1);

/** Whether it is an expression or a param's name, or a range with one. A drag must not destroy those. */
const isComputed = (value: Json | undefined): boolean =>
  (Array.isArray(value) ? value : [value]).some((item) => typeof item === "string");

/** A range moves as a whole. */
function shifted(value: Json | undefined, by: number, step: number): Json | undefined {
  if (Math.abs(by) < step / 20 || isComputed(value)) return value;
  if (Array.isArray(value)) return value.map((end) => shifted(end, by, step)!);
  return typeof value === "number" || value === undefined ? roundTo((value ?? 0) + by, step) : value;
}

function movedPoint(gizmo: Gizmo, value: Json | undefined, by: Vector3, step: number): Json {
  if (typeof value === "string") return value;
  const axes = AXES.slice(0, gizmo.flat ? 2 : 3);
  return axes.reduce(
    (point, axis) => setAt(point, [axis], shifted(point[axis], by[axis], step)),
    objectOf(value),
  );
}

export function moved(gizmo: Gizmo, by: Vector3, lens: Lens): JsonObject {
  return {
    ...gizmo.value,
    position: movedPoint(gizmo, gizmo.given("position"), by, lens.pixelAt(gizmo.center)),
  };
}

export function centerGrip(gizmo: Gizmo, lens: Lens): Grip {
  return {
    name: "position",
    at: gizmo.center,
    drag: (to) => moved(gizmo, to.clone().sub(gizmo.center), lens),
  };
}

export function arrowGrips(gizmo: Gizmo, lens: Lens): Grip[] {
  return AXES.slice(0, gizmo.flat ? 2 : 3).flatMap((name) => {
    const axis = unitOf(name);
    // One that points at the eye has no length to drag along.
    if (Math.abs(axis.dot(lens.back)) > 0.95) return [];
    if (isComputed(gizmo.value.position) || isComputed(getAt(gizmo.value, ["position", name]))) return [];
    const at = gizmo.center.clone().addScaledVector(axis, 0.75 * reachOf(gizmo, lens));
    return { name, at, axis, drag: (to) => moved(gizmo, to.clone().sub(at), lens) };
  });
}

export function shapeGrips(gizmo: Gizmo, lens: Lens): Grip[] {
  const { value, form, type } = gizmo;
  const [step, reach] = [lens.pixelAt(gizmo.center), reachOf(gizmo, lens)];
  const grips: Grip[] = [];

  /** A length from `base`. It is held on the side away from the arrows, and never under the centre's own grip. */
  function length(
    key: string,
    part: string[],
    size: number,
    axis: Vector3,
    share: number,
    base = gizmo.center,
  ): void {
    const given = getAt(gizmo.given(key), part);
    if (isComputed(gizmo.given(key)) || isComputed(given)) return;
    const at = base.clone().addScaledVector(axis, -Math.max(size * share, 16 * step));
    const drag = (to: Vector3): JsonObject => {
      const by = Math.max(at.clone().sub(to).dot(axis) / share, step - size);
      return { ...value, [key]: setAt(gizmo.given(key), part, shifted(given ?? size, by, step)) };
    };
    grips.push({ name: [key, ...part].join(" "), at, axis, drag });
  }

  function point(key: string, index?: number): void {
    const path = index === undefined ? [] : [index];
    const given = getAt(gizmo.given(key), path);
    if (isComputed(given)) return;
    const local = gizmo.point(given);
    const drag = (to: Vector3): JsonObject => ({
      ...value,
      [key]: setAt(gizmo.given(key), path, movedPoint(gizmo, given, gizmo.toLocal(to).sub(local), step)),
    });
    grips.push({ name: [key, ...path].join(" "), at: gizmo.toWorld(local), drag });
  }

  function direction(key: string): void {
    if (isComputed(value[key]) || Object.values(objectOf(value[key])).some(isComputed)) return;
    const drag = (to: Vector3): JsonObject => ({
      ...value,
      [key]: movedPoint(gizmo, {}, gizmo.toLocal(to).normalize(), 0.01),
    });
    grips.push({ name: key, at: gizmo.toWorld(gizmo.direction(key).multiplyScalar(reach)), drag });
  }

  const own = (axis: (typeof AXES)[number]): Vector3 => unitOf(axis).applyQuaternion(gizmo.turn);
  const across = type === "circle" || type === "cone" ? own("x") : lens.right;
  const base = type === "capsule" ? gizmo.toWorld(gizmo.vector("to")) : gizmo.center;
  const radius = gizmo.given("radius") === undefined ? "softening" : "radius";
  if (form.keys[radius] && (radius === "radius" || gizmo.given("falloff") === "inverseSquare"))
    length(radius, [], gizmo.number(radius), across, 1, base);
  if (gizmo.number("innerRadius") > 0) length("innerRadius", [], gizmo.number("innerRadius"), across, 1);
  if (form.keys.size && optionFor(form.keys.size.form, undefined).is === "vector") {
    const axes = AXES.filter(
      (axis) => !(axis === "z" && gizmo.flat) && !(axis === "y" && type === "heightfield"),
    );
    for (const axis of axes) length("size", [axis], gizmo.vector("size")[axis], own(axis), 0.5);
  } else if (form.keys.size && (value.size ?? value.width))
    length("size", [], gizmo.number("size", gizmo.number("width")), own("x"), 0.5);
  for (const key of ["from", "to"]) if (form.keys[key]) point(key);
  if (listOf(value.points).length <= 64) listOf(value.points).forEach((_, index) => point("points", index));
  if (form.keys.normal) direction("normal");
  if (form.keys.axis && !gizmo.flat) direction("axis");
  if (type === "cone" && !isComputed(value.angle)) {
    const drag = (to: Vector3): JsonObject => {
      const { x, y } = gizmo.toLocal(to);
      const degrees = clamp(MathUtils.radToDeg(Math.atan2(x - gizmo.number("radius"), y)), 0, 180);
      return { ...value, angle: shifted(gizmo.given("angle"), degrees - gizmo.number("angle"), 1) };
    };
    grips.push({ name: "angle", at: gizmo.toWorld(coneRim(gizmo, lens)), drag });
  }
  if (form.keys.rotation && !isComputed(value.rotation) && !["point", "sphere", "plane"].includes(type)) {
    const local = new Vector3(0, 1.8 * reach);
    const drag = (to: Vector3): JsonObject => {
      const { x, y } = gizmo.toLocal(to);
      const turned = shifted(objectOf(value.rotation).z, MathUtils.radToDeg(Math.atan2(-x, y)), 1);
      return setAt(value, ["rotation", "z"], turned);
    };
    grips.push({ name: "rotation", at: gizmo.toWorld(local), drag });
  }
  return grips;
}

// Where the editor looks from, and the way between the world and the viewport's pixels.
import type { Effect, LoadedEffect } from "sparkdrift";
import type { CameraOptions } from "sparkdrift/regl";
import { Euler, Matrix4, Ray, Vector2, Vector3 } from "three";
import { create } from "zustand";
import { scratchWorld } from "../document/check.js";
import { getAt, type JsonObject } from "../document/json.js";
import { layersOf } from "../document/layers.js";
import { lengthOf } from "../preview/timing.js";
import { fillsView } from "../preview/viewport.js";
import { attempt } from "../session.js";

export interface View {
  flat: boolean;
  target: Vector3;
  /** Radians. */
  yaw: number;
  pitch: number;
  /** The units from the bottom of the viewport to its top, at the target. */
  span: number;
  /** CSS pixels. */
  width: number;
  height: number;
}

/** The stage's default camera. */
const FOV = 50;
const DISTANCE = 10;
const spanAt = (distance: number, fov: number): number => 2 * distance * Math.tan((fov * Math.PI) / 360);
/** Enough of a slant to see the floor's grid. */
const PITCH = 0.2;
/** Pixels, in a fitted view. */
const SMALLEST_PARTICLE = 5;

export const useView = create<View>(() => ({
  flat: false,
  target: new Vector3(),
  yaw: 0,
  pitch: PITCH,
  span: 9,
  width: 700,
  height: 500,
}));

/** The length by which new things are sized. */
export const viewUnit = (): number => useView.getState().span / 6;

export class Lens {
  readonly view: View;
  readonly right: Vector3;
  readonly up: Vector3;
  readonly back: Vector3;
  readonly distance: number;

  constructor(view: View) {
    const turn = view.flat ? new Euler() : new Euler(-view.pitch, view.yaw, 0, "YXZ");
    this.view = view;
    this.right = new Vector3(1, 0, 0).applyEuler(turn);
    this.up = new Vector3(0, 1, 0).applyEuler(turn);
    this.back = new Vector3(0, 0, 1).applyEuler(turn);
    this.distance = view.span / spanAt(1, FOV);
  }

  get eye(): Vector3 {
    return this.view.target.clone().addScaledVector(this.back, this.distance);
  }

  /** For a renderer that has no camera of its own. */
  matrices(): { view: number[]; projection: number[] } {
    const { flat, span, width, height } = this.view;
    const [near, far] = [this.distance / 100, this.distance * 1000];
    const top = flat ? span / 2 : span / 200;
    const sides = [(-top * width) / height, (top * width) / height, top, -top] as const;
    const projection = flat
      ? new Matrix4().makeOrthographic(...sides, -far, far)
      : new Matrix4().makePerspective(...sides, near, far);
    const pose = new Matrix4().makeBasis(this.right, this.up, this.back).setPosition(this.eye);
    return { view: pose.invert().elements, projection: projection.elements };
  }

  /** The length of a pixel at a point's depth; negative behind the eye. */
  pixelAt(point: Vector3): number {
    const { flat, target, span, height } = this.view;
    const nearer = flat ? 0 : point.clone().sub(target).dot(this.back);
    return (span / height) * (1 - nearer / this.distance);
  }

  project(point: Vector3): Vector2 {
    const { target, width, height } = this.view;
    const [way, pixel] = [point.clone().sub(target), this.pixelAt(point)];
    return new Vector2(width / 2 + way.dot(this.right) / pixel, height / 2 - way.dot(this.up) / pixel);
  }

  /** The point under a pixel that is as deep as `near`. */
  unproject({ x, y }: Vector2, near: Vector3): Vector3 {
    const [from, pixel] = [this.project(near), this.pixelAt(near)];
    return near
      .clone()
      .addScaledVector(this.right, (x - from.x) * pixel)
      .addScaledVector(this.up, (from.y - y) * pixel);
  }

  /** The point of a line that is nearest to what lies under a pixel. */
  alongLine(pixel: Vector2, origin: Vector3, axis: Vector3): Vector3 {
    const { flat, target } = this.view;
    const seen = this.unproject(pixel, target);
    const eye = (flat ? seen : target).clone().addScaledVector(this.back, this.distance);
    const [from, to] = [-10, 10].map((side) => origin.clone().addScaledVector(axis, side * this.distance));
    const nearest = new Vector3();
    new Ray(eye, seen.sub(eye).normalize()).distanceSqToSegment(from, to, undefined, nearest);
    return nearest;
  }

  /** SVG path data for a line through points, cut where it passes behind the eye. */
  trace(points: Vector3[]): string {
    const near = this.pixelAt(this.view.target) / 50;
    let [data, pen] = ["", ""];
    for (let at = 1; at < points.length; at++) {
      const ends = [points[at - 1], points[at]];
      const [a, b] = ends.map((end) => this.pixelAt(end) - near);
      if (a < 0 && b < 0) continue;
      if (a < 0 || b < 0) ends[a < 0 ? 0 : 1] = ends[0].clone().lerp(ends[1], a / (a - b));
      const [from, to] = ends
        .map((end) => this.project(end))
        .map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
      data += `${from === pen ? "" : `M${from}`}L${to}`;
      pen = to;
    }
    return data;
  }
}

export function cameraOf(view: View): CameraOptions {
  const { flat, target, span } = view;
  return flat ? { type: "2d", height: span, target } : { position: new Lens(view).eye, target, fov: FOV };
}

/** A round length of about this share of the view. */
export function roundLength(span: number, share: number): number {
  const decade = 10 ** Math.floor(Math.log10(span * share));
  return decade * ([5, 2, 1].find((digit) => digit * decade <= span * share) ?? 1);
}

/** The corners of a box around the origin and most of the particles, at a few moments, and a usual size. */
function extentOf(loaded: LoadedEffect, effect: JsonObject): [Vector3, Vector3, number] {
  let widest = 0;
  const emitter = scratchWorld.play(loaded, { seed: 1 });
  const [low, high] = [new Vector3(), new Vector3()];
  const moments = [0.1, 0.3, 0.7].map((share) => share * Math.min(lengthOf(effect), 4));
  for (const moment of moments) {
    emitter.seek(moment);
    for (const index of layersOf(effect).keys()) {
      const particles = emitter.read(index);
      const rank = (values: Float32Array, share: number): number =>
        values.sort()[Math.floor(share * values.length)] ?? 0;
      const half = rank(particles.size, 0.5) / 2;
      widest = Math.max(widest, 2 * half);
      for (const axis of ["x", "y", "z"] as const) {
        low[axis] = Math.min(low[axis], rank(particles[axis], 0.02) - half);
        high[axis] = Math.max(high[axis], rank(particles[axis], 0.98) + half);
      }
    }
  }
  return [low, high, widest];
}

/** An effect that fills the view has no size to fit, and is about the origin. */
export function frameEffect(effect: JsonObject): void {
  if (fillsView(effect)) return useView.setState({ target: new Vector3() });
  const loaded = scratchWorld.load(effect as Effect);
  let [low, high, usual] = [new Vector3(), new Vector3(), 0];
  void attempt("The view cannot be fitted", () => ([low, high, usual] = extentOf(loaded, effect)));
  scratchWorld.unload(loaded);
  const { flat, width, height, span } = useView.getState();
  const size = high.clone().sub(low);
  const needed = 1.6 * Math.max(size.y, (Math.max(size.x, flat ? 0 : size.z) * height) / width);
  // Particles that fly far off are let go, or the rest would be too small to see.
  const share = Math.min(1, (usual * height) / SMALLEST_PARTICLE / needed || 1);
  const target = low.lerp(high, 0.5).multiplyScalar(share);
  useView.setState({ target: flat ? target.setZ(0) : target, span: share * needed || span });
}

/** An effect that names its camera is made for that camera's default view, and a standing one for its upper half. */
export function resetView(effect: JsonObject): void {
  const camera = getAt(effect, ["meta", "camera"]);
  const flat = camera === "2d" || (camera !== "3d" && effect.dimensions === 2);
  const stands = !flat && getAt(effect, ["meta", "standing"]);
  const span = flat ? useView.getState().height : spanAt(stands ? 0.75 * DISTANCE : DISTANCE, FOV);
  useView.setState({ flat, target: new Vector3(0, stands ? 2 : 0), yaw: 0, pitch: PITCH, span });
  if (camera === undefined) frameEffect(effect);
}

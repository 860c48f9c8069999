import type { CameraOptions } from "sparkdrift/regl";
import type { View } from "../scenes/scene.js";

const RADIANS = Math.PI / 180;
/** Per second: how quickly the camera catches up with the hand. */
const EASING = 12;
/** A 3D view is made for a canvas at least this wide for its height. A narrower one gets a wider angle. */
export const LEAST_ASPECT = 1.1;

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Fits a scene's view to a canvas, and lets a 3D one circle its target. */
export class Framing {
  readonly #view: View;
  /** Degrees from the view's own, and a factor of its distance. */
  readonly #goal = { yaw: 0, pitch: 0, distance: 1 };
  readonly #now = { ...this.#goal };
  /** Degrees a second, until the first `turn`. */
  #drift: number;

  /** It opens where `drift` takes it in `seconds`, so that a scene begins as its thumbnail shows it. */
  constructor(view: View, drift = 0, seconds = 0) {
    this.#view = view;
    this.#drift = drift;
    this.drift(seconds);
  }

  get isDrifting(): boolean {
    return this.#drift !== 0;
  }

  turn(yaw: number, pitch: number): void {
    this.#drift = 0;
    this.#goal.yaw += yaw;
    this.#goal.pitch = clamp(this.#goal.pitch + pitch, -120, 120);
  }

  zoom(factor: number): void {
    this.#goal.distance = clamp(this.#goal.distance / factor, 0.3, 3);
  }

  /** Moves the camera by itself, as the scene plays. */
  drift(seconds: number): void {
    this.#goal.yaw += this.#drift * seconds;
    this.#now.yaw += this.#drift * seconds;
  }

  /** Moves the camera after the hand. Returns whether it had any way to go. */
  ease(seconds: number): boolean {
    let gap = 0;
    for (const key of ["yaw", "pitch", "distance"] as const) {
      gap += Math.abs(this.#goal[key] - this.#now[key]);
      this.#now[key] += (this.#goal[key] - this.#now[key]) * (1 - Math.exp(-EASING * seconds));
    }
    return gap > 1e-3;
  }

  /** The view as it has been turned and zoomed. */
  get view(): View {
    const view = this.#view;
    if (view.type === "2d") return view;
    const { x = 0, y = 0, z = 0 } = view.target;
    const [dx, dy, dz] = [(view.position.x ?? 0) - x, (view.position.y ?? 0) - y, (view.position.z ?? 0) - z];
    const distance = Math.hypot(dx, dy, dz) * this.#now.distance;
    const yaw = Math.atan2(dx, dz) + this.#now.yaw * RADIANS;
    const pitch = clamp(Math.atan2(dy, Math.hypot(dx, dz)) + this.#now.pitch * RADIANS, -1.5, 1.5);
    const level = distance * Math.cos(pitch);
    const position = {
      x: x + level * Math.sin(yaw),
      y: y + distance * Math.sin(pitch),
      z: z + level * Math.cos(yaw),
    };
    return { ...view, position };
  }

  camera(aspect: number): CameraOptions {
    const { view } = this;
    if (view.type === "2d") return { type: "2d", height: Math.max(view.height, view.width / aspect) };
    const slope = Math.tan((view.fov / 2) * RADIANS) * Math.max(LEAST_ASPECT / aspect, 1);
    return { ...view, fov: (2 * Math.atan(slope)) / RADIANS };
  }
}

export interface Viewpoint {
  readonly target: readonly [number, number, number];
  /** Degrees. */
  readonly yaw: number;
  readonly pitch: number;
  /** The distance from the target to the edge of the picture. */
  readonly radius: number;
}

/** The part of the canvas that no panel covers, as shares of its width and height from the top left. */
export interface Frame {
  width: number;
  height: number;
}

/** 1 / tan(20°). */
const FOCAL_LENGTH = 2.75;
const NEAR = 0.1;
const FAR = 500;
/** Per second: how quickly the camera catches up with the hand. */
const EASING = 12;
const RADIANS = Math.PI / 180;

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** A camera that circles a point. Its matrices are column-major. */
export class Orbit {
  readonly view = new Float32Array(16);
  readonly projection = new Float32Array(16);
  #target: Viewpoint["target"] = [0, 0, 0];
  readonly #goal = { yaw: 0, pitch: 0, radius: 1 };
  readonly #now = { ...this.#goal };

  jumpTo({ target, ...pose }: Viewpoint): void {
    this.#target = target;
    Object.assign(this.#goal, pose);
    Object.assign(this.#now, pose);
  }

  turn(yaw: number, pitch: number): void {
    this.#goal.yaw += yaw;
    this.#goal.pitch = clamp(this.#goal.pitch + pitch, -30, 89);
  }

  zoom(factor: number): void {
    this.#goal.radius = clamp(this.#goal.radius / factor, 1.5, 20);
  }

  update(seconds: number, aspect: number, frame: Frame): void {
    const now = this.#now;
    const share = 1 - Math.exp(-EASING * seconds);
    now.yaw += (this.#goal.yaw - now.yaw) * share;
    now.pitch += (this.#goal.pitch - now.pitch) * share;
    now.radius += (this.#goal.radius - now.radius) * share;

    const [sinYaw, cosYaw] = [Math.sin(now.yaw * RADIANS), Math.cos(now.yaw * RADIANS)];
    const [sinPitch, cosPitch] = [Math.sin(now.pitch * RADIANS), Math.cos(now.pitch * RADIANS)];
    const { view, projection } = this;
    view.set([cosYaw, -sinPitch * sinYaw, cosPitch * sinYaw], 0);
    view.set([0, cosPitch, sinPitch], 4);
    view.set([-sinYaw, -sinPitch * cosYaw, cosPitch * cosYaw], 8);
    const [x, y, z] = this.#target;
    for (let row = 0; row < 3; row++)
      view[12 + row] = -(view[row] * x + view[4 + row] * y + view[8 + row] * z);
    view[14] -= now.radius * FOCAL_LENGTH;
    view[15] = 1;

    // The lens is shifted to the middle of the frame, and zoomed to fit its shorter side.
    const scale = FOCAL_LENGTH * Math.min(frame.height, frame.width * aspect);
    projection[0] = scale / aspect;
    projection[5] = scale;
    projection[8] = 1 - frame.width;
    projection[9] = frame.height - 1;
    projection[10] = (FAR + NEAR) / (NEAR - FAR);
    projection[11] = -1;
    projection[14] = (2 * FAR * NEAR) / (NEAR - FAR);
  }
}

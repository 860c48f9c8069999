import type { Camera, Camera3D } from "./camera.js";
import type { Point } from "./live.js";

/** The near plane, as a fraction of the distance to the target, so that any unit of length works. */
const NEAR = 0.01;
/** Keeps points at infinity inside the clip volume in single precision. */
const FAR_MARGIN = 1e-6;
/** How far a 2D camera sees along +z and −z, in canvas heights. */
const DEPTH_2D = 1000;

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The matrices of a camera on a canvas, column-major. */
export class CameraMatrices {
  readonly view = new Float64Array(16);
  readonly projection = new Float64Array(16);
  /** The eye's position. A 2D camera's is as far along z as it sees. */
  readonly position = new Float64Array(3);
  /** What the canvas spans of the plane that `unproject` lands on, in world units. */
  width = 0;
  height = 0;
  /** From the eye to the plane that `unproject` lands on. */
  #distance = 0;

  /** `width` and `height` are the canvas's, in CSS pixels. */
  update(camera: Camera, width: number, height: number): void {
    const { projection } = this;
    projection.fill(0);
    if (camera.type === "2d") {
      const span = camera.height ?? height;
      this.view.set(IDENTITY);
      this.view[12] -= this.position[0] = camera.target.x;
      this.view[13] -= this.position[1] = camera.target.y;
      this.position[2] = DEPTH_2D * span;
      this.#distance = 0;
      this.height = span;
      projection[5] = 2 / span;
      projection[10] = -1 / (DEPTH_2D * span);
      projection[15] = 1;
    } else {
      this.#lookAt(camera);
      projection[5] = 1 / Math.tan((camera.fov * Math.PI) / 360);
      this.height = (2 * this.#distance) / projection[5];
      projection[10] = FAR_MARGIN - 1;
      projection[11] = -1;
      projection[14] = (FAR_MARGIN - 2) * NEAR * this.#distance;
    }
    projection[0] = (projection[5] * height) / width;
    this.width = (this.height * width) / height;
  }

  /** The point seen at (x, y), each in −1..1, on the plane through the target that faces the camera. */
  unproject(x: number, y: number, into: Point = { x: 0, y: 0, z: 0 }): Point {
    const { view, projection } = this;
    const w = projection[15] + this.#distance;
    const right = (x * w) / projection[0] - view[12];
    const up = (y * w) / projection[5] - view[13];
    const back = -this.#distance - view[14];
    into.x = view[0] * right + view[1] * up + view[2] * back;
    into.y = view[4] * right + view[5] * up + view[6] * back;
    into.z = view[8] * right + view[9] * up + view[10] * back;
    return into;
  }

  #lookAt({ position, target }: Camera3D): void {
    const { view } = this;
    const { x, y, z } = position;
    this.position[0] = x;
    this.position[1] = y;
    this.position[2] = z;
    const dx = x - target.x;
    const dy = y - target.y;
    const dz = z - target.z;
    // Angles, unlike cross products, stay defined when the camera looks straight up or down.
    const yaw = Math.atan2(dx, dz);
    const pitch = Math.atan2(dy, Math.sqrt(dx * dx + dz * dz));
    view.set(IDENTITY);
    view[0] = Math.cos(yaw);
    view[8] = -Math.sin(yaw);
    view[1] = -Math.sin(pitch) * Math.sin(yaw);
    view[5] = Math.cos(pitch);
    view[9] = -Math.sin(pitch) * Math.cos(yaw);
    view[2] = Math.cos(pitch) * Math.sin(yaw);
    view[6] = Math.sin(pitch);
    view[10] = Math.cos(pitch) * Math.cos(yaw);
    for (let row = 0; row < 3; row++)
      view[12 + row] = -(view[row] * x + view[4 + row] * y + view[8 + row] * z);
    this.#distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
}

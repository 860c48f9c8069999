import { MAX_LIGHTS } from "../shaders/surface.js";
import type { DrawFrame } from "./frame.js";

/** In pixels. A regl context is one. */
export interface TargetSize {
  readonly viewportWidth: number;
  readonly viewportHeight: number;
  /** The size of what is drawn into, and so of the area that the depth texture covers. */
  readonly framebufferWidth: number;
  readonly framebufferHeight: number;
}

const floats = (length: number): Float32Array => new Float32Array(length);

/**
 * The uniforms that all layers of a frame share, but for the sampler `sceneDepth`. The arrays are filled in place.
 * One of length 1 is a `float`.
 */
export class FrameUniforms {
  readonly values = {
    view: floats(16),
    projection: floats(16),
    viewport: floats(2),
    maxPointSize: floats(1),
    /** A billboard's axes in the world: of length 1, unless the view scales its axes unequally. */
    cameraRight: floats(3),
    cameraUp: floats(3),
    cameraBack: floats(3),
    /** Degrees added to the rotation of what lies parallel to the screen. A host sets it, to undo a head's roll. */
    roll: floats(1),
    /** The eye's position with w = 1, or the direction to it with w = 0. */
    eye: floats(4),
    /** The pixels that `cameraRight` and `cameraUp` span where w = 1. */
    pixelAxes: floats(4),
    ambient: floats(3),
    sun: floats(3),
    toSun: floats(3),
    lightCount: floats(1),
    /** `vec4[8]`. */
    lightPositions: floats(4 * MAX_LIGHTS),
    /** `vec3[8]`. */
    lightColors: floats(3 * MAX_LIGHTS),
    fogTint: floats(3),
    /** Near, and 1 / (far − near). */
    fogRange: floats(2),
    targetTexel: floats(2),
    /** The z and w columns of the projection's z row, then of its w row. */
    depthRows: floats(4),
  };
  /** Whether a mesh's front faces wind clockwise on the screen. */
  isMirrored = false;
  /** The inverse of the view's 3×3 part, column by column. */
  readonly #inverse = new Float64Array(9);

  constructor(maxPointSize: number) {
    this.values.maxPointSize[0] = maxPointSize;
  }

  update(frame: DrawFrame, size: TargetSize): void {
    const { values } = this;
    const { lighting, lights, fog } = frame;
    const { projection } = values;
    values.view.set(frame.view);
    projection.set(frame.projection);
    values.viewport[0] = size.viewportWidth;
    values.viewport[1] = size.viewportHeight;
    values.targetTexel[0] = 1 / size.framebufferWidth;
    values.targetTexel[1] = 1 / size.framebufferHeight;
    for (let at = 0; at < 4; at++) values.depthRows[at] = projection[10 + 4 * (at & 1) + (at >> 1)];
    this.#updateCamera();

    values.ambient.set(lighting.ambient);
    values.sun.set(lighting.sun);
    values.toSun.set(lighting.toSun);
    values.lightCount[0] = lights?.count ?? 0;
    if (lights) {
      values.lightPositions.set(lights.places);
      values.lightColors.set(lights.colors);
    }
    if (fog) {
      values.fogTint.set(fog.color);
      values.fogRange[0] = fog.near;
      values.fogRange[1] = 1 / Math.max(fog.far - fog.near, 1e-6);
    }
  }

  #updateCamera(): void {
    const { view, projection, viewport, cameraRight, cameraUp, cameraBack, eye, pixelAxes } = this.values;
    const inverse = this.#inverse;
    const isFlipped = invert(view, inverse) < 0;
    // A billboard is scaled and mirrored along with the world. A mirror is taken to be in x, unless y points down.
    const scaleX = rowLength(view, 0) * (isFlipped && view[5] >= 0 ? -1 : 1);
    const scaleY = rowLength(view, 1) * (isFlipped && view[5] < 0 ? -1 : 1);
    const scaleZ = rowLength(view, 2);
    const isPerspective = projection[11] !== 0;
    for (let axis = 0; axis < 3; axis++) {
      cameraRight[axis] = inverse[axis] * scaleX;
      cameraUp[axis] = inverse[3 + axis] * scaleY;
      cameraBack[axis] = view[4 * axis + 2] / scaleZ;
      eye[axis] = isPerspective
        ? -(inverse[axis] * view[12] + inverse[3 + axis] * view[13] + inverse[6 + axis] * view[14])
        : inverse[6 + axis] * scaleZ;
    }
    eye[3] = isPerspective ? 1 : 0;
    for (let axis = 0; axis < 2; axis++) {
      pixelAxes[axis] = 0.5 * viewport[axis] * projection[axis] * scaleX;
      pixelAxes[2 + axis] = 0.5 * viewport[axis] * projection[4 + axis] * scaleY;
    }
    this.isMirrored = pixelAxes[0] * pixelAxes[3] < pixelAxes[1] * pixelAxes[2];
  }
}

function rowLength(matrix: Float32Array, row: number): number {
  return Math.sqrt(matrix[row] ** 2 + matrix[4 + row] ** 2 + matrix[8 + row] ** 2);
}

/** Inverts a 4×4 matrix's 3×3 part by its cofactors, and returns the determinant. */
function invert(matrix: Float32Array, inverse: Float64Array): number {
  for (let at = 0; at < 9; at++) {
    const left = 4 * ((at + 1) % 3);
    const right = 4 * ((at + 2) % 3);
    const top = (Math.floor(at / 3) + 1) % 3;
    const bottom = (top + 1) % 3;
    inverse[at] = matrix[left + top] * matrix[right + bottom] - matrix[right + top] * matrix[left + bottom];
  }
  const determinant = matrix[0] * inverse[0] + matrix[1] * inverse[3] + matrix[2] * inverse[6];
  for (let at = 0; at < 9; at++) inverse[at] /= determinant;
  return determinant;
}

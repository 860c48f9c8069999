import { MathUtils, Matrix4, Vector3, WebGPUCoordinateSystem, type Camera, type Object3D } from "three";
import { FrameUniforms, type TargetSize } from "../drawing/frame-uniforms.js";
import { NO_CULLING, DEFAULT_LIGHTING, plainFrame, type DrawFrame } from "../drawing/frame.js";
import type { Writable } from "../world/draw/batch.js";

/** The sine of the angle from straight up or down within which sprites begin to turn with the head: 20°. */
const POLE = 0.34;

/**
 * The angle on the screen, counter-clockwise in degrees, from the camera's up to `up`, a unit vector in view space. It
 * must reach 0 at the poles and upside down, or sprites would flip there. It is exact up to a roll of 120°.
 */
function uprightAngle({ x, y }: Vector3): number {
  const angle = MathUtils.radToDeg(Math.atan2(-x, y));
  const folded = Math.sign(angle) * Math.min(Math.abs(angle), 2 * (180 - Math.abs(angle)));
  return folded * MathUtils.smoothstep(Math.sqrt(x * x + y * y), 0, POLE);
}

/** What a renderer is drawing into. */
export interface TargetState extends TargetSize {
  readonly isReversed: boolean;
  readonly isLogarithmic: boolean;
  /** Whether an XR session shows it. */
  readonly isPresenting: boolean;
}

export function blankTarget(): Writable<TargetState> {
  return {
    viewportWidth: 1,
    viewportHeight: 1,
    framebufferWidth: 1,
    framebufferHeight: 1,
    isReversed: false,
    isLogarithmic: false,
    isPresenting: false,
  };
}

/** The uniforms for a view as one camera sees it. The view's own transform is a part of the view matrix. */
export class CameraUniforms {
  readonly #uniforms = new FrameUniforms(0);
  readonly #modelView = new Matrix4();
  readonly frame: DrawFrame = plainFrame({ view: this.#modelView.elements, projection: NO_CULLING });
  /** Those of `FrameUniforms` that three does not fill in itself. */
  readonly values: Record<string, Float32Array>;
  readonly #view: Object3D;
  readonly #up = new Vector3();
  readonly #reversed = new Matrix4();
  readonly #lightColors: Float32Array;

  /**
   * `others` are shared by all layers too. `lightColors` replace the particles' light colours, where the lighting is the
   * scene's and so is linear.
   */
  constructor(view: Object3D, others: Record<string, Float32Array>, lightColors: Float32Array) {
    const { fogTint: _tint, fogRange: _range, ...values } = this.#uniforms.values;
    this.#view = view;
    this.#lightColors = lightColors;
    this.values = {
      ...values,
      ...others,
      isLightLinear: new Float32Array(1),
      /** A logarithmic buffer holds log2(1 + distance) over this. 0 for any other. */
      logDepthRange: new Float32Array(1),
      /** The sign of a step away from the camera in the depth buffer, or 0 where nothing hides a shift. */
      depthDirection: new Float32Array(1),
    };
  }

  /** For sorting and culling. The cameras of an array look in different directions, so nothing is culled for them. */
  frameFor(camera: Camera): DrawFrame {
    this.#modelView.multiplyMatrices(camera.matrixWorldInverse, this.#view.matrixWorld);
    this.frame.projection = "isArrayCamera" in camera ? NO_CULLING : camera.projectionMatrix.elements;
    return this.frame;
  }

  update(camera: Camera, target: TargetState): void {
    const { values } = this.#uniforms;
    const { isReversed } = target;
    const frame = this.frameFor(camera);
    // Older releases of three reverse a copy of the projection. Newer ones reverse the camera's, after its first hook.
    if (isReversed && !camera.reversedDepth) frame.projection = this.#reverse(camera.projectionMatrix);
    this.#uniforms.update(frame, target);
    values.roll[0] = 0;
    if (target.isPresenting) {
      const angle = uprightAngle(this.#up.copy(this.#view.up).transformDirection(camera.matrixWorldInverse));
      values.roll[0] = this.#uniforms.isMirrored ? -angle : angle;
    }

    const isLinear = this.frame.lighting !== DEFAULT_LIGHTING;
    this.values.isLightLinear[0] = Number(isLinear);
    if (isLinear) values.lightColors.set(this.#lightColors);
    const { far = 0 } = camera as { far?: number };
    const isLogarithmic = target.isLogarithmic && values.projection[11] === -1;
    this.values.logDepthRange[0] = isLogarithmic ? Math.log2(far + 1) : 0;
    this.values.depthDirection[0] = isReversed ? -1 : 1;
    // A reversed buffer holds z itself, as WebGPU's does, where the shader expects (z + 1) / 2.
    if (isReversed || camera.coordinateSystem === WebGPUCoordinateSystem) {
      for (let at = 0; at < 2; at++)
        values.depthRows[at] = 2 * values.depthRows[at] - values.depthRows[2 + at];
    }
  }

  /** Takes z from −1..1 to 1..0. */
  #reverse(projection: Matrix4): number[] {
    const { elements } = this.#reversed.copy(projection);
    for (let at = 2; at < 16; at += 4) elements[at] = 0.5 * (elements[at + 1] - elements[at]);
    return elements;
  }
}

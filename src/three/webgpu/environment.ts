import {
  ColorManagement,
  Matrix3,
  Vector2,
  Vector4,
  type ArrayCamera,
  type Camera,
  type PerspectiveCamera,
  type Renderer,
  type Scene,
} from "three/webgpu";
import { blankTarget, type CameraUniforms } from "../camera-uniforms.js";

const floats = (length: number): Float32Array => new Float32Array(length);

/** The uniforms that all layers share in one draw call. */
export class Environment {
  readonly values: Record<string, Float32Array>;
  /** In pixels, from the top left. */
  readonly viewport = new Vector4();
  readonly #camera: CameraUniforms;
  readonly #target = blankTarget();
  readonly #canvas = new Vector2();
  readonly #toWorld = new Matrix3();

  constructor(camera: CameraUniforms) {
    this.#camera = camera;
    this.values = {
      ...camera.values,
      /** A point is a quad, which may have any size. */
      maxPointSize: Float32Array.of(1e9),
      /** The steps in the world that move a vertex by 1 in clip x and y. */
      clipRight: floats(3),
      clipUp: floats(3),
      isColorManaged: floats(1),
      fogTint: floats(3),
      fogNear: floats(1),
      fogFar: floats(1),
      /** Negative for a linear fog. */
      fogDensity: floats(1),
      /** The near distance and log2(far / near) for a logarithmic buffer, or else 0. */
      logDepth: floats(2),
    };
  }

  update(renderer: Renderer, { fog }: Scene, given: Camera): void {
    const { values, viewport } = this;
    const state = this.#target;
    // One draw call serves all the cameras of an array, so sprites face the first.
    const camera = (given as Partial<ArrayCamera>).cameras?.[0] ?? (given as PerspectiveCamera);
    const target = renderer.getRenderTarget();
    const size = target ?? renderer.getDrawingBufferSize(this.#canvas);
    const ratio = target && !("isPostProcessingRenderTarget" in target) ? 1 : renderer.getPixelRatio();
    if (camera !== given && camera.viewport) viewport.copy(camera.viewport).multiplyScalar(ratio);
    else if (target) viewport.copy(target.viewport);
    else renderer.getViewport(viewport).multiplyScalar(ratio);
    viewport.floor();
    state.viewportWidth = viewport.z;
    state.viewportHeight = viewport.w;
    state.framebufferWidth = size.width;
    state.framebufferHeight = size.height;
    state.isReversed = camera.reversedDepth;
    state.isLogarithmic = renderer.logarithmicDepthBuffer;
    state.isPresenting = renderer.xr.isPresenting;
    this.#camera.update(camera, state);
    this.#unproject();
    values.isColorManaged[0] = Number(ColorManagement.enabled);
    values.logDepth[0] = camera.near;
    values.logDepth[1] = values.logDepthRange[0] > 0 ? Math.log2(camera.far / camera.near) : 0;
    if (!fog) return;
    fog.color.toArray(values.fogTint);
    values.fogDensity[0] = "density" in fog ? Math.abs(fog.density) : -1;
    if ("density" in fog) return;
    values.fogNear[0] = fog.near;
    values.fogFar[0] = fog.far;
  }

  #unproject(): void {
    const { view, projection, clipRight, clipUp } = this.values;
    const { elements } = this.#toWorld;
    for (let at = 0; at < 9; at++) elements[at] = view[4 * Math.floor(at / 3) + (at % 3)];
    this.#toWorld.invert();
    const determinant = projection[0] * projection[5] - projection[1] * projection[4];
    for (let axis = 0; axis < 3; axis++) {
      clipRight[axis] = (elements[axis] * projection[5] - elements[3 + axis] * projection[1]) / determinant;
      clipUp[axis] = (elements[3 + axis] * projection[0] - elements[axis] * projection[4]) / determinant;
    }
  }
}

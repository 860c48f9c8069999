import { Matrix4, Vector2, Vector4, type Camera, type Object3D, type WebGLRenderer } from "three";
import { FrameUniforms } from "../drawing/frame-uniforms.js";
import { NO_CULLING, DEFAULT_LIGHTING, plainFrame, type DrawFrame } from "../drawing/frame.js";

/** The uniforms for a view as one camera sees it. The view's own transform is a part of the view matrix. */
export class CameraUniforms {
  readonly #uniforms = new FrameUniforms(0);
  readonly #modelView = new Matrix4();
  readonly frame: DrawFrame = plainFrame({ view: this.#modelView.elements, projection: NO_CULLING });
  /** Those of `FrameUniforms` that three does not fill in itself. */
  readonly values: Record<string, Float32Array>;
  readonly #view: Object3D;
  readonly #viewport = new Vector4();
  readonly #canvas = new Vector2();
  readonly #size = { viewportWidth: 1, viewportHeight: 1, framebufferWidth: 1, framebufferHeight: 1 };
  #measured: WebGLRenderer | null = null;

  constructor(view: Object3D) {
    const { fogTint: _tint, fogRange: _range, ...values } = this.#uniforms.values;
    this.#view = view;
    this.values = { ...values, isLightLinear: new Float32Array(1) };
  }

  /** For sorting and culling. The cameras of an array look in different directions, so nothing is culled for them. */
  frameFor(camera: Camera): DrawFrame {
    this.#modelView.multiplyMatrices(camera.matrixWorldInverse, this.#view.matrixWorld);
    this.frame.projection = "isArrayCamera" in camera ? NO_CULLING : camera.projectionMatrix.elements;
    return this.frame;
  }

  /** `lightColors` replace the particles' light colours, where the lighting is the scene's and so is linear. */
  update(renderer: WebGLRenderer, camera: Camera, lightColors: Float32Array): void {
    const { values } = this.#uniforms;
    const size = this.#size;
    const target = renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(this.#canvas);
    const viewport = renderer.getCurrentViewport(this.#viewport);
    // It is empty until the renderer's size or target is first set.
    size.viewportWidth = viewport.z > 0 ? viewport.z : target.width;
    size.viewportHeight = viewport.z > 0 ? viewport.w : target.height;
    size.framebufferWidth = target.width;
    size.framebufferHeight = target.height;
    this.#uniforms.update(this.frameFor(camera), size);

    const isLinear = this.frame.lighting !== DEFAULT_LIGHTING;
    this.values.isLightLinear[0] = Number(isLinear);
    if (isLinear) values.lightColors.set(lightColors);
    // A reversed buffer holds z itself, where the shader expects (z + 1) / 2.
    if (camera.reversedDepth) {
      for (let at = 0; at < 2; at++)
        values.depthRows[at] = 2 * values.depthRows[at] - values.depthRows[2 + at];
    }
    if (renderer === this.#measured) return;
    const gl = renderer.getContext();
    values.maxPointSize[0] = (gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as Float32Array)[1];
    this.#measured = renderer;
  }
}

import { color32BitToUniform, Matrix, type Container, type Renderer } from "pixi.js";
import { FrameUniforms } from "../drawing/frame-uniforms.js";
import { plainFrame, type DrawFrame } from "../drawing/frame.js";

/** Pixels. What lies farther than this in front of the xy plane, or behind it, is cut off. */
const DEPTH = 32768;

/** Of a view that takes in all that a cached texture could hold. */
const UNCULLED_ZOOM = 1 / 1024;

function identity(): Float32Array {
  return Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
}

/** A container's transform, tint and alpha as uniforms. The transform is all in the projection, so billboards rotate with it. */
export class ContainerUniforms {
  readonly #uniforms = new FrameUniforms(0);
  readonly #projection = identity();
  readonly frame: DrawFrame = plainFrame({ view: identity(), projection: this.#projection });
  readonly values = { ...this.#uniforms.values, tint: new Float32Array(4) };
  readonly #worldColor = new Float32Array(4);
  readonly #toClip = new Matrix();
  readonly #size = { viewportWidth: 1, viewportHeight: 1, framebufferWidth: 1, framebufferHeight: 1 };
  /** As Pixi's `State` means it, which allows for a target that is upside down. */
  isClockwise = false;

  /** Whether a mesh's front faces wind clockwise in clip space, as of the last `update`. */
  get isMirrored(): boolean {
    return this.#uniforms.isMirrored;
  }

  /**
   * Sets the matrices of `frame` to those of the whole render, whichever filter's target is bound. `toContainer` takes
   * the view's coordinates to the container's.
   */
  lookAtScreen(container: Container, toContainer: Matrix, renderer: Renderer, isCulled: boolean): void {
    const { rootViewPort, rootRenderTarget } = renderer.renderTarget;
    const { width, height } = rootViewPort;
    const zoom = isCulled ? 1 : UNCULLED_ZOOM;
    const pixel = 2 * zoom * rootRenderTarget.resolution;
    const matrix = this.#toClip.set(pixel / width, 0, 0, pixel / height, -zoom, -zoom);
    this.#project(matrix.append(container.worldTransform).append(toContainer), width, height);
  }

  /** Sets the matrices of `frame` and the tint, for the target that Pixi is now drawing into. */
  setTransform(container: Container, toContainer: Matrix, renderer: Renderer): void {
    const { projectionMatrix, worldTransformMatrix, worldColor, offset } =
      renderer.globalUniforms.globalUniformData;
    const { width, height } = renderer.renderTarget.viewport;
    const matrix = this.#toClip
      .copyFrom(worldTransformMatrix)
      .translate(-offset.x, -offset.y)
      .prepend(projectionMatrix)
      .append(container.groupTransform)
      .append(toContainer);
    this.#project(matrix, width, height);
    this.isClockwise = (matrix.a * matrix.d - matrix.b * matrix.c) * projectionMatrix.d < 0;
    this.#size.viewportWidth = width;
    this.#size.viewportHeight = height;

    const { tint } = this.values;
    color32BitToUniform(container.groupColorAlpha, tint, 0);
    color32BitToUniform(worldColor, this.#worldColor, 0);
    for (let channel = 0; channel < 4; channel++) tint[channel] *= this.#worldColor[channel];
  }

  /** Fills in the uniforms, once `frame` has its lights. */
  update(): void {
    this.#uniforms.update(this.frame, this.#size);
  }

  #project(matrix: Matrix, width: number, height: number): void {
    const area = matrix.a * matrix.d - matrix.b * matrix.c;
    const projection = this.#projection;
    projection[0] = matrix.a;
    projection[1] = matrix.b;
    // The world's y is up.
    projection[4] = -matrix.c;
    projection[5] = -matrix.d;
    projection[10] = -Math.sqrt(Math.abs(area) * width * height) / 2 / DEPTH;
    projection[12] = matrix.tx;
    projection[13] = matrix.ty;
  }
}

import createREGL, { type Regl } from "regl";
import { CanvasSize } from "./canvas-size.js";
import { checkLimits, INSTANCING } from "./painter.js";

/** What a surface tells the stages that draw on it. */
export interface SurfaceUser {
  /** The regl is about to be destroyed, with all its resources. */
  lost(): void;
  /** The picture is gone, after a resize or with a restored context. */
  wiped(): void;
}

// Particles smooth their own edges, so multisampling would only cost.
const CONTEXT: WebGLContextAttributes = {
  alpha: true,
  premultipliedAlpha: true,
  antialias: false,
  depth: true,
};

function openContext(canvas: HTMLCanvasElement): WebGLRenderingContext {
  const gl = canvas.getContext("webgl", CONTEXT);
  if (gl) return gl;
  throw new Error(
    "createStage: the canvas gave no WebGL context. Either WebGL is off or missing in this browser, " +
      'or the canvas already has a context of another kind, such as "2d" or "webgl2".',
  );
}

function openRegl(gl: WebGLRenderingContext): Regl {
  if (!gl.getExtension(INSTANCING)) {
    throw new Error(`createStage: this browser's WebGL lacks the extension ${INSTANCING}.`);
  }
  let regl: Regl;
  try {
    regl = createREGL({ gl, extensions: [INSTANCING] });
  } catch (cause) {
    if (!(cause instanceof EvalError)) throw cause;
    throw new Error(
      "createStage: regl generates code, so the page's content security policy needs 'unsafe-eval' in script-src.",
      { cause },
    );
  }
  try {
    checkLimits(regl);
  } catch (error) {
    regl.destroy();
    throw error;
  }
  return regl;
}

const surfaces = new WeakMap<HTMLCanvasElement, Surface>();

/**
 * A canvas with its size and its regl. Stages on one canvas share it, as they do for a moment when a
 * framework mounts twice: two regls would each trust a stale copy of the context's state.
 */
export class Surface {
  readonly size: CanvasSize;
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGLRenderingContext;
  readonly #users = new Set<SurfaceUser>();
  #regl: Regl | null = null;

  static join(canvas: HTMLCanvasElement, user: SurfaceUser): Surface {
    const surface = surfaces.get(canvas) ?? new Surface(canvas);
    surfaces.set(canvas, surface);
    surface.#users.add(user);
    return surface;
  }

  private constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#gl = openContext(canvas);
    if (!this.#gl.isContextLost()) this.#regl = openRegl(this.#gl);
    this.size = new CanvasSize(canvas, this.#wiped);
    canvas.addEventListener("webglcontextlost", this.#lost);
    canvas.addEventListener("webglcontextrestored", this.#restored);
  }

  /** Null while the context is lost, which is some time before the event says so. */
  get regl(): Regl | null {
    return this.#gl.isContextLost() ? null : this.#regl;
  }

  leave(user: SurfaceUser): void {
    if (!this.#users.delete(user) || this.#users.size > 0) return;
    surfaces.delete(this.#canvas);
    this.#canvas.removeEventListener("webglcontextlost", this.#lost);
    this.#canvas.removeEventListener("webglcontextrestored", this.#restored);
    this.size.dispose();
    this.regl?.clear({ color: [0, 0, 0, 0] });
    this.#regl?.destroy();
  }

  readonly #wiped = (): void => {
    for (const user of this.#users) user.wiped();
  };

  // regl's own recovery loses the instancing divisors, so it is replaced whole.
  readonly #lost = (event: Event): void => {
    event.preventDefault();
    for (const user of this.#users) user.lost();
    this.#regl?.destroy();
    this.#regl = null;
  };

  readonly #restored = (): void => {
    this.#regl = openRegl(this.#gl);
    this.#wiped();
  };
}

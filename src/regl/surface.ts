import createREGL, { type Regl } from "regl";
import { followSize, type Canvas, type CanvasSize } from "../stage/canvas-size.js";
import { checkLimits, INSTANCING } from "./painter.js";
import { TARGET_EXTENSIONS } from "./target.js";

/** What a surface tells the stages that draw on it. */
export interface SurfaceUser {
  /** The regl is about to be destroyed, with all its resources. */
  lost(): void;
  /** The drawing buffer has been cleared: after a resize, with a restored context, or because another stage has left. */
  cleared(): void;
}

function openContext(canvas: Canvas, antialias: boolean): WebGLRenderingContext {
  const attributes = { alpha: true, premultipliedAlpha: true, depth: true, antialias };
  const gl = canvas.getContext("webgl", attributes) as WebGLRenderingContext | null;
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
    regl = createREGL({ gl, extensions: [INSTANCING], optionalExtensions: TARGET_EXTENSIONS });
  } catch (cause) {
    if (!(cause instanceof EvalError)) throw cause;
    throw new Error(
      "createStage: regl generates code, so the page's content security policy needs 'unsafe-eval' in script-src. " +
        "Where it cannot have that, draw with sparkdrift/three.",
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

const surfaces = new WeakMap<Canvas, Surface>();

/**
 * A canvas with its size and its regl. Stages on one canvas share it, as they do for a moment when a
 * framework mounts twice: two regls would each trust a stale copy of the context's state.
 */
export class Surface {
  readonly size: CanvasSize;
  readonly #canvas: Canvas;
  readonly #gl: WebGLRenderingContext;
  readonly #users = new Set<SurfaceUser>();
  #regl: Regl | null = null;

  static join(canvas: Canvas, antialias: boolean, user: SurfaceUser): Surface {
    const surface = surfaces.get(canvas) ?? new Surface(canvas, antialias);
    surfaces.set(canvas, surface);
    surface.#users.add(user);
    return surface;
  }

  private constructor(canvas: Canvas, antialias: boolean) {
    this.#canvas = canvas;
    this.#gl = openContext(canvas, antialias);
    if (!this.#gl.isContextLost()) this.#regl = openRegl(this.#gl);
    this.size = followSize(canvas, this.#cleared);
    canvas.addEventListener("webglcontextlost", this.#lost);
    canvas.addEventListener("webglcontextrestored", this.#restored);
  }

  /** Null while the context is lost, which is some time before the event says so. */
  get regl(): Regl | null {
    return this.#gl.isContextLost() ? null : this.#regl;
  }

  leave(user: SurfaceUser): void {
    if (!this.#users.delete(user)) return;
    if (this.#users.size > 0) return this.#cleared();
    surfaces.delete(this.#canvas);
    this.#canvas.removeEventListener("webglcontextlost", this.#lost);
    this.#canvas.removeEventListener("webglcontextrestored", this.#restored);
    this.size.dispose();
    this.regl?.clear({ color: [0, 0, 0, 0] });
    this.#regl?.destroy();
  }

  readonly #cleared = (): void => {
    for (const user of this.#users) user.cleared();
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
    this.#cleared();
  };
}

import type { InitializationOptions, Regl } from "regl";
import { followSize, type Canvas, type CanvasSize, type PixelRatioSettings } from "../stage/canvas-size.js";
import { checkLimits, INSTANCING } from "./painter.js";
import { TARGET_EXTENSIONS } from "./target.js";

/** regl's entry, with or without its checks. */
export type ReglFactory = (options: InitializationOptions) => Regl;

/** A canvas with its context, and the regl to use on it. */
export interface Device {
  readonly canvas: Canvas;
  readonly gl: WebGLRenderingContext;
  readonly createREGL: ReglFactory;
}

/** What a surface tells the stages that draw on it. */
export interface SurfaceUser {
  readonly settings: PixelRatioSettings;
  /** The regl is about to be destroyed, with all its resources. */
  lost(): void;
  /** The drawing buffer has been cleared: after a resize, with a restored context, or because another stage has left. */
  cleared(): void;
}

function openRegl({ gl, createREGL }: Device): Regl {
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
        "Where it cannot have that, draw with sparkdrift/dom or sparkdrift/three.",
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
  readonly #device: Device;
  readonly #users = new Set<SurfaceUser>();
  #regl: Regl | null = null;
  /** Those of the newest stage. */
  #settings: PixelRatioSettings;

  static join(device: Device, user: SurfaceUser): Surface {
    const surface = surfaces.get(device.canvas) ?? new Surface(device, user);
    surfaces.set(device.canvas, surface);
    surface.#users.add(user);
    surface.#settings = user.settings;
    return surface;
  }

  private constructor(device: Device, { settings }: SurfaceUser) {
    const { canvas, gl } = (this.#device = device);
    this.#settings = settings;
    if (!gl.isContextLost()) this.#regl = openRegl(device);
    this.size = followSize(canvas, this.#cleared, () => this.#settings);
    canvas.addEventListener("webglcontextlost", this.#lost);
    canvas.addEventListener("webglcontextrestored", this.#restored);
  }

  /** Null while the context is lost, which is some time before the event says so. */
  get regl(): Regl | null {
    return this.#device.gl.isContextLost() ? null : this.#regl;
  }

  leave(user: SurfaceUser): void {
    if (!this.#users.delete(user)) return;
    for (const { settings } of this.#users) this.#settings = settings;
    if (this.#users.size > 0) return this.#cleared();
    const { canvas } = this.#device;
    surfaces.delete(canvas);
    canvas.removeEventListener("webglcontextlost", this.#lost);
    canvas.removeEventListener("webglcontextrestored", this.#restored);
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
    this.#regl = openRegl(this.#device);
    this.#cleared();
  };
}

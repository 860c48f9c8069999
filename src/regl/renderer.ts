import type { Regl, Texture2D } from "regl";
import { refuse } from "../world/arguments.js";
import type { BatchSource, DrawLights, DrawView } from "../world/draw/batch.js";
import { SceneFrame, type FogOptions, type LightingOptions } from "./atmosphere.js";
import type { Playable } from "../drawing/attachments.js";
import { describe } from "../drawing/describe.js";
import { slicesOf } from "../drawing/slices.js";
import { checkLimits, INSTANCING, Painter } from "./painter.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";

export interface DrawOptions extends DrawView {
  /** None by default. Its colour is black unless it says otherwise. */
  fog?: FogOptions | null;
  /** For lit layers. Daylight by default. */
  lighting?: LightingOptions;
  /** Your geometry's depth, for soft particles. It must not be attached to the framebuffer being drawn. */
  depth?: Texture2D | null;
}

export interface Renderer {
  readonly textures: Textures;
  /** The lights that particles cast as of the last `draw`, for your own shaders. The object is reused. */
  readonly lights: DrawLights;
  /** Draws into regl's current framebuffer and viewport, against its depth buffer. It does not clear. */
  draw(options: DrawOptions): void;
  /** Loads an effect and its images, and compiles and uploads all that drawing it takes. It draws nothing. */
  prepare(effect: Playable): Promise<void>;
  /** Frees the renderer's GL resources. The regl and the world stay as they are. */
  dispose(): void;
}

function checkArguments(regl: Regl, source: BatchSource): void {
  if (typeof regl !== "function" || typeof regl.hasExtension !== "function") {
    throw new TypeError(`createRenderer: expected the result of createREGL(), found ${describe(regl)}.`);
  }
  if (typeof source?.batches !== "function") {
    throw new TypeError(`createRenderer: expected a world, found ${describe(source)}.`);
  }
  if (!regl.hasExtension(INSTANCING)) {
    throw new Error(
      `createRenderer: this regl lacks the extension ${INSTANCING}. ` +
        `Make it on a WebGL 1 context, with createREGL({ extensions: ["${INSTANCING}"] }).`,
    );
  }
  checkLimits(regl);
}

function checkMatrix(name: string, matrix: ArrayLike<number> | undefined): void {
  if (matrix?.length !== 16) refuse(name, "a matrix of 16 numbers", matrix);
}

function checkDepth(depth: unknown): void {
  if (depth !== null && (depth as { _reglType?: string })._reglType !== "texture2d") {
    refuse("draw: depth", "a regl texture, such as a framebuffer's depth attachment", depth);
  }
}

/** Draws a world in a regl scene of your own. */
export function createRenderer(regl: Regl, world: BatchSource): Renderer {
  checkArguments(regl, world);
  const library = new TextureLibrary();
  let painter: Painter | null = new Painter(regl, library);
  const frame = new SceneFrame();
  let ended = "";

  function end(reason: string): void {
    ended = reason;
    painter = null;
  }

  const listeners = [
    // regl has then freed every resource, and freeing one again would throw.
    regl.on("destroy", () => {
      painter?.abandon();
      end("its regl has been destroyed");
    }),
    // regl would go on without its instancing divisors, and draw nonsense with no error.
    regl.on("restore", () => {
      painter?.destroy();
      end("its WebGL context was lost. Destroy the regl, then make a new regl and a new renderer");
    }),
  ];

  return {
    textures: library.textures,
    get lights() {
      return frame.lights;
    },
    draw(options) {
      if (!painter) throw new Error(`draw: this renderer cannot draw, because ${ended}.`);
      checkMatrix("draw: view", options?.view);
      checkMatrix("draw: projection", options.projection);
      const { fog = null, lighting, depth = null } = options;
      checkDepth(depth);
      frame.setAtmosphere(fog, lighting);
      if (regl._gl.isContextLost()) return;
      frame.view = options.view;
      frame.projection = options.projection;
      frame.depth = depth;
      const batches = world.batches(frame);
      frame.setLights(world.lights);
      painter.begin(batches);
      painter.draw(slicesOf(world, batches), frame);
    },
    async prepare(effect) {
      if (!painter) throw new Error(`prepare: this renderer cannot draw, because ${ended}.`);
      await painter.prepare(world, effect, { techniques: ["color"], fogs: [false, true] });
    },
    dispose() {
      painter?.destroy();
      end("it has been disposed");
      library.clear();
      // Not at once: regl skips a listener if its list changes while it calls them.
      queueMicrotask(() => listeners.splice(0).forEach((listener) => listener.cancel()));
    },
  };
}

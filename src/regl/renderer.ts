import type { Regl } from "regl";
import type { BatchSource } from "../world/batch.js";
import { plainFrame } from "../drawing/frame.js";
import { describe } from "./describe.js";
import { checkLimits, INSTANCING, Painter } from "./painter.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";

/** Two 4×4 matrices in column-major order, as gl-matrix and three's `Matrix4.elements` have them. */
export interface DrawOptions {
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
}

export interface Renderer {
  readonly textures: Textures;
  /** Draws into regl's current framebuffer and viewport, against its depth buffer. It does not clear. */
  draw(options: DrawOptions): void;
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
  if (matrix?.length !== 16) {
    throw new TypeError(`draw: expected ${name} to be a matrix of 16 numbers, found ${describe(matrix)}.`);
  }
}

/** Draws a world in a regl scene of your own. */
export function createRenderer(regl: Regl, world: BatchSource): Renderer {
  checkArguments(regl, world);
  const library = new TextureLibrary();
  let painter: Painter | null = new Painter(regl, library);
  let ended = "";

  function end(reason: string): void {
    ended = reason;
    painter = null;
  }

  const listeners = [
    // regl has then freed every resource, and freeing one again would throw.
    regl.on("destroy", () => end("its regl has been destroyed")),
    // regl would go on without its instancing divisors, and draw nonsense with no error.
    regl.on("restore", () => {
      painter?.destroy();
      end("its WebGL context was lost. Destroy the regl, then make a new regl and a new renderer");
    }),
  ];

  return {
    textures: library.textures,
    draw(options) {
      if (!painter) throw new Error(`draw: this renderer cannot draw, because ${ended}.`);
      checkMatrix("view", options?.view);
      checkMatrix("projection", options.projection);
      if (regl._gl.isContextLost()) return;
      const batches = world.batches();
      painter.begin(batches);
      painter.draw(batches, plainFrame(options));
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

import type { Regl, Texture2D } from "regl";
import { MAX_ATTRIBUTES } from "../shaders/variant.js";
import type { BatchSource, DrawBatch, DrawSlice } from "../world/draw/batch.js";
import { Commands } from "./commands.js";
import type { DrawFrame } from "../drawing/frame.js";
import type { Appearance, Pipeline } from "../drawing/appearance.js";
import type { Playable } from "../drawing/attachments.js";
import { linkAhead } from "../drawing/linking.js";
import { Preparations, withCover } from "../drawing/preparations.js";
import { programOf } from "../shaders/program.js";
import { Layer } from "./layer.js";
import { Covers } from "../drawing/covers.js";
import { Layers } from "../drawing/layers.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import type { TextureLibrary } from "../drawing/textures.js";

export const INSTANCING = "ANGLE_instanced_arrays";

const CURVES = 2;

export function checkLimits({ limits }: Regl): void {
  if (limits.maxAttributes < MAX_ATTRIBUTES) {
    throw new Error(
      `Sparkdrift needs ${MAX_ATTRIBUTES} vertex attributes; this device has ${limits.maxAttributes}.`,
    );
  }
  if (limits.maxVertexTextureUnits < CURVES) {
    throw new Error(
      `Sparkdrift needs ${CURVES} textures in a vertex shader; this device has ${limits.maxVertexTextureUnits}.`,
    );
  }
}

/** The frames to prepare for: every pair of these, with a depth texture and without. */
export interface Frames {
  techniques: readonly string[];
  fogs: readonly boolean[];
}

function pipelinesOf(appearance: Appearance, { techniques, fogs }: Frames): Pipeline[] {
  return techniques.flatMap((technique) =>
    fogs.flatMap((fog) =>
      [false, true].flatMap((depth) => withCover(appearance.pipeline({ technique, fog, depth }))),
    ),
  );
}

/** Draws lists of batches with one regl, and owns the GL resources that this takes. */
export class Painter {
  readonly #regl: Regl;
  readonly #preparations: Preparations<Texture2D>;
  readonly #commands: Commands;
  readonly #layers: Layers<Layer>;
  readonly #covers = new Covers();
  #isAbandoned = false;

  constructor(regl: Regl, library: TextureLibrary) {
    const commands = (this.#commands = new Commands(regl));
    const textures = new SharedTextures(
      ({ pixels: { width, height, data }, filter }) =>
        regl.texture({ width, height, data, min: filter, mag: filter }),
      (texture) => {
        if (!this.#isAbandoned) texture.destroy();
      },
    );
    this.#regl = regl;
    this.#preparations = new Preparations(library, textures);
    this.#layers = new Layers(
      library,
      (batch, sprite) => new Layer({ regl, commands, textures }, batch, sprite),
    );
  }

  /** Takes the result of a call to `batches`: frees those that have left, and marks the others' buffers as stale. */
  begin(batches: readonly DrawBatch[]): void {
    this.#layers.begin(batches);
  }

  /** Draws any slices of the batches that `begin` was given, as often as wanted. */
  draw(slices: readonly DrawSlice[], frame: DrawFrame<Texture2D>): void {
    this.#commands.setFrame(frame);
    const calls = frame.technique === "color" ? this.#covers.addTo(slices) : slices;
    for (let index = 0; index < calls.length; index++) {
      this.#layers.toDraw(calls[index].batch)?.draw(calls[index], frame, this.#layers.frame);
    }
  }

  /** `finish` is called after the compiling, unless the effect has been released by then. */
  prepare(
    world: BatchSource,
    effect: Playable,
    frames: Frames,
    finish?: (pipelines: Pipeline[]) => void,
  ): Promise<void> {
    const { _gl: gl, limits } = this.#regl;
    return this.#preparations.add(world, effect, limits.maxTextureSize, async (prepared) => {
      if (gl.isContextLost()) return;
      const wanted = new Map<string, [Pipeline, Appearance]>();
      for (const appearance of prepared.appearances)
        for (const pipeline of pipelinesOf(appearance, frames))
          wanted.set(pipeline.key, [pipeline, appearance]);
      const pipelines = [...wanted.values()].map(([pipeline]) => pipeline);
      const sources = pipelines
        .filter((one) => !this.#commands.has(one))
        .map(({ variant }) => programOf(variant));
      await linkAhead(gl, sources, () => {
        if (!prepared.isHeld || gl.isContextLost()) return;
        for (const [pipeline, appearance] of wanted.values()) this.#commands.get(pipeline, appearance);
        finish?.(pipelines);
      });
    });
  }

  /** For when regl has freed every resource itself. */
  abandon(): void {
    this.#isAbandoned = true;
    this.#preparations.clear();
  }

  destroy(): void {
    this.#preparations.clear();
    this.#layers.clear();
    this.#commands.destroy();
  }
}

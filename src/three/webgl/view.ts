import type { WebGLRenderer } from "three";
import type { BatchSource } from "../../world/draw/batch.js";
import { BaseView, type ParticleViewOptions } from "../view.js";
import { WebGlBackend } from "./backend.js";

/** Draws a world in a three.js scene, with a `WebGLRenderer`. The world's coordinates are this object's local ones. */
export class ParticleView extends BaseView<WebGLRenderer> {
  constructor(world: BatchSource, options?: ParticleViewOptions) {
    super((settings) => new WebGlBackend(settings), world, options);
  }

  protected override createView(world: BatchSource, options: ParticleViewOptions): ParticleView {
    return new ParticleView(world, options);
  }
}

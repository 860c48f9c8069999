import { REVISION, type Renderer } from "three/webgpu";
import type { BatchSource } from "../../world/draw/batch.js";
import { BaseView, type ParticleViewOptions } from "../view.js";
import { NodeBackend } from "./backend.js";

const OLDEST = 188;

/** Draws a world in a three.js scene, with a `WebGPURenderer`. The world's coordinates are this object's local ones. */
export class ParticleView extends BaseView<Renderer> {
  constructor(world: BatchSource, options?: ParticleViewOptions) {
    if (parseInt(REVISION) < OLDEST)
      throw new Error(`sparkdrift/three/webgpu needs three r${OLDEST} or later, and this is r${REVISION}.`);
    super((settings) => new NodeBackend(settings), world, options);
  }

  protected override createView(world: BatchSource, options: ParticleViewOptions): ParticleView {
    return new ParticleView(world, options);
  }
}

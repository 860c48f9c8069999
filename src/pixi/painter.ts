import type { Renderer } from "pixi.js";
import type { Pipeline } from "../drawing/appearance.js";
import type { Playable } from "../drawing/attachments.js";
import { Covers } from "../drawing/covers.js";
import { Layers } from "../drawing/layers.js";
import type { Notices } from "../drawing/notices.js";
import { Preparations, withCover } from "../drawing/preparations.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import { slicesOf } from "../drawing/slices.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Arrangement } from "./arrangement.js";
import { ContainerUniforms } from "./container-uniforms.js";
import type { Device } from "./device.js";
import { CONDITIONS, Layer } from "./layer.js";
import type { ParticleNode } from "./particle-node.js";

const NO_DISTORTION =
  "A layer has render.distortion, which sparkdrift/pixi does not draw, so it is left out. " +
  "The effect's other layers are drawn.";
const NO_DEPTH =
  "A layer has render.softness, but a Pixi scene has no depth to fade against, so that key has no effect.";

/** A slice as it was uploaded. Another view may have the world's own list made again before this one is drawn. */
interface Call {
  layer: Layer;
  pipeline: Pipeline;
  first: number;
  count: number;
}

/** What a view gives to the painter of each renderer. */
export interface Subject {
  readonly world: BatchSource;
  readonly library: Pick<TextureLibrary, "find" | "pictures" | "whenLoaded">;
  readonly arrangement: Arrangement;
  readonly notices: Notices;
}

/** Draws a world with one of Pixi's renderers, and owns the resources that this takes. */
export class Painter {
  readonly device: Device;
  readonly #subject: Subject;
  readonly #renderer: Renderer;
  readonly #layers: Layers<Layer>;
  readonly #preparations: Preparations<unknown>;
  readonly #uniforms = new ContainerUniforms();
  readonly #covers = new Covers();
  readonly #calls: Call[] = [];
  /** For each group, the index after its last call. */
  readonly #ends: number[] = [];
  #isStale = true;

  constructor(subject: Subject, renderer: Renderer, open: (uniforms: ContainerUniforms) => Device) {
    const device = (this.device = open(this.#uniforms));
    const textures = new SharedTextures(
      (sampler) => device.createTexture(sampler),
      (texture) => device.destroyTexture(texture),
    );
    this.#subject = subject;
    this.#renderer = renderer;
    this.#layers = new Layers(subject.library, (batch, images) => new Layer(device, textures, batch, images));
    this.#preparations = new Preparations(subject.library, textures);
    this.#uniforms.frame.arrange = (order) => subject.arrangement.describe(order);
  }

  /** For the start of each render. */
  invalidate(): void {
    this.#isStale = true;
  }

  /** Draws the group that a node leads. The first node of a render uploads for them all. */
  draw(node: ParticleNode): void {
    if (this.device.isLost) return;
    if (this.#isStale) this.#upload(node);
    const group = this.#subject.arrangement.groupLedBy(node);
    const first = group > 0 ? this.#ends[group - 1] : 0;
    if (group < 0 || first === this.#ends[group]) return;
    this.#uniforms.setTransform(node, node.fromView(), this.#renderer);
    this.#uniforms.update();
    this.device.begin();
    for (let index = first; index < this.#ends[group]; index++) {
      const call = this.#calls[index];
      call.layer.drawable?.draw(call.pipeline, call.first, call.count);
    }
    this.device.end();
  }

  prepare(effect: Playable): Promise<void> {
    const { device } = this;
    return this.#preparations.add(this.#subject.world, effect, device.maxTextureSize, async (prepared) => {
      const isWanted = (): boolean => prepared.isHeld && !device.isLost;
      const uses = prepared.appearances.flatMap((appearance) =>
        withCover(appearance.pipeline(CONDITIONS)).map((pipeline) => ({ pipeline, appearance })),
      );
      if (isWanted()) await device.prepare(uses, prepared.textures, isWanted);
    });
  }

  destroy(): void {
    this.#layers.clear();
    this.#preparations.clear();
    this.device.destroy();
    this.#calls.length = 0;
  }

  #upload(node: ParticleNode): void {
    const { frame, values } = this.#uniforms;
    const { world, arrangement, notices } = this.#subject;
    values.maxPointSize[0] = this.device.maxPointSize;
    const groups = arrangement.survey(node);
    this.#uniforms.lookAtScreen(node, node.fromView(), this.#renderer, !arrangement.isCaching);
    const batches = world.batches(frame);
    const slices = this.#covers.addTo(slicesOf(world, batches));
    frame.lights = world.lights;
    this.#layers.begin(batches);
    let count = 0;
    for (let group = 0, index = 0; group < groups; group++) {
      for (; index < slices.length && slices[index].group === group; index++) {
        const slice = slices[index];
        const { style } = slice.batch;
        if (style.distortion > 0) notices.warn(NO_DISTORTION);
        else if (style.softness > 0) notices.warn(NO_DEPTH);
        const layer = this.#layers.toDraw(slice.batch);
        const pipeline = slice.isCover ? layer?.pipeline?.cover : layer?.pipeline;
        if (!layer || !pipeline) continue;
        layer.upload(this.#layers.frame);
        const call = (this.#calls[count++] ??= { layer, pipeline, first: 0, count: 0 });
        call.layer = layer;
        call.pipeline = pipeline;
        call.first = slice.first;
        call.count = slice.count;
      }
      this.#ends[group] = count;
    }
    this.#isStale = false;
  }
}

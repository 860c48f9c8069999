import { Matrix, type Bounds, type Container, type Renderer } from "pixi.js";
import type { Attachments } from "../drawing/attachments.js";
import type { Emitter } from "../world/emitter.js";
import { rootOf } from "../drawing/scene-graph.js";
import { type PixiGraph } from "./graph.js";
import { ParticleNode } from "./particle-node.js";

/** What the scene objects of one view share. */
export interface ObjectHost {
  readonly view: ParticleNode;
  readonly attachments: Attachments<Container, ParticleObject>;
  readonly graph: PixiGraph;
  draw(node: ParticleNode, renderer: Renderer): void;
}

/** An effect as a part of a scene, from `view.play`. It plays while it is on the view's stage. */
export class ParticleObject extends ParticleNode {
  readonly emitter: Emitter;
  /** Whether it leaves its parent when a one-shot has finished. */
  autoRemove = true;
  readonly #host: ObjectHost;
  readonly #copy: (emitter: Emitter) => Emitter;
  readonly #fromView = new Matrix();

  /** @internal */
  constructor(host: ObjectHost, emitter: Emitter, copy: (emitter: Emitter) => Emitter) {
    super("ParticleObject", host.view);
    this.emitter = emitter;
    this.#host = host;
    this.#copy = copy;
    const attachment = host.attachments.add(this);
    this.on("removed", () => attachment.noteRemoval());
  }

  /** It has the same transform, alpha, tint and filters, and an emitter of its own, which plays from the start. */
  clone(): ParticleObject {
    const {
      label,
      position,
      scale,
      pivot,
      skew,
      rotation,
      alpha,
      tint,
      visible,
      zIndex,
      filters,
      autoRemove,
    } = this;
    const clone = new ParticleObject(this.#host, this.#copy(this.emitter), this.#copy);
    return Object.assign(
      clone,
      { label, position, scale, pivot, skew, rotation, alpha, tint, visible, zIndex, autoRemove },
      filters && { filters },
    );
  }

  /** @internal Pixi cuts a container off from its parent while it renders that alone, and the last matrix then holds. */
  override fromView(): Matrix {
    const { graph } = this.#host;
    if (graph.isInScene(this, rootOf<Container>(this))) this.#fromView.copyFrom(graph.toView(this)).invert();
    return this.#fromView;
  }

  /** @internal */
  protected override measure(box: Bounds): void {
    const bounds = this.emitter.isUnloaded ? null : this.emitter.bounds();
    if (bounds) box.addFrame(bounds.min.x, -bounds.max.y, bounds.max.x, -bounds.min.y, this.fromView());
  }

  /** @internal */
  protected override draw(renderer: Renderer): void {
    this.#host.draw(this, renderer);
  }
}

import {
  Bounds,
  RenderContainer,
  type Container,
  type InstructionSet,
  type Matrix,
  type Renderer,
} from "pixi.js";

/** A container that draws particles at its place among its siblings: a view, or one of its scene objects. */
export abstract class ParticleNode extends RenderContainer {
  /** @internal The list of Pixi's that it was last put in, and the renderer of that. */
  instructions: InstructionSet | null = null;
  /** @internal */
  renderer: Renderer | null = null;
  /** @internal As of the `Arrangement`'s survey of this number: its rank among the nodes that are drawn, and its group. */
  readonly placement = { survey: -1, band: 0, group: 0, isLeader: false };
  /** @internal */
  readonly view: ParticleNode;
  readonly #box = new Bounds();

  /** @internal */
  constructor(label: string, view?: ParticleNode) {
    super({ label });
    this.view = view ?? this;
    this.allowChildren = true;
  }

  /** A box around the particles. Without any it holds NaN, which Pixi leaves out of a parent's bounds at any rotation. */
  override get bounds(): Bounds {
    const box = this.#box.clear();
    if (!this.destroyed) this.measure(box);
    if (box.isEmpty()) box.set(NaN, NaN, NaN, NaN);
    return box;
  }

  /** @internal From the view's coordinates to its own. */
  abstract fromView(): Matrix;

  /** @internal */
  protected abstract measure(box: Bounds): void;

  /** @internal */
  protected abstract draw(renderer: Renderer): void;

  /** @internal */
  override collectRenderablesSimple(...given: Parameters<Container["collectRenderablesSimple"]>): void {
    this.instructions = given[0];
    this.renderer = given[1];
    super.collectRenderablesSimple(...given);
  }

  /** @internal */
  override render(renderer: Renderer): void {
    this.draw(renderer);
    // Pixi keeps a container's local bounds until this changes.
    this._didViewChangeTick++;
  }
}

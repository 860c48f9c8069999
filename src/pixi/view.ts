import {
  DEG_TO_RAD,
  Matrix,
  Point,
  type Bounds,
  type Container,
  type DestroyOptions,
  type PointData,
  type Renderer,
} from "pixi.js";
import { Attachments, emitterOptions, worldOf, type Playable } from "../drawing/attachments.js";
import { Followers, type FollowOptions } from "../drawing/followers.js";
import { identityPose, type Place } from "../drawing/scene-graph.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";
import { checkRotation, checkVector, refuse, type VectorLike } from "../world/arguments.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Emitter } from "../world/emitter.js";
import type { PlayOptions } from "../world/play-options.js";
import { Arrangement } from "./arrangement.js";
import { addBatch } from "./bounds.js";
import { PixiGraph } from "./graph.js";
import { ParticleObject, type ObjectHost } from "./object.js";
import { Painters } from "./painters.js";
import { ParticleNode } from "./particle-node.js";
import { PIXI_TEXTURES, type PixiTextures } from "./textures.js";

/** Draws a world in a Pixi scene. The world's y is up, so its (x, y) is this container's (x, −y). */
export class ParticleView extends ParticleNode {
  /** The images that effects name, which may be Pixi's textures, atlas frames or lists of frames. */
  readonly textures: Textures<PixiTextures>;
  readonly #world: BatchSource;
  readonly #library = new TextureLibrary(undefined, PIXI_TEXTURES);
  readonly #painters: Painters;
  readonly #graph = new PixiGraph(this);
  readonly #followers = new Followers(this.#graph);
  readonly #objects: ObjectHost = {
    view: this,
    attachments: new Attachments(this.#graph),
    graph: this.#graph,
    draw: (node, renderer) => {
      if (!this.destroyed) this.#painters.draw(node, renderer);
    },
  };
  readonly #matrix = new Matrix();
  #isFiltering = false;

  constructor(world: BatchSource) {
    super("ParticleView");
    if (typeof world?.batches !== "function")
      refuse("ParticleView", "a world, from await createWorld()", world);
    this.textures = this.#library.textures;
    this.#world = world;
    this.#painters = new Painters(world, this.#library, new Arrangement(this, this.#objects.attachments));
  }

  /**
   * A container to add anywhere on the view's stage, which plays while it is there. It takes `position`, in Pixi's
   * coordinates, and the `rotation` about z as its own.
   */
  play(effect: Playable, options: PlayOptions = {}): ParticleObject {
    const world = worldOf(this.#world, "play");
    const emitter = world.createEmitter(effect, emitterOptions(options));
    const { position = {}, rotation = {}, seed } = options;
    checkVector("position", position);
    checkRotation("rotation", rotation);
    const object = new ParticleObject(this.#objects, emitter, (own) => world.copyEmitter(own, seed));
    const { z = 0, w } = rotation;
    object.position.set(position.x ?? 0, position.y ?? 0);
    object.rotation = 0 - (w === undefined ? z * DEG_TO_RAD : 2 * Math.atan2(z, w));
    return object;
  }

  /** Loads an effect and its images, and compiles and uploads all that drawing it takes. It draws nothing. */
  async prepare(effect: Playable, renderer: Renderer): Promise<void> {
    if (this.destroyed) throw new Error("prepare: this view has been destroyed.");
    await this.#painters.prepare(effect, renderer);
  }

  /** A position for `play` or `moveTo`, from a Pixi point: in this container's coordinates, or in those of `from`. */
  toWorld(point: PointData, from?: Container): { x: number; y: number; z: number } {
    checkVector("toWorld", point);
    const { x = 0, y = 0 } = from ? this.#graph.toView(from).apply(point) : point;
    return { x, y: 0 - y, z: 0 };
  }

  /** The Pixi point, in this container's coordinates, of a position in the world, such as an event's. */
  fromWorld({ x = 0, y = 0 }: VectorLike): Point {
    return new Point(x, 0 - y);
  }

  /** A container's position and rotation in the world, as options for `world.play`. */
  placeOf(container: Container): Place {
    const pose = identityPose();
    this.#graph.locate(container, pose);
    return { position: pose.position, rotation: pose.rotation };
  }

  /** Keeps an emitter at a container's position and rotation, and mirrors it with the container. Returns a function that detaches it. */
  follow(emitter: Emitter, container: Container, options: FollowOptions = {}): () => void {
    return this.#followers.add(emitter, container, options);
  }

  /** @internal Filters and masks ask this in every frame. They get the screen, so that no particle is visited. */
  override _getGlobalBoundsRecursive(...given: Parameters<Container["_getGlobalBoundsRecursive"]>): void {
    this.#isFiltering = true;
    super._getGlobalBoundsRecursive(given[0], given[1], given[2]);
    this.#isFiltering = false;
  }

  /** Frees what the view holds, and ends its scene objects. The world, and the textures that you gave it, stay as they are. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.#painters.destroy();
    this.#library.clear();
    this.#followers.clear();
    this.#objects.attachments.clear();
    this.renderer = null;
    super.destroy(options);
  }

  /** The same as `destroy`. */
  dispose(): void {
    this.destroy();
  }

  /** @internal */
  override fromView(): Matrix {
    return this.#matrix.identity();
  }

  /** @internal */
  protected override measure(box: Bounds): void {
    if (this.#isFiltering && this.renderer) {
      const { rootViewPort, rootRenderTarget } = this.renderer.renderTarget;
      const { resolution } = rootRenderTarget;
      const toLocal = this.#matrix.copyFrom(this.worldTransform).invert();
      box.addFrame(0, 0, rootViewPort.width / resolution, rootViewPort.height / resolution, toLocal);
    } else {
      for (const batch of this.#world.batches()) addBatch(box, batch);
    }
  }

  /** @internal */
  protected override draw(renderer: Renderer): void {
    this.#painters.draw(this, renderer);
  }
}

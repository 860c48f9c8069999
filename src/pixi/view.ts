import {
  Bounds,
  Container,
  Matrix,
  Point,
  RenderContainer,
  type DestroyOptions,
  type PointData,
  type Renderer,
} from "pixi.js";
import { Followers, identityPose, type Place } from "../drawing/followers.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";
import { checkVector, refuse, type VectorLike } from "../world/arguments.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Emitter } from "../world/emitter.js";
import { addBatch } from "./bounds.js";
import { Painter } from "./painter.js";
import { PIXI_TEXTURES, type PixiTextures } from "./textures.js";

/** From a container's coordinates to the stage's, as it is now and not as it was last drawn. */
function globalTransform(container: Container, matrix: Matrix): Matrix {
  if (container.parent) globalTransform(container.parent, matrix);
  else matrix.identity();
  container.updateLocalTransform();
  return matrix.append(container.localTransform);
}

/** Draws a world in a Pixi scene. The world's y is up, so its (x, y) is this container's (x, −y). */
export class ParticleView extends RenderContainer {
  /** The images that effects name, which may be Pixi's textures, atlas frames or lists of frames. */
  readonly textures: Textures<PixiTextures>;
  readonly #world: BatchSource;
  readonly #library = new TextureLibrary(undefined, PIXI_TEXTURES);
  readonly #painter: Painter;
  readonly #followers = new Followers<Container>((container, pose) => this.#locate(container, pose));
  readonly #matrices = [new Matrix(), new Matrix()];
  readonly #box = new Bounds();
  #renderer: Renderer | null = null;
  #isFiltering = false;

  constructor(world: BatchSource) {
    super({ label: "ParticleView" });
    if (typeof world?.batches !== "function")
      refuse("ParticleView", "a world, from await createWorld()", world);
    this.allowChildren = true;
    this.textures = this.#library.textures;
    this.#world = world;
    this.#painter = new Painter(world, this.#library);
  }

  /** A position for `play` or `moveTo`, from a Pixi point: in this container's coordinates, or in those of `from`. */
  toWorld(point: PointData, from?: Container): { x: number; y: number; z: number } {
    checkVector("toWorld", point);
    const { x = 0, y = 0 } = from ? this.#relative(from).apply(point) : point;
    return { x, y: 0 - y, z: 0 };
  }

  /** The Pixi point, in this container's coordinates, of a position in the world, such as an event's. */
  fromWorld({ x = 0, y = 0 }: VectorLike): Point {
    return new Point(x, 0 - y);
  }

  /** A container's position and rotation in the world, as options for `world.play`. */
  placeOf(container: Container): Place {
    const pose = identityPose();
    this.#locate(container, pose);
    return pose;
  }

  /** Keeps an emitter at a container's position and rotation, as of each update. Returns a function that detaches it. */
  follow(emitter: Emitter, container: Container): () => void {
    return this.#followers.add(emitter, container);
  }

  /** A box around the particles. */
  override get bounds(): Bounds {
    const box = this.#box.clear();
    if (this.#isFiltering && this.#renderer) {
      const { rootViewPort, rootRenderTarget } = this.#renderer.renderTarget;
      const { resolution } = rootRenderTarget;
      const toLocal = this.#matrices[0].copyFrom(this.worldTransform).invert();
      box.addFrame(0, 0, rootViewPort.width / resolution, rootViewPort.height / resolution, toLocal);
    } else if (!this.destroyed) {
      for (const batch of this.#world.batches()) addBatch(box, batch);
    }
    return box;
  }

  /** @internal Filters and masks ask this in every frame. They get the screen, so that no particle is visited. */
  override _getGlobalBoundsRecursive(...given: Parameters<Container["_getGlobalBoundsRecursive"]>): void {
    this.#isFiltering = true;
    super._getGlobalBoundsRecursive(given[0], given[1], given[2]);
    this.#isFiltering = false;
  }

  /** @internal */
  override collectRenderablesSimple(...given: Parameters<Container["collectRenderablesSimple"]>): void {
    this.#renderer = given[1];
    super.collectRenderablesSimple(...given);
  }

  /** @internal */
  override render(renderer: Renderer): void {
    this.#painter.draw(this, renderer);
    // Pixi keeps a container's local bounds until this changes.
    this._didViewChangeTick++;
  }

  /** Frees what the view holds. The world, and the textures that you gave it, stay as they are. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.#painter.destroy();
    this.#library.clear();
    this.#followers.clear();
    this.#renderer = null;
    super.destroy(options);
  }

  /** The same as `destroy`. */
  dispose(): void {
    this.destroy();
  }

  #relative(container: Container): Matrix {
    if (!(container instanceof Container)) refuse("container", "a Pixi Container", container);
    const toLocal = globalTransform(this, this.#matrices[0]).invert();
    return toLocal.append(globalTransform(container, this.#matrices[1]));
  }

  #locate(container: Container, { position, rotation }: Place): boolean {
    if (container?.destroyed) return false;
    const matrix = this.#relative(container);
    // `position` is where the pivot lies.
    const x = matrix.a * container.pivot.x + matrix.c * container.pivot.y + matrix.tx;
    const y = matrix.b * container.pivot.x + matrix.d * container.pivot.y + matrix.ty;
    if (!Number.isFinite(x + y)) return false;
    position.x = x;
    position.y = 0 - y;
    // Taken from its y axis, so that a sprite mirrored to face left leaves its effect upright.
    const angle = matrix.c === 0 && matrix.d === 0 ? 0 : Math.atan2(matrix.c, matrix.d);
    rotation.z = Math.sin(angle / 2);
    rotation.w = Math.cos(angle / 2);
    return true;
  }
}

import { MathUtils, Object3D, type Camera, type Mesh, type Scene, type Texture } from "three";
import { Attachments, emitterOptions, worldOf, type Playable } from "../drawing/attachments.js";
import { Followers, type FollowOptions } from "../drawing/followers.js";
import { identityPose, type Place } from "../drawing/scene-graph.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";
import { MAX_LIGHTS } from "../shaders/surface.js";
import { checkKeys, checkRotation, checkVector, checkWhole, refuse } from "../world/arguments.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Emitter } from "../world/emitter.js";
import type { PlayOptions } from "../world/play-options.js";
import type { BackendFactory } from "./backend.js";
import { ThreeGraph } from "./graph.js";
import { ParticleObject, type ObjectAttachments } from "./object.js";
import { Materials } from "./own-materials.js";
import { Painter } from "./painter.js";
import { PosedMeshes } from "./posed-mesh.js";
import { THREE_TEXTURES } from "./textures.js";

export interface ParticleViewOptions {
  /** How many point lights stand for the particles' brightest, from 0 to 8. Each costs every lit material. 4 by default. */
  lights?: number;
  /** Copies the scene's depth and picture in the frames in which `render.softness` or `render.distortion` needs them. False by default. */
  readScene?: boolean;
}

/** What a view shares with its clones. */
interface Family {
  library: TextureLibrary<Texture>;
  materials: Materials;
  graph: ThreeGraph;
  attachments: ObjectAttachments;
}

/** Set while a view is cloned. */
let inherited: Family | undefined;

/** All of a `ParticleView` that does not depend on its renderer. */
export abstract class BaseView<Renderer> extends Object3D {
  readonly isParticleView = true;
  /** The images that effects name, which may be three's own textures. */
  readonly textures: Textures<Texture>;
  /** Your own materials, for the mesh layers that name them in `render.material`. */
  readonly materials: Materials;
  /** A depth of your own for `render.softness`, in place of the copy that `readScene` makes. It must not belong to the target being drawn. */
  depth: Texture | null = null;
  /** @internal For a loop that draws on demand. */
  onTextureChange: (() => void) | undefined;
  readonly #painter: Painter;
  readonly #world: BatchSource;
  readonly #options: Required<ParticleViewOptions>;
  readonly #family: Family;
  readonly #followers: Followers<Object3D>;
  readonly #meshes = new PosedMeshes(this);

  /** @internal */
  protected constructor(
    createBackend: BackendFactory,
    world: BatchSource,
    options: ParticleViewOptions = {},
  ) {
    super();
    if (typeof world?.batches !== "function")
      refuse("ParticleView", "a world, from await createWorld()", world);
    checkKeys("ParticleView options", options, ["lights", "readScene"]);
    const { lights = 4, readScene = false } = options;
    if (typeof readScene !== "boolean") refuse("readScene", "true or false", readScene);
    checkWhole("lights", lights, MAX_LIGHTS);
    const graph = inherited?.graph ?? new ThreeGraph(this);
    const { library, materials, attachments } = (this.#family = inherited ?? {
      library: new TextureLibrary(() => this.onTextureChange?.(), THREE_TEXTURES),
      materials: new Materials(() => this.onTextureChange?.()),
      graph,
      attachments: new Attachments(graph),
    });
    this.textures = library.textures;
    this.materials = materials;
    this.castShadow = this.receiveShadow = true;
    this.#world = world;
    this.#options = { lights, readScene };
    this.#followers = new Followers(graph);
    this.#painter = new Painter(this, world, library, attachments, materials, this.#options, createBackend);
    this.add(this.#painter);
  }

  /** An object to add anywhere in the view's scene, which plays while it is there. It takes `position` and `rotation` as its own. */
  play(effect: Playable, options: PlayOptions = {}): ParticleObject {
    const world = worldOf(this.#world, "play");
    const emitter = world.createEmitter(effect, emitterOptions(options));
    const { position = {}, rotation = {}, seed } = options;
    checkVector("position", position);
    checkRotation("rotation", rotation);
    const object = new ParticleObject(this.#family.attachments, emitter, (own) =>
      world.copyEmitter(own, seed),
    );
    const { x = 0, y = 0, z = 0, w } = rotation;
    object.position.set(position.x ?? 0, position.y ?? 0, position.z ?? 0);
    if (w === undefined)
      object.rotation.set(x * MathUtils.DEG2RAD, y * MathUtils.DEG2RAD, z * MathUtils.DEG2RAD);
    else object.quaternion.set(x, y, z, w).normalize();
    return object;
  }

  /** Loads an effect and its images, and compiles and uploads all that drawing it in this scene takes. It draws nothing. */
  async prepare(effect: Playable, renderer: Renderer, scene: Scene, camera: Camera): Promise<void> {
    this.#painter.backend.checkRenderer(renderer);
    if (!scene?.isObject3D) refuse("prepare: scene", "the Scene that the view is drawn in", scene);
    if (!camera?.isCamera) refuse("prepare: camera", "a Camera", camera);
    await this.#painter.prepare(effect, renderer, scene, camera);
  }

  /** An object's position and rotation in the world, as options for `world.play`. */
  placeOf(object: Object3D): Place {
    const pose = identityPose();
    this.#family.graph.locate(object, pose);
    return { position: pose.position, rotation: pose.rotation };
  }

  /** Keeps an emitter at an object's position and rotation, and mirrors it with the object. Returns a function that detaches it. */
  follow(emitter: Emitter, object: Object3D, options: FollowOptions = {}): () => void {
    return this.#followers.add(emitter, object, options);
  }

  /** Puts the births of an emitter's `mesh` shapes on a mesh, as it is posed at each update. Returns a function that detaches it. */
  emitFrom(emitter: Emitter, mesh: Mesh): () => void {
    return this.#meshes.add(emitter, mesh);
  }

  /** Frees what is on the GPU, and detaches following emitters. Like three's own objects, it can be drawn again. */
  override dispose(): void {
    this.#painter.free();
    this.#followers.clear();
    this.#meshes.clear();
    this.dispatchEvent({ type: "dispose" });
  }

  /** Another view of the same world, with the same textures and materials. */
  override clone(recursive?: boolean): this {
    inherited = this.#family;
    const clone = this.createView(this.#world, this.#options);
    inherited = undefined;
    this.#family.graph.addClone(clone);
    return clone.copy(this, recursive) as this;
  }

  protected abstract createView(world: BatchSource, options: ParticleViewOptions): BaseView<Renderer>;

  /** Each view keeps its own particles' draw calls and lights. */
  override copy(source: Object3D, recursive = true): this {
    super.copy(source, false);
    for (const child of recursive ? source.children : [])
      if (!(child instanceof Painter)) this.add(child.clone());
    return this;
  }
}

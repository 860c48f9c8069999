import { Matrix4, Object3D, Quaternion, Vector3, type Mesh, type Texture } from "three";
import { Followers, identityPose, type Place } from "../drawing/followers.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";
import { MAX_LIGHTS } from "../shaders/surface.js";
import { checkKeys, checkWhole, refuse } from "../world/arguments.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Emitter } from "../world/emitter.js";
import { Painter } from "./painter.js";
import { PosedMeshes } from "./posed-mesh.js";
import { THREE_TEXTURES } from "./textures.js";

export interface ParticleViewOptions {
  /** How many point lights stand for the particles' brightest, from 0 to 8. Each costs every lit material. 4 by default. */
  lights?: number;
}

/** Draws a world in a three.js scene. The world's coordinates are this object's local ones. */
export class ParticleView extends Object3D {
  readonly isParticleView = true;
  /** The images that effects name, which may be three's own textures. */
  readonly textures: Textures<Texture>;
  /** The depth of your geometry, for layers with `render.softness`. It must not belong to the target being drawn. */
  depth: Texture | null = null;
  readonly #painter: Painter;
  readonly #followers = new Followers<Object3D>((object, pose) => this.#locate(object, pose));
  readonly #meshes = new PosedMeshes(this);
  readonly #relative = new Matrix4();
  readonly #parts = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };

  constructor(world: BatchSource, options: ParticleViewOptions = {}) {
    super();
    if (typeof world?.batches !== "function")
      refuse("ParticleView", "a world, from await createWorld()", world);
    checkKeys("ParticleView options", options, ["lights"]);
    const { lights = 4 } = options;
    checkWhole("lights", lights, MAX_LIGHTS);
    const library = new TextureLibrary(undefined, THREE_TEXTURES);
    this.textures = library.textures;
    this.#painter = new Painter(this, world, library, lights);
    this.add(this.#painter);
  }

  /** An object's position and rotation in the world, as options for `world.play`. */
  placeOf(object: Object3D): Place {
    const pose = identityPose();
    this.#locate(object, pose);
    return pose;
  }

  /** Keeps an emitter at an object's position and rotation, as of each update. Returns a function that detaches it. */
  follow(emitter: Emitter, object: Object3D): () => void {
    return this.#followers.add(emitter, object);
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

  #locate(object: Object3D, pose: Place): boolean {
    if (!object?.isObject3D) refuse("object", "an Object3D", object);
    const { position, rotation, scale } = this.#parts;
    object.updateWorldMatrix(true, false);
    this.updateWorldMatrix(true, false);
    this.#relative.copy(this.matrixWorld).invert().multiply(object.matrixWorld);
    // An object scaled to zero has no rotation.
    if (this.#relative.determinant() === 0) return false;
    this.#relative.decompose(position, rotation, scale);
    pose.position.x = position.x;
    pose.position.y = position.y;
    pose.position.z = position.z;
    pose.rotation.x = rotation.x;
    pose.rotation.y = rotation.y;
    pose.rotation.z = rotation.z;
    pose.rotation.w = rotation.w;
    return true;
  }
}

import { Matrix4, Object3D, Quaternion, Vector3, type Texture } from "three";
import { Followers, newPlace, type Place } from "../drawing/followers.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";
import { MAX_LIGHTS } from "../shaders/surface.js";
import { checkKeys, checkWhole, refuse } from "../world/arguments.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Emitter } from "../world/emitter.js";
import { Painter } from "./painter.js";
import { THREE_TEXTURES } from "./textures.js";

export interface ParticleViewOptions {
  /** How many point lights stand for the particles' brightest, from 0 to 8. Each costs every lit material. 4 by default. */
  lights?: number;
}

/** Draws a world in a three.js scene. The world's coordinates are this object's local ones. */
export class ParticleView extends Object3D {
  /** The pictures that effects name, which may be three's own textures. */
  readonly textures: Textures<Texture>;
  /** The depth of your geometry, for layers with `render.softness`. It must not belong to the target being drawn. */
  depth: Texture | null = null;
  readonly #painter: Painter;
  readonly #followers = new Followers<Object3D>((object, place) => this.#locate(object, place));
  readonly #relative = new Matrix4();
  readonly #parts = { position: new Vector3(), turn: new Quaternion(), scale: new Vector3() };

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

  /** Where an object is in the world and how it is turned, as options for `world.play`. */
  placeOf(object: Object3D): Place {
    const place = newPlace();
    this.#locate(object, place);
    return place;
  }

  /** Keeps an emitter at an object's position and rotation, as of each update. Returns a function that lets go. */
  follow(emitter: Emitter, object: Object3D): () => void {
    return this.#followers.add(emitter, object);
  }

  /** Frees what is on the GPU, and lets go of what emitters follow. Like three's own objects, it can be drawn again. */
  override dispose(): void {
    this.#painter.free();
    this.#followers.clear();
    this.dispatchEvent({ type: "dispose" });
  }

  #locate(object: Object3D, place: Place): boolean {
    if (!object?.isObject3D) refuse("object", "an Object3D", object);
    const { position, turn, scale } = this.#parts;
    object.updateWorldMatrix(true, false);
    this.updateWorldMatrix(true, false);
    this.#relative.copy(this.matrixWorld).invert().multiply(object.matrixWorld);
    // What is scaled to nothing has no rotation.
    if (this.#relative.determinant() === 0) return false;
    this.#relative.decompose(position, turn, scale);
    place.position.x = position.x;
    place.position.y = position.y;
    place.position.z = position.z;
    place.rotation.x = turn.x;
    place.rotation.y = turn.y;
    place.rotation.z = turn.z;
    place.rotation.w = turn.w;
    return true;
  }
}

import type { Regl } from "regl";
import { isObject } from "../format/check.js";
import { checkVector, refuse, type VectorLike } from "../world/arguments.js";
import type { DrawLights, DrawView } from "../world/draw/batch.js";
import type { FrameFog, FrameLighting } from "../drawing/frame.js";

/** Column-major matrices, and the eye's x, y and z. Each can be a regl uniform as it is. */
export interface PassCamera {
  readonly view: Float64Array;
  readonly projection: Float64Array;
  readonly position: Float64Array;
}

/** One drawing of the scene. The object is reused. */
export interface Pass {
  readonly regl: Regl;
  readonly camera: PassCamera;
  /** `color`, or one that a filter forces and the object declares. For `normals`, draw view-space normal × 0.5 + 0.5. */
  readonly technique: string;
  /** The lights that the particles cast. */
  readonly lights: DrawLights;
  readonly lighting: FrameLighting;
  readonly fog: FrameFog | null;
  /** The seconds by which the stage's world has been updated, before `timeScale`. */
  readonly time: number;
}

/** Geometry of your own on a stage. It is drawn before the particles, and hides those behind it. */
export interface StageObject {
  /** Draws with `pass.regl`, in premultiplied colour. It may be called more than once a frame. */
  draw(pass: Pass): void;
  /** A box in world axes, read every frame. The object is not drawn while that is out of view. */
  bounds?: { min: VectorLike; max: VectorLike };
  /** The passes in which it is drawn: `["color"]` by default. */
  techniques?: readonly string[];
  /** With `true`, the loop may sleep although the object is there. Call `stage.wake()` when it changes. */
  still?: boolean;
  /** Makes its commands and buffers: before the first `draw`, and with a new regl after a lost context. */
  setup?(regl: Regl): void;
  /** Frees them: when it is removed, the context is lost or the stage is disposed. */
  dispose?(regl: Regl): void;
}

interface Entry {
  readonly object: StageObject;
  /** The regl that it was set up with. */
  regl: Regl | null;
}

/** Stands in for an object that is removed in the middle of a frame. */
const REMOVED: StageObject = { draw() {}, techniques: [] };

export function checkHooks(what: string, subject: Record<string, unknown>, hooks: readonly string[]): void {
  for (const hook of hooks) {
    const value = subject[hook];
    if (value !== undefined && typeof value !== "function") refuse(`${what}.${hook}`, "a function", value);
  }
}

function checkObject(object: unknown): void {
  if (!isObject(object)) refuse("stage.add", "an object { draw, bounds }", object);
  const { draw, bounds, techniques } = object;
  if (typeof draw !== "function") refuse("stage.add: object.draw", "a function", draw);
  checkHooks("stage.add: object", object, ["setup", "dispose"]);
  if (
    techniques !== undefined &&
    !(Array.isArray(techniques) && techniques.every((t) => typeof t === "string"))
  )
    refuse("stage.add: object.techniques", 'a list of names such as ["color", "normals"]', techniques);
  if (bounds === undefined) return;
  if (!isObject(bounds)) refuse("stage.add: object.bounds", "{ min, max }", bounds);
  checkVector("stage.add: object.bounds.min", bounds.min);
  checkVector("stage.add: object.bounds.max", bounds.max);
}

/** False if the box lies wholly beyond one of the six planes −w ≤ x, y, z ≤ w of clip space. */
function isInView({ bounds }: StageObject, { view, projection }: DrawView): boolean {
  if (!bounds) return true;
  const { min, max } = bounds;
  for (let side = 0; side < 6; side++) {
    const row = side >> 1;
    const sign = side & 1 ? -1 : 1;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let k = 0; k < 4; k++) {
      const factor = projection[4 * k + 3] + sign * projection[4 * k + row];
      a += factor * view[k];
      b += factor * view[4 + k];
      c += factor * view[8 + k];
      d += factor * view[12 + k];
    }
    const nearest =
      a * ((a > 0 ? max : min).x ?? 0) + b * ((b > 0 ? max : min).y ?? 0) + c * ((c > 0 ? max : min).z ?? 0);
    if (nearest + d < 0) return false;
  }
  return true;
}

export function hasTechnique({ techniques }: StageObject, technique: string): boolean {
  return techniques ? techniques.includes(technique) : technique === "color";
}

/** The objects on a stage. They outlive its regl. */
export class ObjectList {
  /** As of the last `cull`, in the order of adding. */
  readonly visible: StageObject[] = [];
  /** Copied on write, so that a hook may add and remove objects during the iteration. */
  #entries: readonly Entry[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get count(): number {
    return this.#entries.length;
  }

  get isStill(): boolean {
    const entries = this.#entries;
    for (let index = 0; index < entries.length; index++) if (!entries[index].object.still) return false;
    return true;
  }

  add(object: StageObject): () => void {
    checkObject(object);
    if (this.#entries.some((entry) => entry.object === object))
      throw new Error("stage.add: this object is on the stage already");
    const entry: Entry = { object, regl: null };
    this.#entries = [...this.#entries, entry];
    this.#onChange();
    return () => {
      if (!this.#entries.includes(entry)) return;
      this.#entries = this.#entries.filter((other) => other !== entry);
      const index = this.visible.indexOf(object);
      if (index >= 0) this.visible[index] = REMOVED;
      this.#onChange();
      release(entry);
    };
  }

  cull(regl: Regl, view: DrawView): void {
    const entries = this.#entries;
    let count = 0;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (!isInView(entry.object, view)) continue;
      if (!entry.regl) entry.object.setup?.(regl);
      entry.regl = regl;
      this.visible[count++] = entry.object;
    }
    this.visible.length = count;
  }

  /** Frees what the objects hold of the regl. They are set up again when next in view. */
  release(): void {
    this.#entries.forEach(release);
  }
}

function release(entry: Entry): void {
  const { regl } = entry;
  entry.regl = null;
  if (regl) entry.object.dispose?.(regl);
}

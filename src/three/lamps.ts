import {
  Matrix3,
  Matrix4,
  Vector3,
  Vector4,
  type Camera,
  type DirectionalLight,
  type Object3D,
  type PointLight,
  type SpotLight,
} from "three";
import { RIBBON } from "../drawing/uploads.js";
import type { DrawAttribute, DrawBatch } from "../world/draw/batch.js";

export type Lamp = PointLight | SpotLight | DirectionalLight;

export const MAX_LAMPS = 16;
const LAMP_FLOATS = 12;
/** How many particles stand for all the lit ones, when lamps must be chosen. */
const PROBES = 32;
/** A lamp keeps its place against one that is worth less than this many times as much, so that two do not take turns. */
const LOYALTY = 1.5;
/** The share of its light that a lamp is credited with beyond its reach or its cone: particles lie between the probes. */
const STRAY = 1e-3;
/** A directional light is a point light this far away, with no decay. */
const FAR = 1e9;

const aim = /* @__PURE__ */ new Vector3();

/** From a light's target to the light, of any length. A sun has no target, and shines at the origin. */
export function towardLight({ matrixWorld, target }: SpotLight | DirectionalLight, into: Vector3): Vector3 {
  into.setFromMatrixPosition(matrixWorld);
  return target ? into.sub(aim.setFromMatrixPosition(target.matrixWorld)) : into;
}

function valueAt(attribute: DrawAttribute, index: number): number {
  return typeof attribute === "number" ? attribute : attribute[index];
}

function isShownLit({ style, count, visible }: DrawBatch): boolean {
  return style.lit && visible && count > 0;
}

/** The scene's point, spot and lesser directional lights, as uniforms. Their number is one too, so that no shader depends on it. */
export class Lamps {
  readonly uniforms = {
    lampCount: new Float32Array(1),
    /**
     * Three `vec4`s for each, in the scene's coordinates: its position and 1 / `distance`, or −1 for a directional
     * light; its linear colour over π, and `decay`; and the plane that takes the direction to it to 0 at its cone's rim
     * and 1 inside the penumbra.
     */
    lamps: new Float32Array(LAMP_FLOATS * MAX_LAMPS),
    toScene: new Float32Array(16),
    normalToScene: new Float32Array(9),
  };
  /** Only the first `#count` are this frame's. Shortening the list would have it allocate again. */
  readonly #found: (Lamp | null)[] = [];
  #count = 0;
  readonly #chosen = Array.from({ length: MAX_LAMPS }, (): Lamp | null => null);
  readonly #worths = new Float64Array(MAX_LAMPS);
  readonly #lastIds = new Float64Array(MAX_LAMPS).fill(-1);
  /** Positions in the scene, with how much each counts as w. */
  readonly #probes = Array.from({ length: PROBES }, () => new Vector4());
  #probeCount = 0;
  readonly #candidate = new Float32Array(LAMP_FLOATS);
  readonly #axis = new Vector3();
  readonly #clip = new Vector4();
  readonly #toClip = new Matrix4();
  readonly #normals = new Matrix3();

  add(lamp: Lamp): void {
    if (lamp.intensity !== 0) this.#found[this.#count++] = lamp;
  }

  /** Fills the uniforms from the lamps that were added since the last call. */
  update(batches: readonly DrawBatch[], camera: Camera, { matrixWorld }: Object3D): void {
    const { lampCount, lamps, toScene, normalToScene } = this.uniforms;
    const count = (lampCount[0] = Math.min(this.#count, MAX_LAMPS));
    const list = this.#count > MAX_LAMPS ? this.#choose(batches, camera, matrixWorld) : this.#found;
    for (let index = 0; index < count; index++) {
      this.#write(list[index]!, lamps, LAMP_FLOATS * index);
      this.#lastIds[index] = list[index]!.id;
    }
    this.#found.fill(null);
    this.#chosen.fill(null);
    this.#count = 0;
    toScene.set(matrixWorld.elements);
    normalToScene.set(this.#normals.getNormalMatrix(matrixWorld).elements);
  }

  #write(lamp: Lamp, into: Float32Array, at: number): void {
    const { color, intensity } = lamp;
    if ("decay" in lamp) {
      this.#axis.setFromMatrixPosition(lamp.matrixWorld).toArray(into, at);
      into[at + 3] = lamp.distance > 0 ? 1 / lamp.distance : 0;
      into[at + 7] = lamp.decay;
    } else {
      towardLight(lamp, this.#axis).setLength(FAR).toArray(into, at);
      into[at + 3] = -1;
      into[at + 7] = 0;
    }
    into[at + 4] = (color.r * intensity) / Math.PI;
    into[at + 5] = (color.g * intensity) / Math.PI;
    into[at + 6] = (color.b * intensity) / Math.PI;
    if (!("isSpotLight" in lamp)) {
      into.fill(0, at + 8, at + 11)[at + 11] = 1;
      return;
    }
    const rim = Math.cos(lamp.angle);
    const slope = 1 / Math.max(Math.cos(lamp.angle * (1 - lamp.penumbra)) - rim, 1e-6);
    towardLight(lamp, this.#axis)
      .setLength(slope)
      .toArray(into, at + 8);
    into[at + 11] = -rim * slope;
  }

  /** The lamps that are worth most, by insertion. */
  #choose(batches: readonly DrawBatch[], camera: Camera, toScene: Matrix4): (Lamp | null)[] {
    const chosen = this.#chosen;
    const worths = this.#worths;
    this.#placeProbes(batches, camera, toScene);
    for (let index = 0; index < this.#count; index++) {
      const lamp = this.#found[index]!;
      const worth = this.#worth(lamp) * (this.#lastIds.includes(lamp.id) ? LOYALTY : 1);
      let at = Math.min(index, MAX_LAMPS);
      for (; at > 0 && worths[at - 1] < worth; at--) {
        if (at === MAX_LAMPS) continue;
        worths[at] = worths[at - 1];
        chosen[at] = chosen[at - 1];
      }
      if (at === MAX_LAMPS) continue;
      worths[at] = worth;
      chosen[at] = lamp;
    }
    return chosen;
  }

  /** Shares the probes among the lit batches, and spreads each batch's evenly through it. */
  #placeProbes(batches: readonly DrawBatch[], camera: Camera, toScene: Matrix4): void {
    const toClip = this.#toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    let waiting = 0;
    for (let index = 0; index < batches.length; index++) waiting += Number(isShownLit(batches[index]));
    this.#probeCount = 0;
    for (let index = 0; index < batches.length; index++) {
      if (!isShownLit(batches[index])) continue;
      const { count, attributes, vertices } = batches[index];
      const share = Math.min(Math.ceil((PROBES - this.#probeCount) / waiting--), count);
      for (let taken = 0; taken < share; taken++) {
        const at = Math.floor(((taken + 0.5) * count) / share);
        const probe = this.#probes[this.#probeCount++];
        if (vertices) probe.fromArray(vertices, (at + RIBBON.spare) * RIBBON.numbers).setW(1);
        else probe.set(valueAt(attributes.x, at), valueAt(attributes.y, at), valueAt(attributes.z, at), 1);
        const { x, y, w } = this.#clip.copy(probe.applyMatrix4(toScene)).applyMatrix4(toClip);
        // As a particle's area on the screen falls with its distance, and less beyond the screen's edges.
        probe.w = (w > 0 ? 1 : STRAY) / Math.max(w * w, x * x, y * y, 1e-12);
      }
    }
  }

  /** The light that a lamp gives the probes. More than full brightness adds nothing to the image. */
  #worth(lamp: Lamp): number {
    const values = this.#candidate;
    this.#write(lamp, values, 0);
    const strength = Math.abs(values[4] + values[5] + values[6]) / 3;
    let worth = 0;
    for (let index = 0; index < this.#probeCount; index++) {
      const probe = this.#probes[index];
      const x = values[0] - probe.x;
      const y = values[1] - probe.y;
      const z = values[2] - probe.z;
      const square = Math.max(x * x + y * y + z * z, 1e-12);
      const range = Math.sqrt(square);
      const window = Math.max(1 - (range * Math.max(values[3], 0)) ** 4, 0);
      const cone = (x * values[8] + y * values[9] + z * values[10]) / range + values[11];
      const reached = Math.max(window * window * Math.min(cone, 1), STRAY);
      const spread = Math.max(values[7] === 2 ? square : range ** values[7], 0.01);
      worth += probe.w * reached * Math.min(strength / spread, 1);
    }
    return worth;
  }
}

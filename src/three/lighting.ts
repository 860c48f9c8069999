import {
  Matrix4,
  Vector3,
  type Camera,
  type Color,
  type DirectionalLight,
  type HemisphereLight,
  type Object3D,
  type Scene,
} from "three";
import type { FrameLighting } from "../drawing/frame.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { Irradiance } from "./irradiance.js";
import { Lamps, towardLight, type Lamp } from "./lamps.js";

type Triple = [number, number, number];
type Kinds = Partial<
  Record<`is${"" | "Ambient" | "Hemisphere" | "Directional" | "Sun" | "Point" | "Spot"}Light`, boolean>
>;

/** The name of a point light that stands for a particle's. */
const PARTICLE_LIGHT = "Sparkdrift light";

/** A matt surface returns 1 / π of what a light gives. */
function addLight(sum: Triple, { r, g, b }: Color, intensity: number): void {
  sum[0] += (r * intensity) / Math.PI;
  sum[1] += (g * intensity) / Math.PI;
  sum[2] += (b * intensity) / Math.PI;
}

function strengthOf({ color, intensity }: DirectionalLight): number {
  return (color.r + color.g + color.b) * intensity;
}

function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  return object !== null && (object === ancestor || isWithin(object.parent, ancestor));
}

/** A scene's lights as one ambient light, one sun, some lamps and the irradiance from all around, in linear light. */
export class SceneLighting implements FrameLighting {
  readonly #lamps = new Lamps();
  readonly #irradiance = new Irradiance();
  /** Those of `lampsGlsl`. */
  readonly uniforms = { ...this.#lamps.uniforms, irradiance: this.#irradiance.coefficients };
  readonly ambient: Triple = [0, 0, 0];
  readonly sun: Triple = [0, 0, 0];
  readonly toSun: Triple = [0, 1, 0];
  readonly #direction = new Vector3();
  readonly #toLocal = new Matrix4();
  #camera: Camera | null = null;
  #view: Object3D | null = null;
  #strongest: DirectionalLight | null = null;
  #isLit = false;

  /** False if the scene has no light of a kind that counts. */
  gather(
    scene: Scene,
    camera: Camera,
    view: Object3D,
    batches: readonly DrawBatch[],
    environment: Float32Array,
  ): boolean {
    this.#camera = camera;
    this.#view = view;
    this.#isLit = Boolean(scene.environment);
    this.#irradiance.reset(environment, scene.environment ? scene.environmentIntensity : 0);
    this.ambient.fill(0);
    this.sun.fill(0);
    scene.traverseVisible(this.#visit);
    this.#lamps.update(batches, camera, view);
    const sun = this.#strongest;
    this.#camera = this.#view = this.#strongest = null;
    if (!sun) return this.#isLit;
    addLight(this.sun, sun.color, sun.intensity);
    towardLight(sun, this.#direction)
      .transformDirection(this.#toLocal.copy(view.matrixWorld).invert())
      .toArray(this.toSun);
    return true;
  }

  readonly #visit = (object: Object3D): void => {
    const light = object as Kinds;
    if (!light.isLight || !object.layers.test(this.#camera!.layers)) return;
    const { color, intensity } = object as DirectionalLight;
    if (light.isAmbientLight) {
      addLight(this.ambient, color, intensity);
    } else if (light.isHemisphereLight) {
      this.#irradiance.addHemisphere(object as HemisphereLight);
    } else if (light.isDirectionalLight || light.isSunLight) {
      const sun = object as DirectionalLight;
      const rival = this.#strongest;
      const isStronger = !rival || strengthOf(sun) > strengthOf(rival);
      if (rival) this.#lamps.add(isStronger ? rival : sun);
      if (isStronger) this.#strongest = sun;
    } else if (light.isPointLight || light.isSpotLight) {
      // The shader has this view's particle lights already. No view's lights make a scene a lit one.
      const isOfParticle = object.name === PARTICLE_LIGHT;
      if (!isOfParticle || !isWithin(object, this.#view!)) this.#lamps.add(object as Lamp);
      if (isOfParticle) return;
    } else {
      return;
    }
    this.#isLit = true;
  };
}

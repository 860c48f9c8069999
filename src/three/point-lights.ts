import { PointLight, SRGBColorSpace, type Object3D } from "three";
import { MAX_LIGHTS } from "../shaders/surface.js";
import type { DrawLights } from "../world/draw/batch.js";

/**
 * A particle's light falls off as (1 − d / radius)², and a point light as 1 / (π d²). They are made equal at this
 * fraction of the radius.
 */
const MATCHED_AT = 0.25;

/**
 * The particles' lights as point lights. Their number never changes, because three compiles every lit material
 * afresh when it does: one that is not needed has no intensity.
 */
export class PointLights {
  readonly lights: PointLight[];
  /** The world's light colours, made linear. */
  readonly colors = new Float32Array(3 * MAX_LIGHTS);
  readonly #view: Object3D;
  /** For working out the colours of those that have no point light. */
  readonly #spare = new PointLight();

  constructor(view: Object3D, count: number) {
    this.#view = view;
    this.lights = Array.from({ length: count }, () =>
      Object.assign(new PointLight(0xffffff, 0), { name: "Sparkdrift light", layers: view.layers }),
    );
  }

  update(source: DrawLights | undefined): void {
    const count = source?.count ?? 0;
    for (let index = count; index < this.lights.length; index++) this.lights[index].intensity = 0;
    if (!source || count === 0) return;
    const { places: positions, colors } = source;
    const { matrixWorld } = this.#view;
    const scale = matrixWorld.getMaxScaleOnAxis();
    for (let index = 0; index < count; index++) {
      const light = this.lights[index] ?? this.#spare;
      const at = 3 * index;
      const peak = Math.max(colors[at], colors[at + 1], colors[at + 2], 1e-9);
      const { color } = light;
      color.setRGB(colors[at] / peak, colors[at + 1] / peak, colors[at + 2] / peak, SRGBColorSpace);
      this.colors[at] = color.r * peak;
      this.colors[at + 1] = color.g * peak;
      this.colors[at + 2] = color.b * peak;
      light.distance = positions[4 * index + 3] * scale;
      light.intensity = Math.PI * peak * ((1 - MATCHED_AT) * MATCHED_AT * light.distance) ** 2;
      light.position.fromArray(positions, 4 * index);
      // three has already updated the scene's matrices.
      light.updateMatrix();
      light.matrixWorld.multiplyMatrices(matrixWorld, light.matrix);
    }
  }
}

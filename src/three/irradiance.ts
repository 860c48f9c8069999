import { Vector3, type Color, type HemisphereLight } from "three";

export const HARMONICS = 9;

/** The first three bands of spherical harmonics, with no constant factors. glsl.ts has the same. */
export function harmonicsAt({ x, y, z }: Vector3): number[] {
  return [1, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y];
}

/** The light that comes from all around, as a white matt surface returns it, by its normal in the scene. */
export class Irradiance {
  /** A `vec4` for each harmonic, with a linear colour in x, y and z. */
  readonly coefficients = new Float32Array(4 * HARMONICS);
  readonly #up = new Vector3();

  /** Starts from an environment's light, or from none with an intensity of 0. */
  reset(environment: Float32Array, intensity: number): void {
    for (let at = 0; at < environment.length; at++) this.coefficients[at] = environment[at] * intensity;
  }

  addHemisphere({ color, groundColor, intensity, matrixWorld }: HemisphereLight): void {
    const up = this.#up.setFromMatrixPosition(matrixWorld).normalize();
    this.#addHalf(color, intensity, up);
    this.#addHalf(groundColor, intensity, up.negate());
  }

  /** A colour times (1 + normal · direction) / 2. */
  #addHalf({ r, g, b }: Color, intensity: number, { x, y, z }: Vector3): void {
    this.#add(0, r, g, b, intensity / 2);
    this.#add(1, r, g, b, (y * intensity) / 2);
    this.#add(2, r, g, b, (z * intensity) / 2);
    this.#add(3, r, g, b, (x * intensity) / 2);
  }

  #add(index: number, r: number, g: number, b: number, weight: number): void {
    this.coefficients[4 * index] += (r * weight) / Math.PI;
    this.coefficients[4 * index + 1] += (g * weight) / Math.PI;
    this.coefficients[4 * index + 2] += (b * weight) / Math.PI;
  }
}

// An environment map is often only on the GPU. So three shades a white surface with it, and the pixels are read back.
import {
  Euler,
  FloatType,
  Mesh,
  MeshPhysicalMaterial,
  NearestFilter,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  Vector3,
  WebGLRenderTarget,
  type Camera,
  type Texture,
} from "three";
import type { Backend, Swatch } from "./backend.js";
import { HARMONICS, harmonicsAt } from "./irradiance.js";

/** The even light that stands for an environment until one has been measured. */
const GUESS = 0.5;

/** The corners of an icosahedron, over which the harmonics are orthogonal as they are over a sphere. */
function swatchNormals(): Vector3[] {
  const golden = (1 + Math.sqrt(5)) / 2;
  return [1, -1].flatMap((a) =>
    [golden, -golden].flatMap((b) =>
      [new Vector3(0, a, b), new Vector3(a, b, 0), new Vector3(b, 0, a)].map((corner) => corner.normalize()),
    ),
  );
}

/** A row of white, matt pixels, each with a normal of its own. */
class WhiteSwatch implements Swatch {
  readonly scene = new Scene();
  readonly camera = new OrthographicCamera(-0.5, 0.5, 0.5, -0.5, 0, 2).translateZ(1);
  readonly target: WebGLRenderTarget;
  readonly #normals = swatchNormals();
  readonly #mesh: Mesh<PlaneGeometry, MeshPhysicalMaterial>;

  constructor() {
    const { length } = this.#normals;
    const geometry = new PlaneGeometry(1, 1, length, 1).toNonIndexed() as PlaneGeometry;
    const { normal } = geometry.attributes;
    for (let at = 0; at < normal.count; at++)
      normal.setXYZ(at, ...this.#normals[Math.floor(at / 6)].toArray());
    // A Lambert material would do, but older releases give it no environment.
    this.#mesh = new Mesh(geometry, new MeshPhysicalMaterial({ specularIntensity: 0 }));
    this.scene.add(this.#mesh);
    this.target = new WebGLRenderTarget(length, 1, {
      type: FloatType,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
      depthBuffer: false,
    });
  }

  /** Projects its RGBA pixels onto the harmonics. */
  project(pixels: Float32Array, coefficients: Float32Array): void {
    const rows = this.#normals.map(harmonicsAt);
    for (let index = 0; index < HARMONICS; index++) {
      const norm = rows.reduce((sum, row) => sum + row[index] ** 2, 0);
      for (let channel = 0; channel < 3; channel++) {
        const product = rows.reduce((sum, row, at) => sum + row[index] * pixels[4 * at + channel], 0);
        coefficients[4 * index + channel] = product / norm;
      }
    }
  }

  dispose(): void {
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
    this.target.dispose();
  }
}

/** What both of three's renderers have. */
interface AnyRenderer<Target> {
  readonly xr: { enabled: boolean };
  readonly info: { autoReset: boolean };
  getRenderTarget(): Target | null;
  getActiveCubeFace(): number;
  getActiveMipmapLevel(): number;
  setRenderTarget(target: Target | WebGLRenderTarget | null, face?: number, level?: number): void;
  render(scene: Scene, camera: Camera): unknown;
}

/** With its own camera in an XR session too, and without clearing the counts of the user's render. */
export function drawSwatch<Target>(renderer: AnyRenderer<Target>, { scene, camera, target }: Swatch): void {
  const { xr, info } = renderer;
  const [enabled, autoReset] = [xr.enabled, info.autoReset];
  const own = [
    renderer.getRenderTarget(),
    renderer.getActiveCubeFace(),
    renderer.getActiveMipmapLevel(),
  ] as const;
  xr.enabled = info.autoReset = false;
  try {
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
  } finally {
    xr.enabled = enabled;
    info.autoReset = autoReset;
    renderer.setRenderTarget(...own);
  }
}

/** Grows when the texture is updated, or a `CubeCamera` draws into it. */
function versionOf({ version, pmremVersion }: Texture): number {
  return version + pmremVersion;
}

/** The light of `scene.environment` at an intensity of 1, measured again whenever that changes. */
export class EnvironmentLight {
  /** As `Irradiance` has them. */
  readonly coefficients = new Float32Array(4 * HARMONICS).fill(GUESS, 0, 3);
  readonly #backend: Backend;
  readonly #onChange: () => void;
  /** What was last measured. */
  readonly #known = { id: -1, version: 0, rotation: new Euler() };
  #swatch: WhiteSwatch | null = null;
  #pending: Promise<void> | null = null;

  constructor(backend: Backend, onChange: () => void) {
    this.#backend = backend;
    this.#onChange = onChange;
  }

  /** During a render, after which any measurement begins. */
  update(scene: Scene): void {
    const { id, version, rotation } = this.#known;
    const { environment } = scene;
    if (this.#pending || !environment) return;
    if (
      environment.id === id &&
      versionOf(environment) === version &&
      rotation.equals(scene.environmentRotation)
    )
      return;
    this.#pending = this.#measure(scene, (this.#swatch ??= new WhiteSwatch()));
  }

  /** Resolves once the scene's environment, as it is now, has been measured. */
  async settle(scene: Scene): Promise<void> {
    if (this.#pending) await this.#pending;
    this.update(scene);
    await this.#pending;
  }

  /** The next `update` measures afresh. */
  free(): void {
    if (!this.#pending) this.#swatch?.dispose();
    this.#swatch = null;
    this.#known.id = -1;
  }

  async #measure(scene: Scene, swatch: WhiteSwatch): Promise<void> {
    await Promise.resolve();
    const { environment, environmentRotation } = scene;
    const backend = this.#backend;
    let pixels: Float32Array | null = null;
    if (environment && backend.renderer && swatch === this.#swatch) {
      Object.assign(this.#known, { id: environment.id, version: versionOf(environment) });
      swatch.scene.environmentRotation.copy(this.#known.rotation.copy(environmentRotation));
      swatch.scene.environment = environment;
      // It fails if the context is lost meanwhile, and the last light then stays.
      pixels = await backend.readSwatch(backend.renderer, swatch).catch(() => null);
      swatch.scene.environment = null;
    }
    this.#pending = null;
    if (swatch !== this.#swatch) return swatch.dispose();
    // A device that cannot draw floats leaves the alpha at 0.
    if (!pixels?.[3] || !pixels.every(Number.isFinite)) return;
    swatch.project(pixels, this.coefficients);
    this.#onChange();
  }
}

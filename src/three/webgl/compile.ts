import {
  Group,
  PointLight,
  Scene,
  WebGLRenderTarget,
  type Camera,
  type Material,
  type Mesh,
  type WebGLRenderer,
} from "three";
import { until } from "../../drawing/linking.js";

interface Program {
  isReady(): boolean;
  getUniforms(): unknown;
}

interface Compiled {
  programs?: Map<string, Program>;
}

/** The `compile` of older releases takes the number of clipping planes from the last render. */
function countClippingPlanes(renderer: WebGLRenderer, camera: Camera): void {
  if (renderer.xr.isPresenting) return;
  const { autoReset } = renderer.info;
  renderer.info.autoReset = false;
  renderer.render(new Scene(), camera);
  renderer.info.autoReset = autoReset;
}

/**
 * Links materials both for the canvas and for a render target, which has no tone mapping and another colour space.
 * A program's key counts the scene's lights, so `missingLights` stand in for point lights that will join it.
 */
export async function compile(
  renderer: WebGLRenderer,
  scene: Scene,
  camera: Camera,
  meshes: readonly Mesh[],
  missingLights: number,
): Promise<void> {
  const materials = meshes.map(({ material }) => material as Material);
  const objects = new Group();
  for (const mesh of meshes) objects.add(mesh);
  for (let index = 0; index < missingLights; index++)
    objects.add(Object.assign(new PointLight(), { layers: camera.layers }));
  const own = [
    renderer.getRenderTarget(),
    renderer.getActiveCubeFace(),
    renderer.getActiveMipmapLevel(),
  ] as const;
  const scratch = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  try {
    renderer.setRenderTarget(scratch);
    countClippingPlanes(renderer, camera);
    renderer.compile(objects, camera, scene);
    renderer.setRenderTarget(own[0] && "isXRRenderTarget" in own[0] ? own[0] : null);
    renderer.compile(objects, camera, scene);
  } finally {
    renderer.setRenderTarget(...own);
    scratch.dispose();
  }
  // `compileAsync` waits for only one program of each material. A material that is disposed of meanwhile has none.
  const programs = (): Program[] =>
    materials.flatMap((material) => [
      ...((renderer.properties.get(material) as Compiled).programs?.values() ?? []),
    ]);
  const gl = renderer.getContext();
  await until(() => gl.isContextLost() || programs().every((program) => program.isReady()));
  // three reads a program's uniforms at its first use.
  if (!gl.isContextLost()) for (const program of programs()) program.getUniforms();
}

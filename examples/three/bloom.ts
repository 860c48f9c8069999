import { Vector2, WebGLRenderer, type Camera, type Scene } from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import type { WebGPURenderer } from "three/webgpu";

const [STRENGTH, RADIUS, THRESHOLD] = [0.12, 0.4, 1];

/** Draws a scene through three's own bloom. */
export interface Bloom {
  render(): void;
  /** In the canvas's pixels. A pipeline of nodes follows its renderer by itself. */
  setSize?(width: number, height: number): void;
}

export async function createBloom(
  renderer: WebGLRenderer | WebGPURenderer,
  scene: Scene,
  camera: Camera,
): Promise<Bloom> {
  if (renderer instanceof WebGLRenderer) {
    const composer = new EffectComposer(renderer);
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new UnrealBloomPass(new Vector2(), STRENGTH, RADIUS, THRESHOLD));
    composer.addPass(new OutputPass());
    return composer;
  }
  const [{ RenderPipeline }, { pass }, { bloom }] = await Promise.all([
    import("three/webgpu"),
    import("three/tsl"),
    import("three/addons/tsl/display/BloomNode.js"),
  ]);
  const color = pass(scene, camera).getTextureNode();
  return new RenderPipeline(renderer, color.add(bloom(color, STRENGTH, RADIUS, THRESHOLD)));
}

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { copyOnClick, showCode } from "../gallery/code.js";
import { element, showFailure } from "../gallery/dom.js";
import { offerEffects } from "./centrepiece.js";
import { onToggle, run } from "./controls.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import fiber from "./fiber.tsx?raw";
import { addParticles } from "./particles.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "./particles.ts?raw";
import { createScenery } from "./scenery.js";

async function main(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("canvas");
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const { scene, stones } = createScenery();
  const camera = new THREE.PerspectiveCamera(42, 1, 0.1, 200);
  camera.position.set(1.5, 3.3, 11.5);
  const orbit = new OrbitControls(camera, canvas);
  Object.assign(orbit, { enablePan: false, enableZoom: false, enableDamping: true, maxPolarAngle: 1.62 });
  orbit.target.set(0, 2, 0);

  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new UnrealBloomPass(new THREE.Vector2(), 0.12, 0.4, 1));
  composer.addPass(new OutputPass());
  let hasBloom = false;
  onToggle("bloom", (isOn) => {
    hasBloom = isOn;
    renderer.toneMapping = isOn ? THREE.ACESFilmicToneMapping : THREE.NoToneMapping;
  });

  const wisp = new THREE.Object3D();
  let time = 0;
  const fly = (): unknown =>
    wisp.position.set(
      4.2 * Math.cos(0.9 * time),
      2.4 + 1.2 * Math.sin(1.5 * time),
      3.8 * Math.sin(0.9 * time),
    );
  scene.add(wisp);
  fly();
  const [world] = await addParticles(scene, wisp, stones);
  offerEffects(world);

  run({
    resize(width, height, density) {
      renderer.setDrawingBufferSize(width, height, density);
      composer.setPixelRatio(density);
      composer.setSize(width, height);
      camera.aspect = width / height;
      camera.zoom = Math.min(camera.aspect / 1.3, 1);
      camera.updateProjectionMatrix();
    },
    advance(seconds) {
      time += seconds;
      fly();
      world.update(seconds);
    },
    draw() {
      orbit.update();
      if (hasBloom) composer.render();
      else renderer.render(scene, camera);
    },
  });
}

showCode(element("code"), source);
copyOnClick(element("copy"), element("code"));
showCode(element("fiber"), fiber);
copyOnClick(element("copy-fiber"), element("fiber"));
main().catch(showFailure);

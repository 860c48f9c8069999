import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { copyOnClick, showCode } from "../gallery/code.js";
import { element, showFailure } from "../gallery/dom.js";
import { onArrows } from "../gallery/keyboard.js";
import { createBloom } from "./bloom.js";
import { offerEffects } from "./centrepiece.js";
import { onToggle, run } from "./controls.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import fiber from "./fiber.tsx?raw";
import { addParticles } from "./particles.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "./particles.ts?raw";
import { createRenderer } from "./renderer.js";
import { createScenery } from "./scenery.js";

/** Radians. */
const KEY_TURN = 0.14;

async function main(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("canvas");
  const renderer = await createRenderer(canvas);
  const { scene, stones } = createScenery();
  const camera = new THREE.PerspectiveCamera(42, 1, 0.1, 200);
  camera.position.set(1.5, 3.3, 11.5);
  const orbit = new OrbitControls(camera, canvas);
  Object.assign(orbit, { enablePan: false, enableZoom: false, enableDamping: true, maxPolarAngle: 1.62 });
  orbit.target.set(0, 2, 0);
  onArrows(canvas, (x, y) => {
    orbit.rotateLeft(KEY_TURN * x);
    orbit.rotateUp(-KEY_TURN * y);
  });

  const bloom = await createBloom(renderer, scene, camera);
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
  const world = await addParticles(renderer, scene, wisp, stones);

  run({
    resize(width, height, density) {
      renderer.setDrawingBufferSize(width, height, density);
      bloom.setSize?.(canvas.width, canvas.height);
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
      if (hasBloom) bloom.render();
      else renderer.render(scene, camera);
    },
  });
  // After `run` has played ahead, which a one-shot would not outlast.
  offerEffects(world);
}

showCode(element("code"), source);
copyOnClick(element("copy"), element("code"));
showCode(element("fiber"), fiber);
copyOnClick(element("copy-fiber"), element("fiber"));
main().catch(showFailure);

import * as THREE from "three";
import { copyOnClick, showCode } from "../gallery/code.js";
import { element, showFailure } from "../gallery/dom.js";
import { run } from "../three/controls.js";
import { readKeys } from "../three/keys.js";
import { createRenderer } from "../three/renderer.js";
import { Golem } from "./golem.js";
import { createLevel } from "./level.js";
import { addParticles } from "./particles.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "./particles.ts?raw";
import { Player } from "./player.js";
import { createScenery } from "./scenery.js";
import { Skirmish, SKIRMISH_EFFECTS } from "./skirmish.js";

async function main(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("canvas");
  const renderer = await createRenderer(canvas);
  renderer.shadowMap.enabled = true;
  const [scene, centreShadows] = createScenery();
  const [level, golem] = [createLevel(), new Golem()];
  scene.add(level.solids, golem);
  golem.position.set(-2, 0, 0);
  const camera = new THREE.PerspectiveCamera(44, 1, 0.5, 400);
  const focus = golem.position.clone();

  const [world, throwAt, view] = await addParticles(renderer, scene, camera, level, golem);
  const skirmish = new Skirmish(view, scene, golem);
  for (const effect of SKIRMISH_EFFECTS) await view.prepare(effect, renderer as never, scene, camera);
  const player = new Player(golem, level, throwAt);
  const keys = readKeys(() => player.attack());
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const ray = new THREE.Raycaster();
    ray.setFromCamera(
      new THREE.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight),
      camera,
    );
    const point = ray.intersectObject(level.solids)[0]?.point ?? ray.ray.at(30, new THREE.Vector3());
    if (point.y < 0.1) player.walkTo(point);
    else player.attack(point);
  });

  run({
    resize(width, height, density) {
      renderer.setDrawingBufferSize(width, height, density);
      camera.aspect = width / height;
      camera.zoom = Math.min(camera.aspect / 1.3, 1);
      camera.updateProjectionMatrix();
    },
    advance(seconds) {
      player.advance(seconds, keys);
      skirmish.advance(seconds);
      focus.lerp(golem.position, 1 - Math.exp(-2 * seconds));
      world.update(seconds);
    },
    draw() {
      // Low and near the middle, so that it passes under the gates.
      camera.position.set(0.25 * focus.x, 3.9, focus.z + 11);
      camera.lookAt(0.45 * focus.x, 2.4, focus.z - 2);
      centreShadows(focus);
      renderer.render(scene, camera);
    },
  });
}

showCode(element("code"), source);
copyOnClick(element("copy"), element("code"));
main().catch(showFailure);

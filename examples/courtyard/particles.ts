import { createWorld, type World } from "sparkdrift";
import { shockWave } from "sparkdrift/effects";
import { colliderOf, ParticleView, shapeOf } from "sparkdrift/three";
import type * as WebGpu from "sparkdrift/three/webgpu";
import { Vector3, WebGLRenderer, type Camera, type Scene } from "three";
import type { WebGPURenderer } from "three/webgpu";
import { burning, fireball, incense, torch } from "./effects.js";
import type { Golem } from "./golem.js";
import type { Level } from "./level.js";

const DYES = ["#ffffff", "#7a4cff", "#ff3d7a"];

// In each frame: pose the golem, call world.update(seconds), then render as before.
export async function addParticles(
  renderer: WebGLRenderer | WebGPURenderer,
  scene: Scene,
  camera: Camera,
  level: Level,
  golem: Golem,
): Promise<[World, (target: Vector3) => void, ParticleView | WebGpu.ParticleView]> {
  const world = await createWorld({ seed: 1 });
  const View =
    renderer instanceof WebGLRenderer ? ParticleView : (await import("sparkdrift/three/webgpu")).ParticleView;
  // It reads the scene's depth, so that smoke has no hard edge where it meets a wall.
  const view = new View(world, { lights: 1, readScene: true });
  scene.add(view);

  // The level's own triangles stop fireballs, sparks and rubble.
  world.addBehavior({
    ...colliderOf(level.solids),
    bounce: 0.35,
    friction: 0.6,
    energyLoss: 1,
    particleRadius: 0.05,
  });

  // Flames are born on the skin, as it is posed in each frame.
  const flames = view.play(burning(shapeOf(golem.skin.geometry)));
  golem.add(flames);
  view.emitFrom(flames.emitter, golem.skin);

  // Far torches sleep, and are already burning when the camera comes near.
  for (const position of level.torches) scene.add(view.play(torch, { position, cullDistance: 48 }));

  // Smoke is sorted with the panes of glass.
  level.censers.forEach((position, index) =>
    scene.add(view.play(incense, { position, params: { dye: DYES[index] } })),
  );

  // A one-shot leaves the scene by itself. It is prepared, so that the first throw drops no frame.
  const shot = world.load(fireball);
  for (const effect of [shot, shockWave]) await view.prepare(effect, renderer as never, scene, camera);
  function throwAt(target: Vector3): void {
    const object = view.play(shot, { position: view.placeOf(golem.hand).position });
    // Aimed high by the fall on its way: g t² / 2, with g = 6 and a speed of 13.
    object.lookAt(target.x, target.y + 3 * (object.position.distanceTo(target) / 13) ** 2, target.z);
    scene.add(object);

    // A shock wave lies on whatever the ball hits.
    object.emitter.on("collision", ({ layer, x, y, z, nx, ny, nz }) => {
      if (layer !== "ball") return;
      const wave = view.play(shockWave, { position: { x, y, z }, scale: 1.5 });
      wave.quaternion.setFromUnitVectors(wave.up, new Vector3(nx, ny, nz));
      scene.add(wave);
    });
  }
  return [world, throwAt, view];
}

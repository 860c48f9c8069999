import { createWorld, type World } from "sparkdrift";
import { ParticleView, shapeOf } from "sparkdrift/three";
import { WebGLRenderer, type Mesh, type Object3D, type Scene } from "three";
import type { WebGPURenderer } from "three/webgpu";

// In each frame: world.update(seconds), then render as before.
export async function addParticles(
  renderer: WebGLRenderer | WebGPURenderer,
  scene: Scene,
  wisp: Object3D,
  stones: Mesh,
): Promise<World> {
  const world = await createWorld();
  const View =
    renderer instanceof WebGLRenderer ? ParticleView : (await import("sparkdrift/three/webgpu")).ParticleView;
  const view = new View(world, { lights: 5 });
  scene.add(view);

  // An emitter follows an object, and its light falls on three's own materials.
  const glow = world.play({
    layers: [
      {
        space: "local",
        emit: { bursts: [{ count: 1 }] },
        life: "forever",
        size: 0.55,
        color: "#8cecff",
        render: { blend: "additive", brightness: 2 },
        light: { intensity: 2.2, radius: 6, color: "#38c0ff" },
      },
      {
        emit: { rate: 70 },
        life: [0.9, 1.8],
        speed: [0.05, 0.3],
        inheritVelocity: 0.5,
        size: { start: [0.04, 0.09], overLife: [1, 0.8, 0] },
        color: { overLife: ["#b0f4ff", "#38b0ff", "#7850ff"] },
        behaviors: [
          { type: "turbulence", strength: 2.5, frequency: 0.6 },
          { type: "drag", rate: 1.4 },
        ],
        render: { blend: "additive", brightness: 1.6 },
        trail: { duration: 0.45 },
      },
    ],
  });
  view.follow(glow, wisp);

  // Births are spread over a BufferGeometry.
  world.play({
    prewarm: 3,
    emit: { rate: 260 },
    shape: shapeOf(stones.geometry),
    life: [1.5, 3],
    speed: [0.03, 0.12],
    acceleration: { y: 0.22 },
    size: [0.04, 0.11],
    color: ["#58e0ff", "#8a7cff"],
    alpha: { overLife: [0, 1, 0.6, 0] },
    render: { blend: "additive", brightness: 1.8 },
  });
  return world;
}

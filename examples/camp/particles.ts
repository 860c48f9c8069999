import type { Container, PointData, Renderer } from "pixi.js";
import { createWorld, type World } from "sparkdrift";
import { ParticleView } from "sparkdrift/pixi";
import { fire, fireflies, gunshot } from "./effects.js";
import type { Ranger } from "./ranger.js";

// `actors` has sortableChildren, and each child's zIndex is its y.
// In each frame: world.update(seconds), then render as before.
export async function addParticles(
  renderer: Renderer,
  actors: Container,
  hearths: PointData[],
  posts: PointData[],
): Promise<[World, (ranger: Ranger) => void, ParticleView]> {
  const world = await createWorld({ seed: 1 });

  // The view itself draws what the world plays directly, here above everything.
  const view = actors.addChild(new ParticleView(world));
  view.zIndex = Number.MAX_SAFE_INTEGER;
  world.play(fireflies, { position: view.toWorld({ x: 500, y: 320 }) });

  // Each fire is a container, and is sorted by where it stands.
  for (const { x, y } of hearths) actors.addChild(view.play(fire, { position: { x, y } })).zIndex = y + 0.5;
  for (const { x, y } of posts)
    actors.addChild(view.play(fire, { position: { x, y: y - 68 }, scale: 0.36 })).zIndex = y + 0.5;

  // A shot is mirrored with its ranger, and removes itself when its smoke has gone.
  const shot = world.load(gunshot);
  await view.prepare(shot, renderer);
  function shoot(ranger: Ranger): void {
    ranger.muzzle.addChild(view.play(shot));
    ranger.recoil();
  }
  return [world, shoot, view];
}

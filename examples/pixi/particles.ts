import type { Container, PointData, Texture } from "pixi.js";
import { createWorld, type World } from "sparkdrift";
import { fireworks } from "sparkdrift/effects";
import { ParticleView } from "sparkdrift/pixi";
import { exhaust, lanterns, shell } from "./effects.js";

// In each frame: world.update(seconds), then render as before.
export async function addParticles(
  sky: Container,
  rocket: Container,
  frames: Texture[],
): Promise<[World, ParticleView, (point: PointData) => void]> {
  const world = await createWorld();
  const view = sky.addChild(new ParticleView(world));

  // Positions are Pixi's, with y down, and effects stay upright.
  world.play(fireworks, { position: view.toWorld({ x: 500, y: 225 }), scale: 43 });
  function launch(point: PointData): void {
    world.play(shell, { position: view.toWorld(view.toLocal(point)) });
  }

  // An emitter follows a container.
  view.follow(world.play(exhaust), rocket);

  // The frames of an atlas are a layer's sprites.
  await view.textures.set("lanterns", frames);
  world.play(lanterns, { position: view.toWorld({ x: 500, y: 385 }) });
  return [world, view, launch];
}

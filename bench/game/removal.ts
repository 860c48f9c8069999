// Costs that must grow no faster than their jobs.
import { createWorld } from "sparkdrift";
import { sceneEffect } from "../cases.js";
import { run } from "../measure.js";
import { frame, millisecondsOf } from "./frames.js";

/** The milliseconds for this many emitters of 20 particles each, with the next frame. */
export async function timeRemoval(call: "kill" | "unload", count: number): Promise<number> {
  const world = await createWorld({ seed: 1 });
  const effect = world.load(sceneEffect("fountain", 10));
  const emitters = Array.from({ length: count }, () => world.play(effect));
  run(world, 180);
  const milliseconds = millisecondsOf(() => {
    if (call === "unload") world.unload(effect);
    else for (const emitter of emitters) emitter.kill();
    frame(world);
  });
  world.dispose();
  return milliseconds;
}

/** The milliseconds of `load` for an opaque square image as a shape, and the memory before and after a move and a turn. */
export async function timeImage(
  side: number,
): Promise<[milliseconds: number, before: number, after: number]> {
  const world = await createWorld({ seed: 1 });
  const data = new Uint8ClampedArray(4 * side * side).map((_, index) =>
    index % 4 === 3 ? 255 : index % 251,
  );
  const source = { emit: { rate: 1000 }, shape: { type: "image", width: side, height: side, data } } as const;
  const start = performance.now();
  const effect = world.load(source);
  const milliseconds = performance.now() - start;
  const emitter = world.play(effect);
  run(world, 90);
  const before = world.stats.memoryBytes;
  emitter.moveTo({ x: 1 });
  emitter.setRotation({ z: 30 });
  run(world, 90);
  const after = world.stats.memoryBytes;
  world.dispose();
  return [milliseconds, before, after];
}

import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createWorld } from "sparkdrift";
import { ParticleView } from "sparkdrift/three";
import { Scene } from "three";
import { expect, test } from "vitest";
import { advance, burstOf } from "../playing.js";

test("objects that have finished, were removed or were never added are garbage, and one that plays is not", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const world = await createWorld();
  const view = new ParticleView(world);
  const scene = new Scene().add(view);
  const references = (() => {
    const stream = { emit: { rate: 9 }, life: 0.2 };
    const objects = [burstOf(1, { life: 0.2 }), stream, stream, stream].map((effect) => view.play(effect));
    scene.add(objects[0], objects[1], objects[3]);
    advance(world, 0.1);
    objects[1].removeFromParent();
    return objects.map((object) => new WeakRef(object));
  })();
  advance(world, 1);
  await new Promise((resolve) => setTimeout(resolve));
  collect();
  expect(references.map((reference) => reference.deref() !== undefined)).toEqual([false, false, false, true]);
  expect(scene.children.length).toBe(2);
});

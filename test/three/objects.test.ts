import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createWorld } from "sparkdrift";
import { ParticleView } from "sparkdrift/three";
import { Group, Scene } from "three";
import { expect, test, vi } from "vitest";
import { from } from "../assembly/draw/seeing.js";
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

const STREAM = { emit: { rate: 50 }, life: 0.2 };

async function openScene() {
  const world = await createWorld();
  const view = new ParticleView(world);
  return { world, view, scene: new Scene().add(view) };
}

// V8 marks over many frames, so it never collects what each frame reads from a WeakRef.
test("an update does not touch the objects and followers that have ended", async () => {
  const { world, view, scene } = await openScene();
  const shot = burstOf(1, { life: 0.2 });
  const enemy = new Group().add(view.play(STREAM));
  scene.add(enemy, view.play(shot));
  view.play(STREAM);
  view.follow(world.play(shot), enemy);
  advance(world, 0.1);
  enemy.removeFromParent();
  advance(world, 1);
  const deref = vi.spyOn(WeakRef.prototype, "deref");
  world.update(0.01);
  const reads = deref.mock.calls.length;
  deref.mockRestore();
  expect(reads).toBe(0);
});

test("one that has ended plays again when any ancestor returns, or when the view comes to it", async () => {
  const { world, view, scene } = await openScene();
  const flame = view.play(STREAM);
  const hand = new Group().add(flame);
  const body = new Group().add(hand);
  const other = new Scene();
  const moves = [
    () => scene.add(body),
    () => body.removeFromParent(),
    () => scene.add(hand),
    () => other.add(hand),
    () => other.add(view),
    () => scene.add(hand),
    () => scene.add(view.clone()),
  ];
  const plays = moves.map((move) => (move(), advance(world, 0.5), flame.emitter.count > 0));
  expect(plays).toEqual([true, false, true, false, true, false, true]);
});

test("a kept emitter keeps its object, to put it back", async () => {
  setFlagsFromString("--expose-gc");
  const { world, view, scene } = await openScene();
  scene.add(view.play(burstOf(1, { life: 0.2 })));
  const { emitter } = scene.children[1] as ReturnType<typeof view.play>;
  advance(world, 0.5);
  await new Promise((resolve) => setTimeout(resolve));
  runInNewContext("gc")();
  expect(scene.children.length).toBe(1);
  emitter.start();
  expect(scene.children.length).toBe(2);
});

test.each(["stop", "kill"])("%s after a change of parent holds", async (end) => {
  const { world, view, scene } = await openScene();
  const trail = view.play(STREAM);
  scene.add(new Group().add(trail));
  advance(world, 0.1);
  scene.attach(trail);
  trail.emitter[end]();
  advance(world, 0.5);
  expect(trail.emitter.finished).toBe(true);
});

test("objects that start in one update, equally far, are drawn as they were played", async () => {
  const { world, view, scene } = await openScene();
  for (const x of [1, 2, 3]) scene.add(view.play(burstOf(1), { position: { x } }));
  world.update(0.01);
  const [{ attributes }] = world.batches(from(10));
  expect([0, 1, 2].map((index) => attributes.x[index])).toEqual([1, 2, 3]);
});

test("posing objects and followers in an update does not wake a loop", async () => {
  const { world, view, scene } = await openScene();
  const object = view.play(STREAM);
  scene.add(object);
  view.follow(world.play(STREAM), scene);
  const wake = vi.fn();
  world.onWake = wake;
  advance(world, 0.1);
  expect(wake).toHaveBeenCalledTimes(0);
  object.emitter.pause();
  expect(wake).toHaveBeenCalledTimes(1);
});

test.each([NaN, Infinity])("an object at %d waits where it was, and the world goes on", async (x) => {
  const { world, view, scene } = await openScene();
  const object = view.play(STREAM, { position: { x: 2 } });
  scene.add(object);
  const placesAt = (place) => {
    object.position.x = place;
    advance(world, 0.5);
    return [...new Set(object.emitter.read().x)];
  };
  expect([2, x, 5].map(placesAt)).toEqual([[2], [2], [5]]);
});

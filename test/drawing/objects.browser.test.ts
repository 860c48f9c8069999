import { Container } from "pixi.js";
import { Group } from "three";
import { describe, expect, test } from "vitest";
import { advance } from "../playing.js";
import { expectPixel } from "../regl/scene.js";
import { dot, openPixi, openPixiGpu, openThree, worldOf } from "./hosts.js";

const trail = dot({ emit: { rate: 100, perDistance: 2 }, life: 1, size: 2 });
const shot = dot({ life: 0.5, velocity: { x: 20 }, size: 4 });
const placesOf = (emitter) => [...new Set(emitter.read().x)];

describe.each([
  ["three.js", openThree, Group, "add"],
  ["Pixi", openPixi, Container, "addChild"],
  ["Pixi on WebGPU", openPixiGpu, Container, "addChild"],
])("in %s", (name, open, Parent, add) => {
  /** `root` has its origin in the middle of the screen. */
  async function scene() {
    const world = await worldOf();
    const host = await open(world);
    const root = new Parent();
    (host.scene ?? host.stage)[add](root);
    if (host.stage) root.position.set(32);
    const parent = new Parent();
    root[add](parent);
    return { ...host, world, root, parent, run: (seconds) => advance(world, seconds) };
  }

  test("an object takes its parents' position, rotation and scale", async () => {
    const { view, parent, draw, run } = await scene();
    parent[add](view.play(dot({ size: 2, shape: { position: { x: 2 } } }), { position: { x: 3 } }));
    parent.position.x = -10;
    if (name.startsWith("Pixi")) parent.rotation = -Math.PI / 2;
    else parent.rotation.z = Math.PI / 2;
    parent.scale.set(4, 4, 4);
    run(0.1);
    expect(draw().measure()).toMatchObject({
      x: expect.closeTo(-10, 2),
      y: expect.closeTo(20, 2),
      width: 8,
      height: 8,
    });
  });

  test.each(["play", "follow"])("with %s, a muzzle flash fires away from a mirrored shooter", async (how) => {
    const { world, view, parent, draw, run } = await scene();
    parent.scale.x = -1;
    if (how === "play") parent[add](view.play(shot, { scale: 2 }));
    else view.follow(world.play(shot, { scale: 2 }), parent);
    run(0.25);
    expect(draw().measure()).toMatchObject({ x: expect.closeTo(-10, 1), width: 8 });
  });

  test("follow takes the size only when it is asked to", async () => {
    const { world, view, parent, run } = await scene();
    parent.scale.set(3, 3, 3);
    const emitters = [{}, { scale: true }].map((options) => {
      const emitter = world.play(shot);
      view.follow(emitter, parent, options);
      return emitter;
    });
    run(0.1);
    expect(emitters.map((emitter) => emitter.read().size[0])).toEqual([4, 12]);
    expect(() => view.follow(emitters[0], parent, { scal: true })).toThrow('"scale"');
  });

  test("a followed object that is taken from its parent, or given another, lays no streak", async () => {
    const { world, view, root, parent, run } = await scene();
    const body = new Parent();
    parent.position.x = 30;
    parent[add](body);
    const emitter = world.play(trail);
    view.follow(emitter, body);
    run(0.1);
    body.removeFromParent();
    run(0.1);
    expect(placesOf(emitter)).toEqual([30]);
    root[add](body);
    run(0.1);
    expect(placesOf(emitter)).toEqual([30, 0]);
  });

  test("it waits until it is in the scene, and is prewarmed once, where it then is", async () => {
    const { world, view, parent, draw, run } = await scene();
    const object = view.play({ ...trail, prewarm: 0.5 });
    let completions = 0;
    object.emitter.on("complete", () => completions++);
    run(1);
    expect([world.stats.born, completions, object.emitter.finished]).toEqual([0, 0, false]);
    object.position.x = 12;
    parent[add](object);
    expect(draw().measure().x).toBeCloseTo(12, 2);
    expect(world.stats.born).toBe(50);
  });

  test("a hidden parent hides it, and leaves the emitter's own `visible` alone", async () => {
    const { view, parent, draw, run } = await scene();
    const object = view.play(dot());
    parent[add](object);
    run(0.1);
    parent.visible = false;
    expect([draw().measure().sum, object.emitter.visible]).toEqual([0, true]);
    parent.visible = true;
    expectPixel(draw().at(0, 0), [255, 255, 255]);
    parent.scale.set(0, 0, 0);
    run(0.1);
    expect(draw().measure().sum).toBe(0);
  });

  test("when an ancestor leaves the scene it stops and its particles finish; back in, it plays", async () => {
    const { world, view, root, parent, draw, run } = await scene();
    const object = view.play(trail);
    parent[add](object);
    parent.position.x = 20;
    run(0.5);
    draw();
    parent.removeFromParent();
    run(0.2);
    expect([world.stats.born, draw().measure().x]).toEqual([50, expect.closeTo(20, 2)]);
    run(1);
    expect([object.emitter.finished, object.parent]).toEqual([true, parent]);
    parent.position.x = -20;
    root[add](parent);
    run(0.5);
    expect([object.emitter.count, ...placesOf(object.emitter)]).toEqual([50, -20]);
  });

  test("a paused object takes its particles with it", async () => {
    const { world, view, parent, run } = await scene();
    const object = view.play(trail);
    parent[add](object);
    run(0.1);
    object.emitter.pause();
    object.removeFromParent();
    run(0.1);
    expect([world.stats.born, world.count]).toEqual([10, 0]);
  });

  test("a finished one-shot removes itself, and a pool can add it again from its listener", async () => {
    const { view, parent, run } = await scene();
    const object = view.play(shot);
    const parents = [];
    object.emitter.on("complete", () => {
      if (parents.push(object.parent) > 1) return;
      object.position.x = 9;
      parent[add](object);
    });
    parent[add](object);
    run(0.8);
    expect([object.emitter.count, object.emitter.read().x[0] > 9]).toEqual([1, true]);
    run(1);
    expect(parents).toEqual([null, null]);
  });

  test("starting one that has removed itself puts it back", async () => {
    const { view, parent, run } = await scene();
    const object = view.play(shot);
    parent[add](object);
    run(1);
    parent.position.x = 7;
    object.emitter.start();
    run(0.1);
    expect(object.parent).toBe(parent);
    expect([...object.emitter.read().x]).toEqual([expect.closeTo(9, 4)]);
  });

  test("one that was stopped, or that has no autoRemove, stays", async () => {
    const { view, parent, run } = await scene();
    const objects = [
      view.play(trail),
      Object.assign(view.play(shot), { autoRemove: false }),
      view.play(trail),
    ];
    objects[2].emitter.stop();
    parent[add](...objects);
    run(0.1);
    objects[0].emitter.stop();
    expect(objects[2].emitter.count).toBe(0);
    run(2);
    expect(objects.map(({ parent, emitter }) => parent !== null && emitter.finished)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("a clone has an emitter of its own, with the same params and properties", async () => {
    const { view, parent, draw, run } = await scene();
    const object = view.play(
      { params: { wide: 2 }, ...dot({ size: "wide" }) },
      { position: { x: -16 }, scale: 2 },
    );
    object.emitter.setParams({ wide: 4 });
    object.emitter.tint = "#f00";
    const clone = object.clone();
    clone.position.x += 32;
    parent[add](object, clone);
    run(0.1);
    object.emitter.kill();
    const picture = draw();
    expect(picture.measure()).toMatchObject({ x: expect.closeTo(16, 2), width: 8 });
    expectPixel(picture.at(16, 0), [255, 0, 0]);
  });

  test("an object whose effect is unloaded before it is added plays nothing", async () => {
    const { world, view, parent, run } = await scene();
    const object = view.play(trail);
    world.unload(trail);
    parent[add](object);
    run(0.1);
    expect(world.count).toBe(0);
  });
});

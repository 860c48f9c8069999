import { ColorMatrixFilter, Container, Graphics, Sprite, Texture } from "pixi.js";
import { describe, expect, test } from "vitest";
import { dot, drawCallsOf, PIXI_BACK_ENDS, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";

const block = (tint, settings = {}) =>
  new Sprite({ texture: Texture.WHITE, tint, width: 16, height: 16, anchor: 0.5, ...settings });

describe.each(PIXI_BACK_ENDS)("on %s", (_, openPixi) => {
  async function scene() {
    const world = await worldOf();
    const host = await openPixi(world);
    const level = host.stage.addChild(new Container({ x: 32, y: 32, sortableChildren: true }));
    return { ...host, world, level };
  }

  test("objects of one effect are drawn at their places among sprites, whatever their z", async () => {
    const { world, view, level, draw } = await scene();
    const [red, blue] = ["#f00", "#00f"].map((tint) =>
      view.play(dot({ alpha: 0.5, render: { sort: true }, onSpawn: ["z = random()"] }), { tint }),
    );
    const green = block(0x00ff00, { alpha: 0.5 });
    level.addChild(red, blue, green);
    world.update(0.01);
    for (const [order, pixel] of [
      [
        [blue, green, red],
        [128, 64, 32],
      ],
      [
        [red, green, blue],
        [32, 64, 128],
      ],
      [
        [green, blue, red],
        [128, 32, 64],
      ],
      [
        [red, blue, green],
        [32, 128, 64],
      ],
      [
        [green, red, blue],
        [64, 32, 128],
      ],
    ]) {
      order.forEach((node, index) => (node.zIndex = index));
      expectPixel(draw().at(0, 0), pixel);
    }
  });

  test("neighbours share their draw calls, unless their tints differ", async () => {
    const { world, gl, view, level, draw } = await scene();
    const effect = { layers: [dot({ size: 4 }), dot({ size: 2, color: "#f00" })] };
    const objects = [-20, -10, 0, 10, 20].map((x) =>
      level.addChild(new Container({ x })).addChild(view.play(effect)),
    );
    world.update(0.01);
    expect(drawCallsOf(gl, draw)).toBe(2);
    objects[2].parent.tint = 0x00ff00;
    objects[2].alpha = 0.5;
    expect(drawCallsOf(gl, draw)).toBe(6);
    const shot = draw();
    expectPixel(shot.at(1, 1), [0, 128, 0]);
    expectPixel(shot.at(11, 1), [255, 255, 255]);
  });

  test("a mask or a filter acts on its own object alone", async () => {
    const { world, view, level, draw } = await scene();
    const [masked, filtered] = [-20, 0, 20].map((x) =>
      level.addChild(view.play(dot({ color: "#f00" }), { position: { x, y: -10 } })),
    );
    masked.mask = level.addChild(new Graphics().rect(-20, -32, 64, 64).fill());
    const negative = new ColorMatrixFilter();
    negative.negative(false);
    filtered.filters = [negative];
    world.update(0.01);
    const shot = draw();
    expect([-22, -18, 0, 20].map((x) => shot.at(x, 10).slice(0, 3))).toEqual([
      [0, 0, 0],
      [255, 0, 0],
      [0, 255, 255],
      [255, 0, 0],
    ]);
  });

  test("an object in a render group, or cached while off the screen, is drawn in its place", async () => {
    const { world, view, level, draw } = await scene();
    const group = level.addChild(new Container({ x: 20, isRenderGroup: true }));
    const cached = level.addChild(new Container({ x: 300 }));
    group.addChild(view.play(dot({ color: "#f00" })));
    cached.addChild(view.play(dot({ color: "#0f0", space: "local" })));
    world.update(0.01);
    cached.cacheAsTexture(true);
    draw();
    cached.x = -20;
    const shot = draw();
    expect([0, 1].map((channel) => Math.round(shot.measure(channel).x))).toEqual([20, -20]);
  });

  test("an object's bounds are its particles'", async () => {
    const { world, view, level } = await scene();
    const object = level.addChild(
      view.play(dot({ sprite: { texture: "circle" }, shape: { position: { y: 5 } } }), {
        position: { x: 10 },
      }),
    );
    object.scale.set(2);
    world.update(0.01);
    expect(object.getBounds().rectangle).toMatchObject({ x: 34, y: 14, width: 16, height: 16 });
  });

  test.each(["view", "object"])("an idle, rotated %s adds nothing to its parent's bounds", async (kind) => {
    const { view, level, draw } = await scene();
    const idle = kind === "view" ? view : view.play({ emit: { rate: 0 } });
    level.addChild(block(0xffffff), idle);
    idle.rotation = 0.5;
    expect([level.width, level.height, idle.width]).toEqual([16, 16, 0]);
    level.cacheAsTexture(true);
    expect(draw().measure()).toMatchObject({ width: 16, height: 16 });
  });

  test("a destroyed object's particles finish, and a destroyed view ends its objects", async () => {
    const { world, view, level, draw } = await scene();
    const stream = dot({ emit: { rate: 100 }, life: 1 });
    const [first] = [-16, 16].map((x) => level.addChild(view.play(stream, { position: { x } })));
    world.update(0.1);
    draw();
    first.destroy();
    world.update(0.1);
    expect([first.emitter.count, draw().measure().width]).toEqual([10, 16]);
    view.destroy();
    expect([world.count, draw().measure().sum]).toEqual([0, 0]);
  });
});

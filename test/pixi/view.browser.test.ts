import * as PIXI from "pixi.js";
import { ParticleView } from "sparkdrift/pixi";
import { describe, expect, test } from "vitest";
import { differing, dot, logged, openPixi, openRegl, PIXI_BACK_ENDS, worldOf } from "../drawing/hosts.js";
import { cells, expectPixel } from "../regl/scene.js";

// An image is addressed from its centre with y up, and Pixi from the top left with y down.
const quarters = () => cells(["#f00", "#0f0", "#00f", "#fff"], 2, 8);
const box = (x, y, width, height, color = "white") =>
  new PIXI.Graphics().rect(x, y, width, height).fill(color);
const near = (x, y) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });

test("a y-down position is where the particle starts, and it rises up the screen", async () => {
  const world = await worldOf();
  const { stage, view, draw } = await openPixi(world);
  view.position.set(0);
  const emitter = world.play(dot({ velocity: { y: 100 } }), {
    position: view.toWorld(new PIXI.Point(12, 52)),
  });
  world.update(0.1);
  expect(draw().measure()).toMatchObject(near(12 - 32, 32 - 42));
  const { x, y } = emitter.read();
  expect(view.fromWorld({ x: x[0], y: y[0] })).toMatchObject(near(12, 42));
  view.position.set(10, 20);
  view.scale.set(2);
  expect(view.toWorld({ x: 30, y: 30 }, stage)).toEqual({ x: 10, y: -5, z: 0 });
});

describe.each(PIXI_BACK_ENDS)("on %s", (backEnd, open) => {
  test.each(["billboard", "point"])(
    "a %s turns, skews, mirrors, fades and is tinted as a sprite is",
    async (mode) => {
      const world = await worldOf(
        dot({ shape: { position: { x: 4, y: 6 } }, size: 16, sprite: { texture: "own" }, render: { mode } }),
      );
      const { stage, view, draw } = await open(world, [0.2, 0.2, 0.2]);
      const texture = PIXI.Texture.from(quarters());
      await view.textures.set("own", texture);
      const sprite = new PIXI.Sprite({ texture, anchor: 0.5, x: 4, y: -6 });
      const inner = new PIXI.Container({
        children: [view, sprite],
        tint: "#ffc080",
        alpha: 0.9,
        scale: { x: -1.5, y: 1.2 },
      });
      stage.addChild(
        new PIXI.Container({
          children: [inner],
          x: 30,
          y: 36,
          rotation: 0.6,
          skew: { x: 0.2, y: 0 },
          alpha: 0.7,
          isRenderGroup: true,
        }),
      );
      view.position.set(0);
      const [ours, theirs] = [view, sprite].map((shown) => {
        view.visible = sprite.visible = false;
        shown.visible = true;
        return draw();
      });
      for (const corner of [
        { x: -4, y: -4 },
        { x: 4, y: -4 },
        { x: -4, y: 4 },
        { x: 4, y: 4 },
        { x: 12, y: 0 },
      ]) {
        const { x, y } = sprite.toGlobal(corner);
        const spot = [Math.floor(x - 32), Math.floor(32 - y)];
        expectPixel(ours.at(...spot), theirs.at(...spot));
      }
      expect(ours.measure(0).sum - 0.2 * 64 * 64).toBeGreaterThan(40);
    },
  );

  test("an opaque layer fades with the container", async () => {
    const { view, draw } = await open(await worldOf(dot({ render: { blend: "opaque" } })), [0, 0, 1]);
    view.alpha = 0.4;
    expectPixel(draw().at(0, 0), [102, 102, 255]);
  });

  test("it takes its turn among its siblings, and leaves their blending as it was", async () => {
    const world = await worldOf(
      dot({ size: 20, color: "#ff0000", render: { mode: "mesh", lit: false } }),
      dot({ render: { blend: "multiply" } }),
    );
    const { stage, view, draw } = await open(world);
    stage.addChildAt(box(0, 0, 32, 64, "#00ff00"), 0);
    stage.addChild(box(32, 0, 32, 64, "#0000ff")).alpha = 0.4;
    const image = draw();
    expectPixel(image.at(-6, 0), [255, 0, 0]);
    expectPixel(image.at(6, 0), [153, 0, 102]);
    view.zIndex = -1;
    expectPixel(draw().at(-6, 0), [0, 255, 0]);
  });

  test.each(
    Object.entries({
      graphics: () => box(32, 0, 32, 32),
      sprite: () => new PIXI.Sprite({ texture: PIXI.Texture.WHITE, x: 32, width: 32, height: 32 }),
    }),
  )("a %s mask cuts it", async (_, create) => {
    const { stage, view, draw } = await open(
      await worldOf(dot({ size: 20, render: { mode: "mesh", lit: false, axis: { z: 1 } } })),
    );
    view.mask = stage.addChild(create());
    expect(draw().measure()).toMatchObject({ ...near(5, 5), width: 10, height: 10 });
  });

  test("a filter, on it or on a parent, gets the whole image the right way up", async () => {
    const cloud = {
      emit: { bursts: [{ count: 10 }] },
      shape: { type: "sphere", radius: 20 },
      rotation: [0, 90],
      size: 12,
    };
    const world = await worldOf(
      dot({ ...cloud, render: { mode: "mesh" } }),
      dot({ ...cloud, color: "#ff8000", render: { mode: "point" } }),
    );
    const { stage, view, draw } = await open(world);
    const plain = draw();
    for (const filtered of [view, stage]) {
      filtered.filters = new PIXI.AlphaFilter({ alpha: 0.5 });
      const halved = { data: plain.data.map((value) => value / 2) };
      expect(differing(draw(), halved, 2)).toBeLessThan(4);
      filtered.filters = null;
    }
    expect(plain.measure().sum).toBeGreaterThan(400);
  });

  test("its bounds hold the particles, so that it can be drawn into a texture", async () => {
    const world = await worldOf(dot({ velocity: { x: 100, y: 200 } }));
    const { renderer, stage, view, draw } = await open(world);
    for (const x of [11, 21]) {
      view.getLocalBounds();
      world.update(0.1);
      draw();
      const reach = 4 * Math.SQRT2;
      expect(view.getLocalBounds()).toMatchObject({
        minX: expect.closeTo(x - reach),
        maxY: expect.closeTo(reach - 2 * x),
      });
    }
    stage.addChild(new PIXI.Sprite(renderer.generateTexture(view)));
    view.visible = false;
    expect(draw().measure().sum).toBeCloseTo(64, 0);
  });

  test("its bounds hold a texture that is taller than wide", async () => {
    const { view, draw } = await open(await worldOf(dot({ sprite: { texture: "tall" } })));
    await view.textures.set("tall", { width: 1, height: 4, data: new Uint8Array(16).fill(255) });
    draw();
    expect(view.getLocalBounds().maxY).toBeCloseTo(Math.hypot(4, 16));
  });

  test.each([
    { resolution: 2, width: 32, height: 32 },
    ...(backEnd === "WebGL" ? [{ preferWebGLVersion: 1 }] : []),
  ])("it draws what regl does with %o", async (settings) => {
    const world = await worldOf(
      dot({
        emit: { bursts: [{ count: 9 }] },
        speed: 200,
        trail: {},
        size: { overLife: [8, 4] },
        life: 1,
        sprite: { texture: "star" },
      }),
    );
    world.update(0.1);
    const { stage, draw } = await open(world, undefined, settings);
    stage.scale.set(1 / (settings.resolution ?? 1));
    const image = draw();
    expect(image.measure().sum).toBeGreaterThan(50);
    expect(differing(image, openRegl(world).draw(), 2)).toBe(0);
  });
});

test("an emitter follows a container's position and turn, but not its mirroring, and outlives it", async () => {
  const world = await worldOf();
  const { stage, view, draw } = await openPixi(world);
  const ship = stage.addChild(
    new PIXI.Container({ x: 20, y: 40, pivot: { x: 3, y: 3 }, scale: { x: -1, y: 1 } }),
  );
  view.follow(world.play(dot({ space: "local", shape: { position: { y: 10 } } })), ship);
  const place = () => (world.update(0.01), draw().measure());
  expect(place()).toMatchObject(near(-12, 2));
  // Clockwise, so that its top points right.
  ship.angle = 90;
  ship.x = 30;
  expect(place()).toMatchObject(near(8, -8));
  ship.destroy();
  expect(place()).toMatchObject(near(8, -8));
});

describe("Pixi's textures", () => {
  const atlas = (resolution = 1) =>
    new PIXI.CanvasSource({
      resource: cells(["#f00", "#0f0", "#ff0", "#00f", "#fff", "#f0f", "#0ff", "#888", "#f80"], 3, 4),
      resolution,
      scaleMode: "nearest",
    });
  const rectangle = (...sides) => new PIXI.Rectangle(...sides);

  test.each(
    Object.entries({
      white: () => PIXI.Texture.WHITE,
      frame: () => new PIXI.Texture({ source: atlas(), frame: rectangle(4, 0, 8, 12) }),
      "at double resolution": () => new PIXI.Texture({ source: atlas(2), frame: rectangle(2, 2, 4, 4) }),
      "rotated and trimmed": () =>
        new PIXI.Texture({
          source: atlas(),
          frame: rectangle(4, 0, 8, 12),
          rotate: 2,
          trim: rectangle(1, 3, 12, 8),
          orig: rectangle(0, 0, 16, 12),
        }),
      premultiplied: () =>
        new PIXI.Texture({
          source: new PIXI.BufferImageSource({
            resource: Uint8Array.of(100, 50, 0, 128),
            width: 1,
            height: 1,
            alphaMode: "premultiplied-alpha",
          }),
        }),
    }),
  )("%s: as a sprite shows it", async (_, create) => {
    const texture = create();
    const { stage, view, draw } = await openPixi(
      await worldOf(dot({ size: 32, sprite: { texture: "own", filter: "nearest" } })),
    );
    await view.textures.set("own", texture);
    const ours = draw();
    view.visible = false;
    stage.addChild(new PIXI.Sprite({ texture, anchor: 0.5, x: 32, y: 32, scale: 32 / texture.width }));
    expect(ours.measure().sum).toBeGreaterThan(100);
    expect(differing(ours, draw(), 2)).toBe(0);
  });

  test("a list of frames fills a layer's grid, and one that is too small is named", async () => {
    const warnings = logged("warn");
    const layer = (x, sprite) =>
      dot({ shape: { position: { x } }, sprite: { texture: "own", fps: 0, ...sprite } });
    const { view, draw } = await openPixi(
      await worldOf(
        layer(-20, { columns: 3, startFrame: 1 }),
        layer(0, { columns: 2, rows: 2, startFrame: 2 }),
        layer(20, {}),
      ),
    );
    const source = atlas();
    await view.textures.set(
      "own",
      [0, 4, 8].map((x) => new PIXI.Texture({ source, frame: rectangle(x, 0, 4, 4) })),
    );
    const image = draw();
    expect([-20, 0, 20].map((x) => image.at(x, 0).slice(0, 3))).toEqual([
      [0, 255, 0],
      [255, 255, 0],
      [255, 0, 0],
    ]);
    expect(warnings()).toEqual([expect.stringContaining("columns: 3")]);
  });

  test("a render texture is refused, with the way round", async () => {
    const { renderer, view, draw } = await openPixi(await worldOf(dot({ sprite: { texture: "own" } })));
    const texture = renderer.generateTexture(box(0, 0, 4, 4, "#00ff00"));
    expect(() => view.textures.set("own", texture)).toThrow("renderer.extract.canvas(texture)");
    await view.textures.set("own", renderer.extract.canvas(texture));
    expectPixel(draw().at(0, 0), [0, 255, 0]);
  });
});

// Pixi 8.9 has none.
test.runIf(PIXI.CanvasRenderer)("the canvas renderer is told, once, that it cannot draw", async () => {
  const errors = logged("error");
  const renderer = new PIXI.CanvasRenderer();
  await renderer.init({ width: 8, height: 8 });
  const stage = new PIXI.Container({ children: [new ParticleView(await worldOf(dot()))] });
  for (let frame = 0; frame < 3; frame++) renderer.render(stage);
  renderer.destroy();
  expect(errors()).toEqual([expect.stringContaining('preference: "webgl"')]);
});

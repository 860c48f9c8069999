// What holds for the views of both three.js and Pixi.
import { VERSION } from "pixi.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { batch, cells, expectPixel, nextEvent } from "../regl/scene.js";
import { BACK_ENDS, differing, dot, logged, openPixi, openRegl, openThree, worldOf } from "./hosts.js";

const GREY = [0.2, 0.4, 0.4];
const HOSTS = [
  ["three", openThree],
  ["Pixi", openPixi],
] as const;

const spray = (layer) => ({
  emit: { rate: 30 },
  life: [0.8, 1.2],
  speed: [20, 40],
  size: { start: [6, 12], overLife: [1, 0.6] },
  color: { start: ["#ff8040", "#40c0ff"], overLife: ["#ffffff", "#ffc0c0"] },
  alpha: 0.8,
  rotation: [0, 360],
  acceleration: { x: 10, y: -30 },
  ...layer,
});
const sheet = { texture: "quarters", pivot: { y: -0.3 } };

const LAYERS = {
  billboard: { sprite: sheet },
  "upright billboard": { sprite: sheet, render: { axis: { x: 1, y: 2 } } },
  point: { sprite: sheet, render: { mode: "point" } },
  stretched: { sprite: sheet, render: { mode: "stretched", stretch: 0.3 } },
  flat: { sprite: sheet, render: { mode: "flat", axis: { y: 1, z: 2 } } },
  "flat with a heading": { dimensions: 2, sprite: sheet, render: { mode: "flat" } },
  "lit mesh": { sprite: { texture: "quarters" }, speed: 15, render: { mode: "mesh" } },
  ribbon: { size: 4, render: { mode: "ribbon" } },
  trail: { trail: { duration: 0.4 }, render: { blend: "additive", brightness: 1.5 } },
  "sorted animation": {
    sprite: { texture: "quarters", columns: 2, rows: 2, blendFrames: true },
    render: { sort: true },
  },
  multiply: { render: { blend: "multiply" } },
  screen: { render: { blend: "screen" } },
  opaque: { sprite: { texture: "circle" }, render: { blend: "opaque" } },
  factors: { render: { blend: { src: "dstColor", dst: "one" } } },
};

test.each(Object.entries(LAYERS))("%s: every back end draws the pixels of regl", async (_, layer) => {
  const images = [];
  for (const open of new Set([openRegl, ...BACK_ENDS.map(([, one]) => one)])) {
    const world = await worldOf();
    const { view, draw } = await open(world, GREY);
    await view.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 8));
    const empty = draw();
    world.play(spray(layer));
    // Drawn on the way too, so that buffers must be brought up to date.
    for (let step = 1; step <= 8; step++) {
      world.update(0.1);
      if (step === 4) draw();
    }
    images.push(draw());
    expect(differing(images.at(-1), empty, 8)).toBeGreaterThan(150);
  }
  expect(images.map((image) => differing(images[0], image, 2))).toEqual(images.map(() => 0));
});

describe.each(BACK_ENDS.filter(([name]) => name !== "regl"))("%s", (_, open) => {
  test("layers are drawn in their order, whichever began first", async () => {
    const world = await worldOf(dot({ color: "#ff0000", render: { order: 1 } }));
    const { draw } = await open(world);
    draw();
    world.play(dot({ color: "#00ff00", size: 16 }));
    world.update(0.01);
    const image = draw();
    expectPixel(image.at(0, 0), [255, 0, 0]);
    expectPixel(image.at(6, 0), [0, 255, 0]);
  });

  test("it draws on after the memory and the columns have grown", async () => {
    const world = await worldOf();
    const emitter = world.play(dot({ trail: {}, velocity: { x: 100 } }));
    const { draw } = await open(world);
    world.update(0.05);
    draw();
    const before = world.stats.memoryBytes;
    world.play({ emit: { bursts: [{ count: 400_000 }] }, speed: 1, render: { mode: "none" } });
    world.update(0.05);
    expect(world.stats.memoryBytes).toBeGreaterThan(before);
    expect(differing(draw(), openRegl(world).draw(), 2)).toBe(0);
    emitter.teleport({ y: 200 });
    emitter.burst(300);
    emitter.teleport({ x: -20, y: 20 });
    emitter.burst(1);
    const image = draw();
    expectPixel(image.at(-20, 20), [255, 255, 255]);
    expectPixel(image.at(10, 0), [255, 255, 255]);
  });

  test("it draws from shared memory", async () => {
    // The kind that a world with threads has. The page is not isolated, so no world here can have them.
    const { buffer } = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    const column = new Float32Array(buffer, 64, 8);
    const shown = batch({ x: column }, { count: 1 });
    const { draw } = await open({ batches: () => [shown] });
    for (const x of [10, 20]) {
      column[0] = x;
      expect(draw().measure().x).toBeCloseTo(x, 1);
    }
  });
});

describe.each(HOSTS)("%s", (_, open) => {
  test("a steady frame uploads the kernel's own views, and makes nothing", async () => {
    const world = await worldOf(dot({ emit: { bursts: [{ count: 5 }] }, speed: 10 }));
    const { gl, draw } = await open(world);
    draw();
    const [upload, ...makers] = [
      "bufferSubData",
      "bufferData",
      "createBuffer",
      "createVertexArray",
      "createTexture",
      "createProgram",
    ].map((name) => vi.spyOn(gl, name));
    onTestFinished(() => [upload, ...makers].forEach((spy) => spy.mockRestore()));
    world.update(0.1);
    draw();
    const columns = Object.values(world.batches()[0].attributes);
    const uploads = upload.mock.calls.map(([, , view, , length]) => [columns.includes(view), length]);
    expect(uploads).toEqual(Array(3).fill([true, 5]));
    for (const maker of makers) expect(maker).not.toHaveBeenCalled();
  });

  test("an effect that plays again is not compiled again", async () => {
    const world = await worldOf();
    const { gl, draw } = await open(world, undefined, {});
    draw();
    const compile = vi.spyOn(gl, "createProgram");
    for (let round = 0; round < 2; round++) {
      const emitter = world.play(dot());
      world.update(0.01);
      expect(draw().measure().sum).toBeCloseTo(64, 0);
      emitter.kill();
      expect(draw().measure().sum).toBe(0);
    }
    expect(compile).toHaveBeenCalledTimes(1);
  });

  test("the image is the same after a lost context, and dispose frees every buffer and texture", async () => {
    const world = await worldOf();
    const { gl, draw, dispose } = await open(world, undefined, {});
    const extension = gl.getExtension("WEBGL_lose_context");
    world.play(spray({ trail: {}, sprite: { texture: "star" } }));
    for (let step = 0; step < 5; step++) world.update(0.1);
    const before = draw();
    expect(before.measure().sum).toBeGreaterThan(20);
    extension.loseContext();
    await nextEvent(gl.canvas, "webglcontextlost");
    extension.restoreContext();
    await nextEvent(gl.canvas, "webglcontextrestored");
    gl.getError();
    // Pixi 8.9 leaves every vertex array, its own too, to the garbage collector.
    const kinds = [
      "Buffer",
      "Texture",
      ...(open === openPixi && VERSION.startsWith("8.9.") ? [] : ["VertexArray"]),
    ];
    const made = kinds.map((kind) => [kind, vi.spyOn(gl, `create${kind}`)]);
    expect(differing(draw(), before, 0)).toBe(0);

    const alive = () =>
      made.map(([kind, spy]) => spy.mock.results.filter(({ value }) => gl[`is${kind}`](value)).length);
    expect(Math.min(...alive())).toBeGreaterThan(0);
    dispose();
    dispose();
    expect(alive()).toEqual(kinds.map(() => 0));
  });

  test("distortion and softness are each named once, and the rest is drawn", async () => {
    const warnings = logged("warn");
    const world = await worldOf(
      dot({ size: 30, render: { distortion: 0.2 } }),
      dot({ render: { softness: 1 } }),
    );
    const { draw } = await open(world);
    draw();
    expect(draw().measure().sum).toBeCloseTo(64, 0);
    expect(warnings()).toEqual([
      expect.stringContaining("render.distortion"),
      expect.stringContaining("render.softness"),
    ]);
  });

  test("what is no world, texture or emitter is refused by name", async () => {
    const { view } = await open(await worldOf());
    expect(() => new view.constructor(Promise.resolve())).toThrow(/expected a world, from await createWorld/);
    expect(() => view.textures.set("a", 5)).toThrow(/expected a (three.js|Pixi) texture.*found 5/);
    expect(() => view.follow({}, view)).toThrow(/expected an emitter/);
    expect(() => view.placeOf({ x: 1 })).toThrow(/expected an? (Object3D|Pixi Container)/);
  });
});

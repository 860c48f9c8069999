import { campfire, torch } from "sparkdrift/effects";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { expectPixel } from "../regl/scene.js";
import { differing, dot, drawCallsOf, BACK_ENDS, worldOf } from "./hosts.js";

const FORMS = {
  billboard: {},
  point: { render: { mode: "point" } },
  mesh: {
    render: { mode: "mesh", mesh: { positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0] }, blend: "alpha", lit: false },
  },
  ribbon: { emit: { bursts: [{ count: 2 }] }, onSpawn: ["x += 12 * id - 6"], render: { mode: "ribbon" } },
};

describe.each(BACK_ENDS)("in %s", (_, open) => {
  test.each([false, true])(
    "near red is over far blue, though it was played first (sort %s)",
    async (sort) => {
      const world = await worldOf();
      world.play(dot({ color: "#ff000080", render: { sort } }), { position: { z: 5 } });
      world.play(dot({ color: "#0000ff80", render: { sort } }), { position: { z: -5 } });
      world.update(0.01);
      expectPixel((await open(world)).draw().at(0, 0), [128, 0, 64]);
    },
  );

  test("render.order overrides depth", async () => {
    const world = await worldOf();
    world.play(dot({ color: "#0000ff80", render: { order: 1 } }), { position: { z: -5 } });
    world.play(dot({ color: "#ff000080" }), { position: { z: 5 } });
    world.update(0.01);
    expectPixel((await open(world)).draw().at(0, 0), [64, 0, 128]);
  });

  test.each(Object.keys(FORMS))(
    "one effect's %s is drawn on both sides of another, frame after frame",
    async (form) => {
      const world = await worldOf();
      const outer = dot({ ...FORMS[form], alpha: 0.5 });
      const [red, blue] = ["#f00", "#00f"].map((tint) => world.play(outer, { tint }));
      world.play(dot({ color: "#00ff0080", size: 10 }));
      world.play(outer, { position: { x: 20, z: -9 } });
      const { draw } = await open(world);
      for (const z of [5, -5, 5]) {
        red.teleport({ z });
        blue.teleport({ z: -z });
        for (const emitter of [red, blue]) emitter.seek(0.01);
        world.update(0.01);
        const shot = draw();
        expectPixel(shot.at(0, 0), z > 0 ? [128, 64, 32] : [32, 64, 128]);
        expectPixel(shot.at(20, 0), [128, 128, 128]);
      }
    },
  );

  test("dense smoke hides a campfire behind it", async () => {
    const smoke = dot({ size: 70, color: "#444" });
    const world = await worldOf();
    world.play(smoke, { position: { z: 50 } });
    world.update(0.01);
    const { draw } = await open(world);
    const alone = draw();
    const fire = world.play(campfire, { scale: 8, position: { y: -20 } });
    world.update(0.01);
    expect(differing(draw(), alone, 0)).toBe(0);
    fire.kill();
    world.play(campfire, { scale: 4, position: { y: -20, z: 70 } });
    world.update(0.01);
    expect(differing(draw(), alone, 30)).toBeGreaterThan(20);
  });

  test("torches that do not overlap take as many draw calls as one, and those off the screen are not uploaded", async () => {
    const world = await worldOf();
    const light = (x, y) => world.play(torch, { position: { x, y }, scale: 0.5, seed: 1 });
    light(-24, -24);
    world.update(0.01);
    const { gl, device, draw } = await open(world);
    const calls = drawCallsOf(gl, draw);
    for (let index = 1; index < 25; index++) light(12 * (index % 5) - 24, 12 * Math.floor(index / 5) - 24);
    world.update(0.01);
    expect(drawCallsOf(gl, draw)).toBe(calls);
    // By method, the floats in a call.
    const sizes = gl
      ? { bufferSubData: (call) => call[4] ?? call[2].length, texSubImage2D: (call) => call[4] * call[5] }
      : {
          writeBuffer: (call) => call[4] ?? call[2].length,
          writeTexture: ([, , , { width, height }]) => width * height,
        };
    let floats = 0;
    for (const [method, sizeOf] of Object.entries(sizes)) {
      const api = gl ?? device.queue;
      const upload = api[method].bind(api);
      const spy = vi
        .spyOn(api, method)
        .mockImplementation((...call) => ((floats += sizeOf(call)), upload(...call)));
      onTestFinished(() => spy.mockRestore());
    }
    const uploaded = () => ((floats = 0), draw(), floats);
    const before = uploaded();
    for (let index = 0; index < 100; index++) light(100 + index, 0);
    expect(before).toBeGreaterThan(0);
    expect(uploaded()).toBe(before);
  });
});

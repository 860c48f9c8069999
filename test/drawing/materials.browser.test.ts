import { ParticleView } from "sparkdrift/three";
import * as THREE from "three";
import { describe, expect, onTestFinished, test } from "vitest";
import { cells } from "../regl/scene.js";
import { differing, dot, drawCallsOf, logged, openRegl, openThree, BACK_ENDS, worldOf } from "./hosts.js";

/** A square of 32 pixels about the origin. */
const square = (layer = {}) => dot({ size: 32, ...layer });

/** The coordinate of a pixel's centre in that square. */
const unit = (pixel: number) => (pixel + 16.5) / 32;

function expectColor(shot, x: number, y: number, color: number[], tolerance = 2) {
  const actual = shot.at(x, y).slice(0, 3);
  const isClose = color.every((part, at) => Math.abs(actual[at] - 255 * part) <= tolerance);
  expect(isClose, `(${actual}) at ${x}, ${y} should be 255 × (${color})`).toBe(true);
}

/** Opaque, with a red that rises from left to right. */
const RAMP = {
  width: 32,
  height: 1,
  data: Uint8Array.from(
    { length: 128 },
    (_, at) => [Math.round((255 * (at / 4 + 0.5)) / 32), 0, 0, 255][at % 4],
  ),
};
const QUARTERS = cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16);

const FORMS = {
  billboard: {},
  point: { render: { mode: "point" } },
  upright: { render: { axis: { y: 1 } } },
  stretched: { velocity: { y: 1e-3 }, render: { mode: "stretched", stretch: 0 } },
  flat: { render: { mode: "flat", axis: { z: 1 } } },
  mesh: { render: { mode: "mesh", axis: { z: 1 }, lit: false } },
  "scaled mesh": { size: 16, render: { mode: "mesh", axis: { z: 1 }, scale: { x: 2, y: 2 }, lit: false } },
  blade: {
    emit: { bursts: [{ count: 2 }] },
    onSpawn: ["y = id * 32 - 16"],
    render: { mode: "ribbon", axis: { x: 1 }, smooth: true },
  },
  ribbon: {
    emit: { bursts: [{ count: 2 }] },
    onSpawn: ["y = id * 32 - 16"],
    render: { mode: "ribbon" },
  },
};

describe.each(BACK_ENDS)("in %s", (_, open) => {
  async function show(effect, textures = {}) {
    const world = await worldOf(effect);
    const host = await open(world);
    for (const name in textures) await host.view.textures.set(name, textures[name]);
    return { ...host, world };
  }

  test.each(Object.entries(FORMS))(
    "a %s has u to the right, v upward, and its attributes",
    async (_, form) => {
      const onPixel = ["r = u", "g = v", "b = heat"];
      const shot = (await show(square({ ...form, attributes: { heat: "0.25 + 0 * id" }, onPixel }))).draw();
      for (const [x, y] of [
        [-12, -9],
        [3, 11],
        [14, -2],
      ])
        expectColor(shot, x, y, [unit(x), unit(y), 0.25]);
      expectColor(shot, 18, 0, [0, 0, 0]);
    },
  );

  test.each([false, true])("emitters have their own params in one draw call (sorted: %s)", async (sort) => {
    const effect = dot({
      params: { team: "#000", level: 0 },
      emit: { bursts: [{ count: 5 }] },
      onSpawn: ["y = id * 10 - 20", "z = -id"],
      render: { sort, blend: "additive" },
      onPixel: ["r = team.r", "g = level", "b = id / 4"],
    });
    const world = await worldOf();
    world.play(effect, { position: { x: -10 }, params: { team: "#fff", level: 0.2 } });
    const right = world.play(effect, { position: { x: 10 }, params: { level: 0.6 } });
    world.update(0.01);
    const { draw, gl } = await open(world);
    expect(drawCallsOf(gl, draw)).toBe(1);
    right.setParams({ level: 0.8 });
    const shot = draw();
    for (let id = 0; id < 5; id++) {
      expectColor(shot, -10, id * 10 - 20, [1, 0.2, id / 4]);
      expectColor(shot, 10, id * 10 - 20, [0, 0.8, id / 4]);
    }
  });

  test("a slice that begins within its batch reads its own particles' inputs", async () => {
    const effect = dot({ params: { level: 0 }, onPixel: ["r = level", "g = 0"] });
    const world = await worldOf();
    world.play(effect, { position: { x: -3, z: -20 }, params: { level: 0.2 } });
    world.play(dot(), { position: { z: -10 } });
    world.play(effect, { position: { x: 3 }, params: { level: 0.8 } });
    world.update(0.01);
    const { draw, gl } = await open(world);
    expect(drawCallsOf(gl, draw)).toBe(3);
    expectColor(draw(), -6, 0, [0.2, 0, 1]);
    expectColor(draw(), 5, 0, [0.8, 0, 1]);
  });

  test("r, g, b and a begin as the sprite times the colour, and the emitter's tint and alpha come last", async () => {
    const world = await worldOf();
    const layer = { life: 1, color: { start: "#f00", end: "#00f" }, sprite: { texture: "quarters" } };
    world.play(square({ ...layer, onPixel: ["g = b", "a = 1"] }), { tint: "#ff80ff", alpha: 0.5 });
    for (let step = 0; step < 15; step++) world.update(0.05);
    const { draw, view } = await open(world);
    await view.textures.set("quarters", QUARTERS);
    expectColor(draw(), 8, -8, [0.125, 0.1875, 0.375]);
    expectColor(draw(), -8, 8, [0.125, 0, 0]);
  });

  test.each(["billboard", "point"])(
    "the inputs of a %s layer follow it as it and the memory grow",
    async (mode) => {
      const world = await worldOf();
      const layer = { onSpawn: ["x = id == last ? 0 : 100"], render: { mode }, onPixel: ["r = id / 1e5"] };
      const emitter = world.play(dot({ ...layer, params: { last: 0 } }));
      world.update(0.01);
      const { draw } = await open(world);
      expectColor(draw(), 0, 0, [0, 1, 1]);
      emitter.setParams({ last: 20_001 });
      emitter.burst(20_001);
      expectColor(draw(), 0, 0, [0.2, 1, 1]);
    },
  );

  test("u and v move the sprite, and a sample repeats", async () => {
    const onPixel = ["u = 1 - u", "b = sample(ramp, v + 3, 0).r"];
    const layer = { sprite: { texture: "quarters" }, textures: { ramp: "ramp" }, onPixel };
    const shot = (await show(square(layer), { quarters: QUARTERS, ramp: RAMP })).draw();
    expectColor(shot, -8, 8, [0, 1, unit(8)]);
    expectColor(shot, 8, 3, [1, 0, unit(3)]);
  });

  test("a frame of a sheet scrolls and tiles with no seam, and none of its neighbours", async () => {
    // The second of three frames is a black and a red texel.
    const texels = [[0, 255, 0], [0, 255, 0], [0, 0, 0], [255, 0, 0], [0, 0, 255], [0, 0, 255]]; // prettier-ignore
    const sheet = { width: 6, height: 1, data: Uint8Array.from(texels.flatMap((rgb) => [...rgb, 255])) };
    const sprite = { texture: "sheet", columns: 3, fps: 0, startFrame: 1, tile: { x: 2 }, scroll: { x: 10 } };
    const shot = (await show(square({ sprite }), { sheet })).draw();
    for (let x = -16; x < 16; x++) {
      const phase = (2 * unit(x) - 10 * 0.01 + 0.75) % 1;
      expectColor(shot, x, 0, [1 - Math.abs(2 * phase - 1), 0, 0], 3);
    }
  });

  test("a dissolve shows what is above t, with a coloured rim", async () => {
    const dissolve = { texture: "ramp", edge: 0.25, edgeColor: "#f80" };
    const { draw, world } = await show(square({ life: 1, color: "#00f", render: { dissolve } }), {
      ramp: RAMP,
    });
    for (let step = 0; step < 10; step++) world.update(0.049);
    const shot = draw();
    for (let x = -16; x < 16; x++)
      expectColor(shot, x, 5, x < 0 ? [0, 0, 0] : x < 8 ? [1, 8 / 15, 0] : [0, 0, 1]);
  });

  test("a gradient colours by brightness, and a stop may be a param", async () => {
    const render = { gradient: ["#00f", "team", "#fff"] };
    const layer = { params: { team: "#f00" }, sprite: { texture: "grey" }, render };
    const shot = (
      await show(square(layer), { grey: cells(["#000", "#404040", "#bfbfbf", "#fff"], 2, 16) })
    ).draw();
    expectColor(shot, -8, 8, [0, 0, 1]);
    expectColor(shot, 8, 8, [0.5, 0, 0.5]);
    expectColor(shot, -8, -8, [1, 0.5, 0.5]);
    expectColor(shot, 8, -8, [1, 1, 1]);
  });

  test("facing is the cosine between the surface and the view", async () => {
    const render = { mode: "flat", axis: { x: 0.6, z: 0.8 } };
    expectColor((await show(square({ render, onPixel: ["r = facing"] }))).draw(), 0, 0, [0.8, 1, 1]);
  });

  test("a soft, scaled mesh with every input fits the limits of a shader", async () => {
    const names = [..."cdefhijklmn"];
    const effect = square({
      attributes: Object.fromEntries(names.map((name, index) => [name, `${index} + 0 * id`])),
      size: [32, 32.01],
      rotation: [0, 0.01],
      render: { mode: "mesh", blend: "alpha", lit: false, scale: { z: [1, 2] }, softness: 1 },
      onPixel: [`r = (${names.map((name) => `${name} * u / u`).join(" + ")}) / 110`],
    });
    logged("warn");
    expectColor((await show(effect)).draw(), 4, 0, [0.5, 1, 1]);
  });

  test("a layer with every column, every input and every texture fits the limits of a shader", async () => {
    const names = [..."cdefhijklmn"];
    const effect = square({
      life: 100,
      color: ["#fff", "#fefefe"],
      size: { start: [32, 32.01], overLife: [1, 0] },
      rotation: [0, 0.01],
      attributes: Object.fromEntries(names.map((name, index) => [name, `${index} + 0 * id`])),
      sprite: { texture: "smoke", columns: 2, blendFrames: true },
      render: {
        mode: "flat",
        axis: { x: [0, 1e-3], y: [0, 1e-3], z: [1, 2] },
        softness: 1,
        dissolve: { amount: -1 },
      },
      textures: { one: "square", two: "circle", three: "soft", four: "ring" },
      onPixel: [
        `r = (${names.map((name) => `${name} * u`).join(" + ")}) / 55`,
        "g = sample(one, u, v).a * sample(two, 0.5, 0.5).a * sample(three, 0.75, 0.5).a + sample(four, 0, 0).a",
        "b = noise(u, v) * 0 + facing * t",
        "a = 1",
      ],
    });
    logged("warn");
    expectColor((await show(effect)).draw(), 4, 0, [unit(4), 0.75 ** 3, 0]);
  });
});

describe("in any renderer", () => {
  const shotOf = async (effect) => openRegl(await worldOf(effect)).draw();

  test.each(["soft", "circle", "smoke"])(
    "a formula that changes nothing leaves %s as it was",
    async (texture) => {
      const layer = { sprite: { texture }, color: "#fa6", alpha: 0.8 };
      const plain = await shotOf(square(layer));
      expect(plain.measure().sum).toBeGreaterThan(50);
      expect(differing(plain, await shotOf(square({ ...layer, onPixel: ["a *= 1"] })), 2)).toBe(0);
    },
  );

  test("an open mesh keeps its soft profile", async () => {
    const render = { mode: "mesh", mesh: "ring", turn: { x: 90 }, blend: "alpha", lit: false };
    const layer = { size: 60, sprite: { texture: "soft" }, render };
    const plain = await shotOf(dot(layer));
    expect(plain.measure().sum).toBeGreaterThan(500);
    expect(differing(plain, await shotOf(dot({ ...layer, onPixel: ["a *= 1"] })), 2)).toBe(0);
  });

  test("a mesh's softness is scaled with its emitter", async () => {
    const world = await worldOf();
    const render = { mode: "mesh", axis: { z: 1 }, blend: "alpha", lit: false, softness: 16 };
    world.play(dot({ render, onPixel: ["g = 0"] }), { scale: 3 });
    world.update(0.01);
    const { scene, view, draw } = openThree(world);
    const reading = new ParticleView(world, { readScene: true });
    onTestFinished(() => reading.dispose());
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(64, 64), new THREE.MeshBasicMaterial({ color: 0 }));
    scene.remove(view).add(reading, wall);
    // The front face is 12 from the wall, which is a quarter of 3 × 16, and smoothstep(1/4) is 5/32.
    expectColor(draw(), 0, 0, [5 / 32, 0, 5 / 32]);
  });

  test("a built-in shape tiles", async () => {
    const shot = await shotOf(square({ sprite: { texture: "circle", tile: { x: 2, y: 2 } } }));
    expect(shot.measure().sum / (4 * Math.PI * 64)).toBeCloseTo(1, 1);
    expectColor(shot, 0, 0, [0, 0, 0]);
    expectColor(shot, 8, -8, [1, 1, 1]);
  });

  test("many repeats are filtered to their mean", async () => {
    const world = await worldOf(square({ sprite: { texture: "quarters" }, onPixel: ["u *= 37", "v *= 41"] }));
    const { draw, view } = openRegl(world);
    await view.textures.set("quarters", QUARTERS);
    const shot = draw();
    for (let x = -16; x < 16; x++) expectColor(shot, x, x, [0.5, 0.5, 0.5]);
  });

  test("the default dissolve takes a sprite away at about an even pace, and a rock bit by bit", async () => {
    const left = async (amount, render = {}) =>
      (await shotOf(dot({ size: 64, render: { ...render, dissolve: { amount } } }))).measure().sum;
    expect([await left(0), await left(1)]).toEqual([4096, 0]);
    for (const amount of [0.25, 0.5, 0.75])
      expect(Math.abs((await left(amount)) / 4096 - 1 + amount)).toBeLessThan(0.08);
    const rock = { mode: "mesh", mesh: "rock", lit: false };
    expect(Math.abs((await left(0.5, rock)) / (await left(0, rock)) - 0.5)).toBeLessThan(0.2);
  });

  test("a mirrored emitter mirrors u", async () => {
    const world = await worldOf();
    world.play(square({ onPixel: ["r = u"] }), { scale: { x: -1 } });
    world.update(0.01);
    expectColor(openRegl(world).draw(), 8, 0, [1 - unit(8), 1, 1]);
  });

  test("a ribbon's inputs are blended between its particles", async () => {
    const shot = await shotOf(square({ ...FORMS.ribbon, onPixel: ["r = id"] }));
    expectColor(shot, 0, 8, [unit(8), 1, 1]);
  });

  test("a trail is drawn without the material", async () => {
    const trail = { width: 1, alpha: 1, texture: "square" };
    const world = await worldOf(dot({ velocity: { x: 100 }, trail, onPixel: ["g = 0"] }));
    for (let step = 0; step < 4; step++) world.update(0.05);
    const shot = openRegl(world).draw();
    expectColor(shot, 21, 0, [1, 0, 1]);
    expectColor(shot, 8, 0, [1, 1, 1]);
  });

  test("a layer waits for a missing texture, and follows one that is replaced", async () => {
    const errors = logged("error");
    const world = await worldOf(
      square({ textures: { mask: "late" }, onPixel: ["g = sample(mask, u, v).g"] }),
    );
    const { draw, view } = openRegl(world);
    expect(draw().measure().sum).toBe(0);
    expect(errors()).toEqual([expect.stringContaining('no texture named "late"')]);
    await view.textures.set("late", cells(["#000"], 1, 4));
    expectColor(draw(), 0, 0, [1, 0, 1]);
    await view.textures.set("late", cells(["#0f0"], 1, 4));
    expectColor(draw(), 0, 0, [1, 1, 1]);
  });
});

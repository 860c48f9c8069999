import createREGL from "regl";
import { createWorld } from "sparkdrift";
import { Color } from "three";
import { afterEach, expect, test, vi } from "vitest";
import { createRenderer } from "../../src/regl/renderer.js";
import { batch, cells, expectPixel, IDENTITY, nextEvent, openRegl, openScene, Screenshot } from "./scene.js";
import { dot } from "./staging.js";

afterEach(() => void vi.restoreAllMocks());

const NO_BATCHES = { batches: () => [] };
const CAMERA = { view: IDENTITY, projection: IDENTITY };

test("each batch with particles is one draw call", () => {
  const { regl, draw } = openScene();
  const instanced = vi.spyOn(regl._gl.getExtension("ANGLE_instanced_arrays")!, "drawArraysInstancedANGLE");
  const plain = vi.spyOn(regl._gl, "drawArrays");
  draw([batch({ x: [1, 2, 3] }), batch({ x: [] }), batch({ x: [1, 2] }, { mode: "point" })]);
  expect(instanced.mock.calls).toEqual([[regl._gl.TRIANGLE_STRIP, 0, 4, 3]]);
  expect(plain.mock.calls).toEqual([[regl._gl.POINTS, 0, 2]]);
});

test("a steady frame uploads the live range of the visible columns from the same views, and asks GL nothing", () => {
  const { regl, renderer, projection, draw } = openScene();
  const [x, unseen] = [new Float32Array(100_000), new Float32Array(100_000)];
  const particles = batch({ x, age: unseen, frame: unseen, rotation: unseen, size: 1 }, { texture: "soft" });
  Object.assign(particles, { mode: "point", count: 1000 });
  const upload = vi.spyOn(regl._gl, "bufferSubData");
  draw([particles]);

  const unwanted = [
    "getParameter",
    "getError",
    "getExtension",
    "isEnabled",
    "bufferData",
    "texImage2D",
  ] as const;
  const spies = unwanted.map((name) => vi.spyOn(regl._gl, name));
  particles.count = 1010;
  renderer.draw({ view: IDENTITY, projection });
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  const views = upload.mock.calls.map((call) => call[2] as Float32Array);
  expect(views).toHaveLength(2);
  expect(views[1]).toBe(views[0]);
  expect(views[0].buffer).toBe(x.buffer);
  expect(views[0].length).toBeLessThan(1100);
});

test("a batch may grow, move to new memory, and trade a column for a number", () => {
  const { draw } = openScene();
  const particles = batch({ x: [-20] });
  expect(draw([particles]).measure().x).toBe(-20);
  const size = Array.from({ length: 300 }, (_, at) => (at === 299 ? 4 : 0));
  Object.assign(particles, batch({ x: size.map((value) => value * 5), size }));
  expect(draw([particles]).measure()).toMatchObject({ x: 20, sum: 16 });
  Object.assign(particles, batch({ x: 7 }));
  expect(draw([particles]).measure()).toMatchObject({ x: 7, sum: 64 });
});

test("buffers and textures go when their batch does, and everything with dispose", () => {
  const { regl, renderer, draw } = openScene(16);
  const held = () => [regl.stats.bufferCount, regl.stats.textureCount, regl.stats.shaderCount];
  renderer.textures.set("leaf", cells(["#fff"], 1, 4));
  const style = () => ({ texture: "leaf", sizeCurve: Float32Array.of(1, 0) });
  for (let round = 0; round < 100; round++) draw([batch({ x: [0] }, style()), batch({ x: [0] }, style())]);
  // The corners and a column each; the shared image and a curve each.
  expect(held()).toEqual([3, 3, 1]);
  draw([]);
  expect(held()).toEqual([1, 0, 1]);
  draw([batch({ x: [0] }, style()), batch()]);
  renderer.dispose();
  renderer.dispose();
  expect(held()).toEqual([0, 0, 0]);
  expect(() => renderer.draw(CAMERA)).toThrow(/disposed/);
});

test("disposing of one renderer leaves another on the same regl working", () => {
  const { regl, draw } = openScene();
  const particles = [batch({ x: [4] }), batch({ x: 4 }, { mode: "point" })];
  const other = createRenderer(regl, { batches: () => particles });
  other.draw(CAMERA);
  draw(particles);
  other.dispose();
  expect(draw(particles).measure()).toMatchObject({ x: 4, sum: 64 });
});

test("a host's scene keeps its pixels, hides particles behind it, and lends them none of its draw state", () => {
  const { regl, renderer, projection, draw } = openScene();
  const hostScope = regl({ cull: { enable: true, face: "front" }, elements: [[0, 2, 1]], offset: 0 });
  const hostTriangle = regl({
    vert: "attribute vec2 p; attribute float c; varying float v; void main() { v = c; gl_Position = vec4(p, 0, 1); }",
    frag: "precision mediump float; varying float v; void main() { gl_FragColor = vec4(0, v, 0, 0.5); }",
    attributes: {
      p: [
        [-1, -1],
        [0, -1],
        [0, 1],
      ],
      c: [0.2, 0.6, 1],
    },
  });
  regl.clear({ color: [0, 0, 0, 1], depth: 1 });
  hostScope(() => hostTriangle());
  const alone = new Screenshot(regl._gl);

  draw([batch({ x: [-8, 16], y: [-16, 0], z: [-1, -1], g: 0 }, { blend: "additive" })]);
  regl.clear({ color: [0, 0, 0, 1], depth: 1 });
  hostScope(() => {
    hostTriangle();
    renderer.draw({ view: IDENTITY, projection });
  });
  expect(new Screenshot(regl._gl).measure(0)).toMatchObject({ x: 16, sum: 64 });
  regl.clear({ color: [0, 0, 0, 1], depth: 1 });
  hostScope(() => hostTriangle());
  expect(alone.measure(1).sum).toBeGreaterThan(500);
  expect(new Screenshot(regl._gl).data).toEqual(alone.data);
});

test("it draws into the host's framebuffer, at that size", () => {
  const { regl, renderer, projection, draw } = openScene();
  draw([batch({ size: 32 }, { mode: "point" })]);
  regl({ framebuffer: regl.framebuffer(16) })(() => {
    renderer.draw({ view: IDENTITY, projection });
    expect(new Screenshot(regl._gl).measure()).toMatchObject({ width: 8, sum: 64 });
  });
});

test("it takes the host's fog, lighting and depth, lends its lights, and still asks GL nothing", async () => {
  const regl = openRegl(16, ["ANGLE_instanced_arrays", "WEBGL_depth_texture"]);
  const world = await createWorld();
  const renderer = createRenderer(regl, world);
  // Window depth is 0.5 − z / 20, so a depth of 0.75 is a wall at z = −5.
  const camera = { view: IDENTITY, projection: IDENTITY.with(10, -0.1) };
  const framebuffer = regl.framebuffer({ radius: 16, depthTexture: true, stencil: false });
  regl.clear({ framebuffer, depth: 0.75 });
  function shade(options) {
    regl.clear({ color: [0, 0, 0, 1], depth: 1 });
    renderer.draw({ ...camera, ...options });
    return new Screenshot(regl._gl).at(0, 0);
  }

  const lit = world.play({ ...dot(1), render: { lit: true, softness: 2 } }, { position: { z: -4 } });
  world.update(0.01);
  const lighting = { ambient: "#fff", sun: "#000" };
  expectPixel(shade({ lighting: { ambient: "#402010", sun: "#000" } }), [64, 32, 16]);
  expectPixel(shade({ lighting, fog: { color: "#f00", near: 3, far: 7 } }), [255, 191, 191]);
  const color = new Color();
  for (const [name, expected] of Object.entries({ lime: [191, 255, 191], blue: [191, 191, 255] }))
    expectPixel(shade({ lighting, fog: { color: color.set(name), near: 3, far: 7 } }), expected);
  expectPixel(shade({ lighting: { ambient: 0x402010, sun: "black" } }), [64, 32, 16]);
  expectPixel(shade({ lighting, depth: framebuffer.depth }), [128, 128, 128]);
  const queries = ["getParameter", "getError", "isEnabled", "getExtension"].map((name) =>
    vi.spyOn(regl._gl, name),
  );
  shade({ lighting, depth: framebuffer.depth });
  for (const query of queries) expect(query).not.toHaveBeenCalled();
  expect(() => shade({ depth: framebuffer })).toThrow(/depth: expected a regl texture/);
  expect(() => shade({ fog: { far: 2, colour: "#fff" } })).toThrow(/Did you mean "color"/);

  lit.kill();
  world.play({ ...dot(1), light: { intensity: 2, radius: 3 } }, { position: { x: 0.5 } });
  world.update(0.01);
  shade({});
  const { count, places, colors } = renderer.lights;
  expect([count, ...places.slice(0, 4), ...colors.slice(0, 3)]).toEqual([1, 0.5, 0, 0, 3, 2, 2, 2]);
});

test("it is quiet while the context is lost, and afterwards says how to go on", async () => {
  const { regl, renderer, projection, draw } = openScene();
  expectPixel(draw([batch()]).at(0, 0), [255]);
  const context = regl._gl.getExtension("WEBGL_lose_context")!;
  context.loseContext();
  await nextEvent(regl._gl.canvas, "webglcontextlost");
  renderer.draw(CAMERA);
  context.restoreContext();
  await nextEvent(regl._gl.canvas, "webglcontextrestored");
  expect(() => renderer.draw(CAMERA)).toThrow(/new regl and a new renderer/);

  regl.destroy();
  const fresh = createREGL({ gl: regl._gl, extensions: ["ANGLE_instanced_arrays"] });
  createRenderer(fresh, { batches: () => [batch({ x: [-8, 16] })] }).draw({ view: IDENTITY, projection });
  expect(new Screenshot(fresh._gl).measure()).toMatchObject({ x: 4, sum: 128 });
});

test("it may be disposed of after its regl", () => {
  const { regl, renderer, draw } = openScene();
  draw([batch({ x: [0] })]);
  regl.destroy();
  expect(() => renderer.draw(CAMERA)).toThrow(/regl has been destroyed/);
  expect(() => renderer.dispose()).not.toThrow();
});

test("mistakes are named", () => {
  expect(() => createRenderer(openRegl(4, []), NO_BATCHES)).toThrow(
    /lacks the extension ANGLE_instanced_arrays/,
  );
  expect(() => createRenderer(null as never, NO_BATCHES)).toThrow(/createREGL\(\), found null/);
  const { regl, renderer, draw } = openScene();
  expect(() => createRenderer(regl, Promise.resolve() as never)).toThrow(/expected a world.*await/);
  expect(() => renderer.draw({ view: IDENTITY, projection: [1] })).toThrow(/projection.*16 numbers/);
  expect(() => draw([batch({ y: [0] }, { count: 2 })])).toThrow(/2 particles has 1 values for "y"/);
  regl.limits.maxAttributes = 8;
  expect(() => createRenderer(regl, NO_BATCHES)).toThrow(/16 vertex attributes; this device has 8/);
});

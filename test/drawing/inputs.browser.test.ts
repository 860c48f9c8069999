// Any attribute of a live batch may change between a number and a column, and a column may move.
import { createRenderer } from "sparkdrift/regl";
import * as THREE from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  batch,
  expectPixel,
  IDENTITY,
  openPainter,
  openRegl,
  ORTHOGRAPHIC,
  Screenshot,
} from "../regl/scene.js";
import { facing, FACING_FORMS, openBatches, openPixi, openThree, RENDERERS } from "./hosts.js";

const FORMS = Object.keys(FACING_FORMS);
const SHADERS_AND_TEXTURES = ["compileShader", "linkProgram", "createTexture", "texImage2D", "texSubImage2D"];
const ALLOCATIONS = ["createBuffer", "bufferData", "createVertexArray"];
const QUERIES = ["getParameter", "getAttribLocation", "getVertexAttrib", "getProgramParameter", "isEnabled"];

/** Spies on those of the methods that the context has. Gives the names of the calls so far. */
function watch(gl, names: string[]) {
  const spies = names.filter((name) => name in gl).map((name) => [name, vi.spyOn(gl, name)]);
  onTestFinished(() => spies.forEach(([, spy]) => spy.mockRestore()));
  return () => spies.flatMap(([name, spy]) => spy.mock.calls.map(() => name));
}

function assign(particles, values) {
  const entries = Object.entries(values).map(([name, v]) => [
    name,
    Array.isArray(v) ? Float32Array.from(v) : v,
  ]);
  particles.attributes = { ...particles.attributes, ...Object.fromEntries(entries) };
}

/** A texture, both curves and a blend, so that the shader reads every input that its form can. */
const everything = () => ({
  texture: "quarters",
  columns: 2,
  rows: 2,
  frameCount: 4,
  blend: "additive",
  sizeCurve: Float32Array.of(1, 3),
  colorCurve: new Float32Array(8).fill(1),
});

const HOSTS = [...RENDERERS, ["Pixi on WebGL 1", openPixi, { preferWebGLVersion: 1 }]];

describe.each(HOSTS)("%s", (_, open, settings) => {
  test.each(FORMS)(
    "a %s's numbers become columns and return, with no new shader or texture",
    async (form) => {
      const { gl, draw } = await openBatches(open, settings);
      // Frame 3 is white. A cube shows its front and its back, so it gets half the alpha.
      const alpha = form === "mesh" ? 0.5 : 1;
      const particles = facing(
        form,
        { frame: 3, age: 0.5, size: 4, g: 0, b: 0, a: 0.4 * alpha },
        everything(),
      );
      const numbers = particles.attributes;
      particles.count = 2;
      function expectNumbers() {
        const image = draw(particles);
        expect(image.measure()).toMatchObject({
          width: 8,
          height: 8,
          x: expect.closeTo(0),
          y: expect.closeTo(0),
        });
        expectPixel(image.at(1, -2), [255 * 0.8, 0, 0]);
      }
      expectNumbers();

      const calls = watch(gl, SHADERS_AND_TEXTURES);
      const { ux, uy, uz } = numbers;
      assign(particles, {
        x: [-16, 16],
        y: [8, -8],
        z: [0, 0],
        size: [2, 6],
        rotation: [0, 90],
        age: [1, 0.5],
      });
      assign(particles, { life: [1, 1], ux: [ux, ux], uy: [uy, uy], uz: [uz, uz] });
      assign(particles, { r: [1, 0], g: [0, 1], b: [0.5, 0], a: [0.8 * alpha, 0.6 * alpha] });
      if (form !== "mesh") assign(particles, { frame: [3, 1] });
      const image = draw(particles);
      expect(image.measure(0)).toMatchObject({
        x: expect.closeTo(-16, 1),
        y: expect.closeTo(8, 1),
        width: 6,
      });
      expect(image.measure(1)).toMatchObject({
        x: expect.closeTo(16, 1),
        y: expect.closeTo(-8, 1),
        width: 12,
      });
      expectPixel(image.at(-15, 6), [255 * 0.8, 0, 255 * 0.4]);
      expectPixel(image.at(17, -10), [0, 255 * 0.6, 0]);

      particles.attributes = numbers;
      expectNumbers();
      expect(calls()).toEqual([]);
    },
  );

  test.each(["billboard", "point", "mesh"])(
    "after a change, a %s's steady frame uploads its columns alone, makes nothing and asks nothing",
    async (form) => {
      const { gl, draw } = await openBatches(open, settings);
      const particles = facing(form, { x: [-16, 16], r: [1, 1], g: [1, 1] });
      draw(particles);
      assign(particles, { r: 0.2, g: 0.4, size: [4, 8] });
      draw(particles);
      const calls = watch(gl, [...SHADERS_AND_TEXTURES, ...ALLOCATIONS, ...QUERIES, "bufferSubData"]);
      particles.attributes.r = 0.6;
      expectPixel(draw(particles).at(16, 0), [153, 102, 255]);
      expect(calls()).toEqual(["bufferSubData", "bufferSubData"]);
    },
  );

  test.each(["billboard", "point"])(
    "a %s's column may move to any offset and length in its memory",
    async (form) => {
      const { gl, draw } = await openBatches(open, settings);
      const memory = Float32Array.from({ length: 48 }, (_, at) => at - 24);
      const particles = facing(form, { x: memory.subarray(0, 16), size: 1, y: 0.5 }, { blend: "additive" });
      draw(particles);
      const [shaders, buffers] = [watch(gl, SHADERS_AND_TEXTURES), watch(gl, ["createBuffer"])];
      function expectRow(start: number, length: number, count: number) {
        assign(particles, { x: memory.subarray(start, start + length) });
        const { sum, x } = draw(Object.assign(particles, { count })).measure();
        expect([sum, x]).toEqual([expect.closeTo(count, 0), expect.closeTo(start - 24 + (count - 1) / 2, 1)]);
      }
      expectRow(20, 16, 16);
      expectRow(8, 4, 3);
      expectRow(4, 40, 10);
      expect(buffers()).toEqual([]);
      // More than the first view held, and then one too near the end of the memory to be lengthened.
      expectRow(2, 40, 40);
      expectRow(40, 8, 8);
      expect(shaders()).toEqual([]);
    },
  );

  test("points with no column may grow in number", async () => {
    const { draw } = await openBatches(open, settings);
    const particles = batch({ r: 1 / 255, g: 0, b: 0 }, { mode: "point", blend: "additive" });
    for (const count of [1, 200]) expectPixel(draw(Object.assign(particles, { count })).at(0, 0), [count]);
  });

  test("a mesh that reads every input may have any 14 as columns", async () => {
    const { draw } = await openBatches(open, settings);
    const cubes = facing("mesh", { frame: 0, a: 0.5 }, everything());
    expectPixel(draw(cubes).at(1, -2), [255, 0, 0]);
    const columns = Object.fromEntries(
      Object.entries(cubes.attributes).map(([name, value]) => [name, [value]]),
    );
    assign(cubes, { ...columns, frame: [1], life: 1 });
    expectPixel(draw(cubes).at(1, -2), [0, 255, 0]);
  });
});

test("a mesh with 15 columns is refused", () => {
  const cubes = facing("mesh", {}, everything());
  for (const name in cubes.attributes) assign(cubes, { [name]: [1] });
  expect(() => openPainter().paint(cubes)).toThrow(/a mesh may have 14 columns, and has 15/);
});

test.each(RENDERERS)("%s never draws a quad or a mesh with attribute 0 disabled", async (_, open) => {
  const { gl, draw } = await openBatches(open);
  const api = gl.getExtension("ANGLE_instanced_arrays") ?? gl;
  const enabled = [];
  for (const name of ["drawArraysInstancedANGLE", "drawArraysInstanced", "drawElementsInstanced"]) {
    if (!(name in api)) continue;
    const spy = vi.spyOn(api, name);
    spy.mockImplementation(() => enabled.push(gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_ENABLED)));
    onTestFinished(() => spy.mockRestore());
  }
  draw(facing("billboard", {}, { count: 2 }), facing("mesh", {}, { count: 2 }));
  expect(enabled).toEqual([true, true]);
});

describe("a host's constant attribute keeps its value, and does not leak into the particles", () => {
  test("in regl", () => {
    const regl = openRegl(64);
    const backdrop = regl({
      vert: "attribute vec2 p; attribute float c; varying float v; void main() { v = c; gl_Position = vec4(p, 0.5, 1); }",
      frag: "precision mediump float; varying float v; void main() { gl_FragColor = vec4(0, v, 0, 1); }",
      attributes: { p: [-1, -1, 3, -1, -1, 3], c: { constant: 0.6 } },
      count: 3,
    });
    const particles = batch({ x: 8, g: 0 });
    const renderer = createRenderer(regl, { batches: () => [particles] });
    for (const x of [8, [8], 8]) {
      assign(particles, { x });
      regl.clear({ color: [0, 0, 0, 1], depth: 1 });
      backdrop();
      renderer.draw({ view: IDENTITY, projection: ORTHOGRAPHIC });
      const image = new Screenshot(regl._gl);
      expectPixel(image.at(-20, 0), [0, 153, 0]);
      expect(image.measure()).toMatchObject({ x: 8, sum: 64 });
    }
  });

  test("in three", async () => {
    const { scene, draw } = await openBatches(openThree, {});
    const material = new THREE.ShaderMaterial({
      vertexShader:
        "attribute float c; varying float v; void main() { v = c; gl_Position = vec4(position.xy, 0.5, 1); }",
      fragmentShader: "varying float v; void main() { gl_FragColor = vec4(0, v, 0, 1); }",
    });
    material.defaultAttributeValues.c = [0.6];
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
    const particles = batch({ x: 8, g: 0 });
    for (const x of [8, [8], 8]) {
      assign(particles, { x });
      const image = draw(particles);
      expectPixel(image.at(-20, 0), [0, 153, 0]);
      expect(image.measure()).toMatchObject({ x: 8, sum: 64 });
    }
  });
});

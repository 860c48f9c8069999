import type { Effect } from "sparkdrift";
import { createStage, type StageOptions } from "sparkdrift/regl";
import { onTestFinished, vi } from "vitest";
import { Screenshot } from "./scene.js";

export function dot(size: number, texture = "square"): Effect {
  return { emit: { bursts: [{ time: 0, count: 1 }] }, life: 100, size, sprite: { texture } };
}

export function addCanvas(css = "width: 120px; height: 80px") {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = css;
  onTestFinished(() => canvas.remove());
  return canvas;
}

/** A canvas whose WebGL lacks the extensions that match. */
export function canvasWithout(extensions: RegExp) {
  const canvas = addCanvas();
  const gl = canvas.getContext("webgl", { antialias: false })!;
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (extensions.test(name) ? null : getExtension(name));
  return canvas;
}

/** A stopped stage of 120×80 pixels with a 2D camera, but for what is given. */
export async function open(options: StageOptions = {}, canvas = addCanvas()) {
  const stage = await createStage(canvas, { autoStart: false, camera: { type: "2d" }, ...options });
  onTestFinished(() => stage.dispose());
  const gl = canvas.getContext("webgl")!;

  function capture(seconds = 0.01) {
    stage.world.update(seconds);
    stage.render();
    return new Screenshot(gl);
  }

  return { stage, canvas, gl, capture };
}

export async function frames(count: number) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

/** A rectangle of one colour that faces +z, with its top edge raised on the right by `slant`. Its hooks are spies. */
export function wall({ x = [-20, 20], y = [-20, 20], z = 0, slant = 0, color = [0, 1, 0, 1], ...rest } = {}) {
  let command;
  let buffer;
  return {
    bounds: { min: { x: x[0], y: y[0], z }, max: { x: x[1], y: y[1] + slant, z } },
    setup: vi.fn((regl) => {
      buffer = regl.buffer([x[0], y[0], z, x[1], y[0], z, x[0], y[1], z, x[1], y[1] + slant, z]);
      command = regl({
        vert: "attribute vec3 p; uniform mat4 view, projection; void main() { gl_Position = projection * view * vec4(p, 1); }",
        frag: "precision highp float; uniform vec4 color; void main() { gl_FragColor = color; }",
        attributes: { p: () => buffer },
        uniforms: {
          view: regl.prop("camera.view"),
          projection: regl.prop("camera.projection"),
          color: (_, pass) => (pass.technique === "normals" ? [0.5, 0.5, 1, 1] : color),
        },
        primitive: "triangle strip",
        count: 4,
      });
    }),
    draw: vi.fn((pass) => command(pass)),
    dispose: vi.fn(() => {
      command.destroy();
      buffer.destroy();
    }),
    ...rest,
  };
}

/** Counts a context's objects that have been made and not deleted since this call. */
export function countResources(gl: WebGLRenderingContext) {
  const kinds = ["Buffer", "Texture", "Framebuffer", "Renderbuffer", "Program", "Shader"];
  const alive = kinds.map((kind) => {
    const objects = new Set();
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
    gl[`create${kind}`] = (...args) => [...objects.add(create(...args))].at(-1);
    gl[`delete${kind}`] = (object) => void (objects.delete(object), remove(object));
    return objects;
  });
  return () => Object.fromEntries(kinds.map((kind, index) => [kind, alive[index].size]));
}

import { Canvas } from "@react-three/fiber";
import { createElement, StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { ParticleView } from "sparkdrift/three";
import { expect, onTestFinished, test, vi } from "vitest";
import manual from "../../docs/three.md?raw";
import { Particles } from "../../examples/three/fiber.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "../../examples/three/fiber.tsx?raw";
import { dot, worldOf } from "../drawing/hosts.js";
import { Screenshot } from "../regl/scene.js";

const PATIENCE = { timeout: 20_000 };

/** A canvas of 64 pixels in strict mode, with a unit to the pixel. */
function openCanvas() {
  const holder = document.body.appendChild(document.createElement("div"));
  holder.style.cssText = "width: 64px; height: 64px";
  const root = createRoot(holder);
  onTestFinished(() => (root.unmount(), holder.remove()));
  let state;
  const settings = {
    orthographic: true,
    flat: true,
    dpr: 1,
    gl: { antialias: false, preserveDrawingBuffer: true },
    onCreated: (made) => (state = made),
  };
  return {
    show: (child) =>
      root.render(
        createElement(
          StrictMode,
          null,
          createElement(Canvas, settings, createElement(StrictMode, null, child)),
        ),
      ),
    // Half strength, so that a second view would add to it.
    sees: (x) =>
      vi.waitFor(
        () =>
          expect(new Screenshot(state.gl.getContext()).measure()).toMatchObject({
            sum: expect.closeTo(32, 0),
            x: expect.closeTo(x, 1),
          }),
        PATIENCE,
      ),
    isEmpty: () =>
      vi.waitFor(
        () =>
          expect([
            new Screenshot(state.gl.getContext()).measure().sum,
            state.gl.info.memory.geometries,
            state.gl.info.programs.length,
          ]).toEqual([0, 0, 0]),
        PATIENCE,
      ),
  };
}

test("the manual's component mounts, changes its effect, unmounts and mounts again in strict mode", async () => {
  const { show, sees, isEmpty } = openCanvas();
  // React runs effects twice only in what is added to a canvas that is already there.
  show(null);
  await isEmpty();
  const effect = dot({ alpha: 0.5 });
  show(createElement(Particles, { effect, position: [10, 0, 0] }));
  await sees(10);
  show(
    createElement(Particles, { effect: { ...effect, shape: { position: { x: 5 } } }, position: [10, 0, 0] }),
  );
  await sees(15);
  show(null);
  await isEmpty();
  show(createElement(Particles, { effect, position: [-10, 0, 0] }));
  await sees(-10);
  expect(manual).toContain(source);
});

test("a view that strict mode disposes of between two mounts still draws as a primitive", async () => {
  const { show, sees, isEmpty } = openCanvas();
  const view = new ParticleView(await worldOf(dot({ alpha: 0.5, sprite: { texture: "white" } })));
  await view.textures.set("white", { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) });
  const dispose = vi.spyOn(view, "dispose");
  function Kept() {
    useEffect(() => () => view.dispose(), []);
    return createElement("primitive", { object: view });
  }
  show(null);
  await isEmpty();
  show(createElement(Kept));
  // A frame may be drawn before React runs effects, so the image that counts is a later one.
  await vi.waitFor(() => expect(dispose).toHaveBeenCalledTimes(1), PATIENCE);
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  await sees(0);
  show(null);
  await isEmpty();
});

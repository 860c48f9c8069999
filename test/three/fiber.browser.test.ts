import { addAfterEffect, Canvas, useFrame } from "@react-three/fiber";
import { createElement as h, createRef, StrictMode, Suspense, use, useEffect, useRef } from "react";
import { createRoot } from "react-dom/client";
import { torch } from "sparkdrift/effects";
import { Particles, ParticleWorld, useParticleWorld } from "sparkdrift/fiber";
import { ParticleView } from "sparkdrift/three";
import { expect, onTestFinished, test, vi } from "vitest";
import manual from "../../docs/three.md?raw";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "../../examples/three/fiber.tsx?raw";
import { dot, worldOf } from "../drawing/hosts.js";
import { Screenshot } from "../regl/scene.js";

const PATIENCE = { timeout: 20_000 };

/** A canvas of 64 pixels in strict mode, with a unit to the pixel. */
function openCanvas(more = {}) {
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
    ...more,
  };
  return {
    state: () => state,
    show: (child) => root.render(h(StrictMode, null, h(Canvas, settings, h(StrictMode, null, child)))),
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

const half = (more = {}) => dot({ alpha: 0.5, ...more });
const inWorld = (...children) => h(ParticleWorld, null, ...children);
const frames = async (count) => {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
};

test("in strict mode it mounts, keeps its emitter for equal literals, takes props, and frees all", async () => {
  const { show, sees, isEmpty } = openCanvas();
  // React runs effects twice only in what is added to a canvas that is already there.
  show(null);
  await isEmpty();
  const ref = createRef();
  const effect = (x) => dot({ params: { shift: x }, offset: { x: "shift" }, space: "local" });
  const scene = (props) =>
    inWorld(h(Particles, { ref, effect: effect(0), alpha: 0.5, position: [10, 0, 0], ...props }));
  show(scene());
  await sees(10);
  const first = ref.current;
  show(scene({ params: { shift: 5 } }));
  await sees(15);
  show(scene({ position: [-10, 0, 0] }));
  await sees(-10);
  expect([ref.current === first, first.count]).toEqual([true, 1]);
  show(scene({ effect: effect(3) }));
  await sees(13);
  expect(ref.current).not.toBe(first);
  show(null);
  await isEmpty();
  expect(() => first.start()).toThrow(/disposed/);
  show(scene());
  await sees(10);
  expect(manual).toContain(source);
});

test("ten torches have the lights and the draw calls of one", async () => {
  const { show, state } = openCanvas();
  async function measure(count) {
    const refs = Array.from({ length: count }, () => createRef());
    show(
      inWorld(
        refs.map((ref, key) =>
          h(Particles, { key, ref, effect: torch, position: [6 * key - 27, 0, 0], scale: 0.5 }),
        ),
      ),
    );
    await vi.waitFor(() => expect(refs.every(({ current }) => current?.count > 0)).toBe(true), PATIENCE);
    await frames(3);
    const { scene, gl } = state();
    const found = (flag) => scene.getObjectsByProperty(flag, true).length;
    return [found("isParticleView"), found("isPointLight"), gl.info.render.calls];
  }
  // A call for each layer, and two for a glow: the tongues draw their trails alone.
  const calls = torch.layers.length + torch.layers.filter(({ render }) => render.blend === "glow").length;
  expect(await measure(1)).toEqual([1, 4, calls]);
  expect(await measure(10)).toEqual([1, 4, calls]);
});

test("on demand it draws while anything plays, rests after it, and wakes for a call on the ref", async () => {
  const { show, sees, state } = openCanvas({ frameloop: "demand" });
  const [ref, onComplete] = [createRef(), vi.fn()];
  async function rests() {
    await frames(6);
    const { frame } = state().gl.info.render;
    await frames(4);
    expect(state().gl.info.render.frame).toBe(frame);
  }
  const effect = half({ life: 0.4, prewarm: 0.1 });
  show(inWorld(h(Particles, { ref, effect, onComplete })));
  await vi.waitFor(() => expect(onComplete).toHaveBeenCalledTimes(1), PATIENCE);
  await rests();
  ref.current.start();
  await vi.waitFor(() => expect(onComplete).toHaveBeenCalledTimes(2), PATIENCE);
  show(inWorld(h(Particles, { key: "paused", effect, paused: true, position: [7, 0, 0] })));
  await sees(7);
  await rests();
  let view;
  const Reader = () => void (view = useParticleWorld().view);
  show(inWorld(h(Particles, { key: "paused", effect, paused: true, position: [7, 0, 0] }), h(Reader)));
  await rests();
  await view.textures.set("square", { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 0) });
  await vi.waitFor(() => expect(new Screenshot(state().gl.getContext()).measure().sum).toBe(0), PATIENCE);
  view.textures.delete("square");
  await sees(7);
  show(inWorld());
  await vi.waitFor(() => expect(new Screenshot(state().gl.getContext()).measure().sum).toBe(0), PATIENCE);
});

test("Suspense hides it and shows the same emitter again, and a later component's motion has no lag", async () => {
  const { show, sees, state } = openCanvas();
  const ref = createRef();
  const lags = [];
  const Waiting = ({ promise }) => (promise ? use(promise) : null);
  function Mover() {
    const [group, own] = [useRef(), useRef()];
    useFrame(() => void (group.current.position.x += 1));
    useEffect(
      () =>
        addAfterEffect(
          () => own.current?.count && lags.push(group.current.position.x - own.current.read().x[0]),
        ),
      [],
    );
    return h("group", { ref: group }, h(Particles, { ref: own, effect: half({ space: "local" }) }));
  }
  const scene = (promise, more) =>
    h(Suspense, null, inWorld(h(Particles, { ref, effect: half() }), more), h(Waiting, { promise }));
  show(scene());
  await sees(0);
  const first = ref.current;
  const { promise, resolve } = Promise.withResolvers();
  show(scene(promise));
  await vi.waitFor(() => expect(new Screenshot(state().gl.getContext()).measure().sum).toBe(0), PATIENCE);
  resolve(null);
  await sees(0);
  expect(ref.current).toBe(first);
  show(scene(promise, h(Mover)));
  await vi.waitFor(() => expect(lags.length).toBeGreaterThan(5), PATIENCE);
  expect(lags.slice(-3)).toEqual([0, 0, 0]);
});

test("a view that strict mode disposes of between two mounts still draws as a primitive", async () => {
  const { show, sees, isEmpty } = openCanvas();
  const view = new ParticleView(await worldOf(dot({ alpha: 0.5, sprite: { texture: "white" } })));
  await view.textures.set("white", { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) });
  const dispose = vi.spyOn(view, "dispose");
  function Kept() {
    useEffect(() => () => view.dispose(), []);
    return h("primitive", { object: view });
  }
  show(null);
  await isEmpty();
  show(h(Kept));
  // A frame may be drawn before React runs effects, so the image that counts is a later one.
  await vi.waitFor(() => expect(dispose).toHaveBeenCalledTimes(1), PATIENCE);
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  await sees(0);
  show(null);
  await isEmpty();
});

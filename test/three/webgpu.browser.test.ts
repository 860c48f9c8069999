import { Canvas } from "@react-three/fiber";
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";
import { campfire } from "sparkdrift/effects";
import { Particles, ParticleWorld } from "sparkdrift/fiber";
import { ParticleView as WebGlView } from "sparkdrift/three";
import { ParticleView } from "sparkdrift/three/webgpu";
import { pass } from "three/tsl";
import * as THREE from "three/webgpu";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { differing, dot, NODE_BACK_ENDS, openThree, screenshotOfCanvas, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";

const BLACK = [0, 0, 0];
const READ_SCENE = { readScene: true };

function wall(z, material = {}, side = 200) {
  return new THREE.Mesh(
    new THREE.PlaneGeometry(side, side),
    new THREE.MeshBasicMaterial({ color: 0, ...material }),
  ).translateZ(z);
}

function sprite(material, side = 8) {
  const made = new THREE.Sprite(new THREE.SpriteMaterial(material));
  made.scale.setScalar(side);
  return made;
}

/** A unit is a pixel at z = 0. */
function perspective() {
  return new THREE.PerspectiveCamera(2 * THREE.MathUtils.radToDeg(Math.atan(0.32)), 1, 10, 1000).translateZ(
    100,
  );
}

function replaceView({ scene, view }, made) {
  scene.remove(view).add(made);
  onTestFinished(() => made.dispose());
  return made;
}

async function expectSoftFade(open, settings, managed) {
  // smoothstep(0, 20, 5) is 0.156, which sRGB encodes as 0.432.
  const expected = managed ? 110 : 40;
  const world = await worldOf(dot({ size: 32, render: { softness: 20 } }));
  const host = await open(world, BLACK, settings, managed);
  replaceView(host, new ParticleView(world, READ_SCENE));
  host.scene.add(wall(-5).translateY(100));
  const shot = host.draw(perspective());
  expectPixel(shot.at(0, 8), [expected, expected, expected]);
  expectPixel(shot.at(0, -8), [255, 255, 255]);
}

// First, so that the tests below show that it leaves nothing behind.
test.each(NODE_BACK_ENDS)("in %s a soft particle fades near a wall with reversed depth", (_, open) => {
  // three reverses the camera that the output passes of all its renderers share, and the others then draw nothing.
  const { camera } = new THREE.QuadMesh();
  const before = camera.clone();
  onTestFinished(() => void Object.assign(camera.copy(before), { _reversedDepth: false }));
  return expectSoftFade(open, { reversedDepthBuffer: true }, true);
});

test("under a WebGLRenderer it names the other entry", async () => {
  const host = openThree(await worldOf(), BLACK, {});
  const view = replaceView(host, new ParticleView(await worldOf(dot())));
  expect(() => host.draw()).toThrow('import ParticleView from "sparkdrift/three"');
  await expect(view.prepare(dot(), host.renderer, host.scene, host.camera)).rejects.toThrow(
    "a WebGPURenderer",
  );
});

describe.each(NODE_BACK_ENDS)("%s", (_, open) => {
  const openManaged = (world, background = BLACK) => open(world, background, undefined, true);

  test.each([
    ["sRGB", () => {}],
    ["ACES", ({ renderer }) => (renderer.toneMapping = THREE.ACESFilmicToneMapping)],
    ["fog", ({ scene }) => (scene.fog = new THREE.Fog("#20c040", 50, 200))],
    ["exponential fog", ({ scene }) => (scene.fog = new THREE.FogExp2("#20c040", 0.008))],
  ])("with %s a particle has the colour of a Sprite", async (_name, arrange) => {
    const host = await openManaged(
      await worldOf(dot({ color: "#e08030", alpha: 0.6, offset: { x: -10 } })),
      [0.1, 0.2, 0.4],
    );
    host.scene.add(sprite({ color: "#e08030", opacity: 0.6 }).translateX(10));
    arrange(host);
    const shot = host.draw();
    expectPixel(shot.at(-10, 0), shot.at(10, 0));
    expect(shot.at(-10, 0)[0] - shot.at(0, 0)[0]).toBeGreaterThan(50);
  });

  test("scene objects of one effect lie before and behind a transparent sprite", async () => {
    const world = await worldOf();
    const { scene, view, draw } = await open(world);
    const effect = world.load(dot({ alpha: 0.5 }));
    scene.add(
      view.play(effect, { position: { z: 20 }, tint: "#f00" }),
      view.play(effect, { position: { z: -20 }, tint: "#00f" }),
      sprite({ color: "#0f0", opacity: 0.5 }),
    );
    world.update(0.01);
    expectPixel(draw().at(0, 0), [128, 64, 32]);
  });

  test("a mesh takes the scene's lights, and a particle's light falls on the scene", async () => {
    const cube = dot({
      size: 16,
      color: "#c0a080",
      offset: { x: -16 },
      render: { mode: "mesh", axis: { z: 1 } },
    });
    const world = await worldOf(cube);
    const { scene, draw } = await openManaged(world);
    const box = new THREE.Mesh(
      new THREE.BoxGeometry(16, 16, 16),
      new THREE.MeshLambertMaterial({ color: "#c0a080" }),
    );
    const sun = new THREE.DirectionalLight("#fff0e0", 1.5);
    sun.position.set(0, 1, 1);
    scene.add(
      box.translateX(16),
      sun,
      new THREE.AmbientLight("#4060ff", 0.5),
      new THREE.PointLight("#f00", 900).translateZ(40),
    );
    const before = draw();
    expect(before.at(16, 0)[0]).toBeGreaterThan(100);
    expectPixel(before.at(-17, 0), before.at(16, 0));
    world.play(
      dot({ color: "#0f0", offset: { x: 16, z: 12 }, render: { mode: "none" }, light: { radius: 16 } }),
    );
    world.update(0.01);
    // The renderer reads a light once in an animation frame.
    await new Promise(requestAnimationFrame);
    expect(draw().at(16, 0)[1] - before.at(16, 0)[1]).toBeGreaterThan(20);
  });

  test.each(["billboard", "point"])("a clipping group cuts a %s", async (mode) => {
    const { scene, view, draw } = await open(await worldOf(dot({ size: 16, render: { mode } })));
    const group = new THREE.ClippingGroup();
    group.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), -2)];
    scene.add(group.add(view));
    expect(draw().measure()).toMatchObject({ width: 6, height: 16, x: expect.closeTo(5, 1) });
  });

  test.each([
    ["on the canvas", undefined, false],
    ["in linear light", undefined, true],
    ["with multisampling", { antialias: true }, true],
    ["with logarithmic depth", { logarithmicDepthBuffer: true }, true],
  ])("a soft particle fades near a wall %s", (_name, settings, managed) =>
    expectSoftFade(open, settings, managed),
  );

  const lens = dot({ size: 40, offset: { y: 6 }, render: { distortion: 0.05 } });
  const backdrop = () => [
    wall(-30, { color: "#f00" }, 12).translateY(12),
    wall(-30, { color: "#0f0" }, 10).translateX(-8),
    wall(30, { color: "#00f" }, 8).translateX(10),
  ];

  test("distortion bends the picture as under a WebGLRenderer, but for what is in front", async () => {
    const world = await worldOf(lens);
    const [expected, actual] = [
      [openThree(world), WebGlView],
      [await open(world), ParticleView],
    ].map(([host, View]) => {
      host.scene.add(...backdrop());
      replaceView(host, new View(world, READ_SCENE)).visible = false;
      const straight = host.draw();
      host.scene.children.at(-1).visible = true;
      const bent = host.draw();
      expect(differing(straight, bent, 64)).toBeGreaterThan(50);
      return bent;
    });
    // Shifts that are added up in bytes are exact to a fortieth of a pixel.
    expect(differing(actual, expected, 8)).toBe(0);
  });

  test("softness and distortion work in a multisampled pass of post-processing", async () => {
    const world = await worldOf(lens, dot({ offset: { y: -24 }, render: { softness: 60 } }));
    const host = await openManaged(world);
    replaceView(host, new ParticleView(world, READ_SCENE));
    host.scene.add(...backdrop(), wall(-30, {}, 16).translateY(-24));
    const direct = host.draw();
    const pipeline = new THREE.RenderPipeline(host.renderer, pass(host.scene, host.camera, { samples: 4 }));
    onTestFinished(() => pipeline.dispose());
    pipeline.render();
    const composed = host.read();
    expectPixel(composed.at(0, -24), [188, 188, 188]);
    expect(differing(composed, direct, 2)).toBe(0);
  });

  test("a prepared effect makes no shader in its first frame", async () => {
    const effect = {
      layers: [
        dot({ sprite: { texture: "star" }, size: 20, render: { softness: 1 } }),
        lens,
        dot({ render: { mode: "mesh" } }),
      ],
    };
    const world = await worldOf();
    const host = await openManaged(world);
    const view = replaceView(host, new ParticleView(world, READ_SCENE));
    host.draw();
    await view.prepare(effect, host.renderer, host.scene, host.camera);
    const spies = (host.gl ? ["linkProgram"] : ["createShaderModule", "createRenderPipeline"]).map((name) =>
      vi.spyOn(host.gl ?? host.device, name),
    );
    onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
    world.play(effect);
    world.update(0.01);
    expect(host.draw().measure().sum).toBeGreaterThan(30);
    expect(spies.flatMap((spy) => spy.mock.calls)).toHaveLength(0);
  });

  test("columns of several rows are drawn whole as they grow, and are freed", async () => {
    const world = await worldOf();
    const host = await open(world);
    const { memory } = host.renderer.info;
    host.draw();
    const before = [memory.textures, memory.geometries];
    // Only the last three of 9000 are in view.
    const offset = { x: "(id - 8998) * 10", y: "(id - 8998) * 24" };
    const effect = {
      emit: { bursts: [{ count: 10 }, { time: 1, count: 8990 }] },
      capacity: 9000,
      offset,
      size: 4,
    };
    world.play(dot(effect));
    world.play(dot({ offset: { x: -20 }, size: 2 }));
    for (const [seconds, sum] of [
      [0.5, 4],
      [1, 4 + 3 * 16],
    ]) {
      for (let step = 0; step < 10; step++) world.update(seconds / 10);
      expect(host.draw().measure().sum).toBeCloseTo(sum, 1);
    }
    host.view.dispose();
    expect([memory.textures, memory.geometries]).toEqual(before);
  });

  test("in perspective, under a turned and mirrored view, ready effects look as under a WebGLRenderer", async () => {
    const world = await worldOf(campfire, {
      ...dot({ life: 2, speed: 2, size: 0.3, trail: {} }),
      emit: { rate: 8 },
    });
    for (let step = 0; step < 10; step++) world.update(0.1);
    const [expected, actual] = [openThree(world), await open(world)].map(({ view, draw }) => {
      view.scale.set(-12, 12, 12);
      view.rotation.set(0.3, 0.5, 0.1);
      return draw(perspective());
    });
    expect(expected.measure().sum).toBeGreaterThan(50);
    expect(differing(actual, expected, 2)).toBe(0);
  });

  test("a view outlives its renderer", async () => {
    const { renderer, scene, camera, draw } = await open(await worldOf(dot()));
    const first = await new THREE.WebGPURenderer({ forceWebGL: !renderer.backend.isWebGPUBackend }).init();
    first.render(scene, camera);
    await first.dispose();
    expect(draw().measure().sum).toBeCloseTo(64, 1);
  });

  test("a render inside a render leaves the outer one's order alone", async () => {
    const pair = dot({
      emit: { bursts: [{ count: 2 }] },
      offset: { z: "id * 20 - 10" },
      onSpawn: ["r = id", "g = 0", "b = 1 - id"],
      render: { sort: true },
    });
    const { renderer, scene, camera, draw } = await open(await worldOf(pair));
    const behind = camera.clone().translateZ(-200).rotateY(Math.PI);
    const target = new THREE.RenderTarget(8, 8);
    onTestFinished(() => target.dispose());
    const mirror = sprite({ opacity: 0 });
    mirror.onBeforeRender = () => {
      mirror.visible = false;
      renderer.setRenderTarget(target);
      renderer.render(scene, behind);
      renderer.setRenderTarget(null);
      mirror.visible = true;
    };
    draw();
    scene.add(mirror);
    for (mirror.renderOrder of [-1, 1]) expectPixel(draw().at(0, 0), [255, 0, 0]);
  });
});

test.each([
  ["WebGPU", false],
  ["WebGL", true],
])("Fiber draws with a WebGPURenderer on %s", async (_, forceWebGL) => {
  const holder = document.body.appendChild(document.createElement("div"));
  holder.style.cssText = "width: 64px; height: 64px";
  const root = createRoot(holder);
  onTestFinished(() => (root.unmount(), holder.remove()));
  let state;
  const settings = {
    orthographic: true,
    flat: true,
    dpr: 1,
    gl: ({ canvas }) => new THREE.WebGPURenderer({ canvas, forceWebGL }).init(),
    onCreated: (made) => (state = made),
  };
  root.render(
    h(Canvas, settings, h(ParticleWorld, null, h(Particles, { effect: dot(), position: [10, 0, 0] }))),
  );
  await vi.waitFor(
    () => {
      state.gl.render(state.scene, state.camera);
      expect(screenshotOfCanvas(state.gl.domElement).measure()).toMatchObject({
        width: 8,
        x: expect.closeTo(10, 1),
      });
    },
    { timeout: 20_000 },
  );
  expect(Boolean(state.gl.backend.isWebGPUBackend)).toBe(!forceWebGL);
});

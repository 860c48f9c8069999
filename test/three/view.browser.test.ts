import { ParticleView, shapeOf } from "sparkdrift/three";
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { WebGPURenderer } from "three/webgpu";
import { describe, expect, test } from "vitest";
import { differing, dot, logged, openRegl, openThree, worldOf } from "../drawing/hosts.js";
import { cells, expectPixel } from "../regl/scene.js";

const at = (position, layer = {}) => dot({ shape: { position }, ...layer });

function plane(material, x = 0, z = 0, side = 16) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(side, side), material);
  mesh.position.set(x, 0, z);
  return mesh;
}

/** A unit to the pixel at z = 0. */
function perspective() {
  const camera = new THREE.PerspectiveCamera(90, 1, 1, 200);
  camera.position.z = 32;
  return camera;
}

describe("cameras and transforms", () => {
  test("a perspective camera draws what regl does from its matrices", async () => {
    const cloud = {
      emit: { bursts: [{ count: 12 }] },
      shape: { type: "sphere", radius: 14 },
      color: ["#ff0000", "#00ffff"],
      speed: 30,
    };
    const world = await worldOf(
      dot({ ...cloud, render: { mode: "mesh" } }),
      dot({ ...cloud, trail: {}, render: { sort: true } }),
    );
    world.update(0.1);
    const camera = perspective();
    camera.position.set(20, 15, 25);
    camera.lookAt(0, 0, 0);
    const image = openThree(world).draw(camera);
    const matrices = {
      view: camera.matrixWorldInverse.elements,
      projection: camera.projectionMatrix.elements,
    };
    expect(image.measure().sum).toBeGreaterThan(100);
    expect(differing(image, openRegl(world).draw(matrices), 2)).toBe(0);
  });

  test("a parent moves, turns and scales the particles, and a mirror keeps a mesh's faces", async () => {
    const world = await worldOf(at({ x: 5 }, { size: 4 }));
    const { scene, view, draw } = openThree(world);
    const parent = new THREE.Group().add(view);
    scene.add(parent);
    parent.position.x = -6;
    parent.rotation.z = Math.PI / 2;
    parent.scale.setScalar(2);
    expect(draw().measure()).toMatchObject({
      x: expect.closeTo(-6),
      y: expect.closeTo(10),
      width: 8,
      height: 8,
    });

    world.play(at({ x: -5 }, { size: 4, render: { mode: "mesh", axis: { z: 1 } } }));
    world.update(0.01);
    parent.scale.y = -2;
    // The face toward +z, in daylight: 0.4 + 0.7 × 0.48.
    expectPixel(draw().at(-6, -10), [188, 188, 188]);
  });

  test("each render sorts and culls for its own camera", async () => {
    const pair = { emit: { bursts: [{ count: 2 }] }, shape: { position: { z: "5 - 10 * id" } } };
    const world = await worldOf(
      dot({ ...pair, color: "id < 1 ? #ff0000 : #0000ff", render: { sort: true } }),
    );
    const { renderer, camera, draw } = openThree(world);
    expectPixel(draw().at(0, 0), [255, 0, 0]);
    camera.position.z = -100;
    camera.lookAt(0, 0, 0);
    expectPixel(draw().at(0, 0), [0, 0, 255]);
    expect(renderer.info.render.calls).toBe(1);
    camera.position.x = 500;
    draw();
    expect(renderer.info.render.calls).toBe(0);
  });

  test("each camera of an array gets its own image", async () => {
    const { draw } = openThree(await worldOf(at({ x: 300 }, { size: 16 })), undefined, {});
    const cameras = [0, 1].map((index) => {
      const camera = Object.assign(perspective(), { viewport: new THREE.Vector4(32 * index, 16, 32, 32) });
      camera.position.set(300, 0, 32 * (1 + index));
      camera.updateMatrixWorld();
      return camera;
    });
    const { sum, x } = draw(new THREE.ArrayCamera(cameras)).measure();
    expect(sum).toBeCloseTo(64 + 16, 0);
    expect(x).toBeCloseTo((-16 * 64 + 16 * 16) / 80, 1);
  });

  test("visible, layers, clipping planes and an override material hide it, and rays pass through", async () => {
    const { renderer, scene, camera, view, draw } = openThree(await worldOf(at({ x: 10 })));
    for (const hide of [
      (on) => (view.visible = !on),
      (on) => view.layers.set(on ? 1 : 0),
      (on) => (scene.overrideMaterial = on ? new THREE.MeshBasicMaterial() : null),
      (on) => (renderer.clippingPlanes = on ? [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 0)] : []),
    ]) {
      hide(true);
      expect(draw().measure().sum).toBe(0);
      hide(false);
      expect(draw().measure().sum).toBeCloseTo(64, 0);
    }
    const rays = new THREE.Raycaster();
    rays.setFromCamera(new THREE.Vector2(), camera);
    expect(rays.intersectObject(scene)).toEqual([]);
  });
});

describe("depth", () => {
  test.each([undefined, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }])(
    "geometry hides what is behind it, with %o",
    async (settings) => {
      const world = await worldOf(at({ x: -8, z: -1 }), at({ x: 8, z: 1 }));
      const { scene, draw } = openThree(world, undefined, settings);
      scene.add(plane(new THREE.MeshBasicMaterial({ color: "#0000ff" }), 0, 0, 40));
      const image = draw(perspective());
      expectPixel(image.at(-8, 0), [0, 0, 255]);
      expectPixel(image.at(8, 0), [255, 255, 255]);
    },
  );

  test.each([undefined, { reversedDepthBuffer: true }])(
    "halfway through its softness a particle is half as strong, with %o",
    async (settings) => {
      const { renderer, scene, view, draw } = openThree(
        await worldOf(at({ z: 2 }, { render: { softness: 4 } })),
        undefined,
        settings,
      );
      const wall = plane(new THREE.MeshBasicMaterial({ color: "#000000" }));
      const target = new THREE.WebGLRenderTarget(64, 64, { depthTexture: new THREE.DepthTexture(64, 64) });
      const camera = perspective();
      renderer.setRenderTarget(target);
      renderer.render(wall, camera);
      renderer.setRenderTarget(null);
      view.depth = target.depthTexture;
      scene.add(wall);
      expectPixel(draw(camera).at(0, 0), [128, 128, 128]);
    },
  );
});

describe("a particle has the colour of three's own material", () => {
  const SETUPS = {
    "by default": () => {},
    "in linear output": ({ renderer }) => (renderer.outputColorSpace = THREE.LinearSRGBColorSpace),
    "with ACES": ({ renderer }) => (renderer.toneMapping = THREE.ACESFilmicToneMapping),
    "in Fog": ({ scene }) => (scene.fog = new THREE.Fog("#4080c0", 70, 170)),
    "in FogExp2, with AgX": ({ scene, renderer }) => {
      scene.fog = new THREE.FogExp2("#4080c0", 0.008);
      renderer.toneMapping = THREE.AgXToneMapping;
    },
  };

  test.each(
    Object.entries(SETUPS).flatMap(([name, setUp]) => [
      [name, "directly", setUp],
      [name, "through EffectComposer", setUp],
    ]),
  )("%s, %s", async (_, way, setUp) => {
    const host = openThree(await worldOf(at({ x: -10 }, { color: "#e08030", alpha: 0.6 })), [0.1, 0.1, 0.3]);
    host.scene.add(
      plane(new THREE.MeshBasicMaterial({ color: "#e08030", opacity: 0.6, transparent: true }), 10),
    );
    setUp(host);
    const composer = new EffectComposer(host.renderer);
    composer.addPass(new RenderPass(host.scene, host.camera));
    composer.addPass(new OutputPass());
    const image = way === "directly" ? host.draw() : (composer.render(), host.read());
    composer.dispose();
    expectPixel(image.at(-10, 0), image.at(10, 0));
    expect(image.at(-10, 0)[0]).toBeGreaterThan(image.at(0, 20)[0] + 40);
  });

  test("and added light fades in fog", async () => {
    const { scene, draw } = openThree(await worldOf(dot({ render: { blend: "additive" } })));
    scene.fog = new THREE.Fog("#ff0000", 50, 150);
    expectPixel(draw().at(0, 0), [128, 128, 128]);
  });

  test("and a lit one that of a Lambert material, under a turned parent", async () => {
    const { scene, view, draw } = openThree(
      await worldOf(at({ y: 10 }, { color: "#e08030", render: { mode: "mesh", axis: { z: 1 } } })),
    );
    const sun = new THREE.DirectionalLight("#c0e0ff", 2);
    sun.position.set(1, 2, 2);
    view.rotation.set(Math.PI / 2, 0, Math.PI / 2);
    scene.add(
      sun,
      new THREE.AmbientLight("#ffc0c0", 0.5),
      plane(new THREE.MeshLambertMaterial({ color: "#e08030" }), 10),
    );
    const image = draw();
    expectPixel(image.at(-10, 0), image.at(10, 0));
    expect(image.at(-10, 0)[0]).toBeGreaterThan(100);
  });
});

test("a particle's light falls on three's materials at once, and compiles nothing as it comes and goes", async () => {
  const world = await worldOf();
  const { renderer, scene, draw } = openThree(world);
  scene.add(plane(new THREE.MeshLambertMaterial(), 0, 0, 64));
  expect(draw().measure().sum).toBe(0);
  const programs = renderer.info.programs.length;
  const lamp = world.play(
    at(
      { x: 10.5, y: 0.5, z: 10 },
      { color: "#ff0000", light: { intensity: 0.8, radius: 40 }, render: { mode: "none" } },
    ),
  );
  world.update(0.01);
  // At a quarter of the radius: 0.8 × 0.75² × three's window (1 − 0.25⁴)² = 0.4465, which is 178 in sRGB.
  expectPixel(draw().at(10, 0), [178, 0, 0]);
  lamp.kill();
  expect(draw().measure().sum).toBe(0);
  expect(renderer.info.programs.length).toBe(programs);
  expect(new ParticleView(world, { lights: 0 }).getObjectsByProperty("isLight", true)).toEqual([]);
  expect(() => new ParticleView(world, { lights: 9 })).toThrow(
    "lights: expected a whole number from 0 to 8, found 9",
  );
});

test("an emitter follows an object through both their parents, until it is let go", async () => {
  const world = await worldOf();
  const { scene, view, draw } = openThree(world);
  const hand = new THREE.Object3D();
  const arm = new THREE.Group().add(hand);
  scene.add(arm);
  view.position.set(3, 4, 0);
  hand.position.x = 10;
  const emitter = world.play(at({ x: 5 }, { space: "local" }), view.placeOf(hand));
  const letGo = view.follow(emitter, hand);
  const place = () => (world.update(0.01), draw().measure());
  expect(place()).toMatchObject({ x: expect.closeTo(15), y: expect.closeTo(0) });
  arm.rotation.z = Math.PI / 2;
  expect(place()).toMatchObject({ x: expect.closeTo(0), y: expect.closeTo(15) });
  arm.rotation.z = Math.PI;
  expect(place()).toMatchObject({ x: expect.closeTo(-15), y: expect.closeTo(0) });
  letGo();
  arm.rotation.z = 0;
  draw();
  expect(place().x).toBeCloseTo(-15);
});

test("births cover a geometry, indexed or not, within its draw range", async () => {
  const ring = new THREE.RingGeometry(10, 20, 64);
  const half = ring.toNonIndexed();
  half.setDrawRange(0, 32 * 6);
  for (const [geometry, lowest] of [
    [ring, -20],
    [half, 0],
  ]) {
    const world = await worldOf();
    const emitter = world.play(dot({ emit: { bursts: [{ count: 2000 }] }, shape: shapeOf(geometry) }));
    world.update(0.01);
    const { x, y } = emitter.read();
    const radii = Array.from(x, (_, index) => Math.hypot(x[index], y[index]));
    expect([Math.min(...radii), Math.max(...radii), Math.min(...y)].map(Math.round)).toEqual([
      10,
      20,
      lowest,
    ]);
  }
  expect(() => shapeOf(new THREE.Mesh())).toThrow(/expected a BufferGeometry/);
  expect(() => shapeOf(new THREE.BufferGeometry())).toThrow(/no "position"/);
});

describe("three's textures", () => {
  const canvas = () => cells(["#f00", "#0f0", "#00f", "#fff"], 2, 8);
  test.each(
    Object.entries({
      canvas: () => new THREE.CanvasTexture(canvas()),
      unflipped: () => Object.assign(new THREE.CanvasTexture(canvas()), { flipY: false }),
      data: () =>
        new THREE.DataTexture(
          new Uint8Array(canvas().getContext("2d").getImageData(0, 0, 16, 16).data),
          16,
          16,
        ),
      bitmap: async () => new THREE.CanvasTexture(await createImageBitmap(canvas())),
      loading: () => new THREE.TextureLoader().load(canvas().toDataURL()),
    }),
  )("%s: the way up that a mesh shows it", async (_, create) => {
    const { scene, view, draw } = openThree(
      await worldOf(at({ x: -10 }, { size: 16, sprite: { texture: "own" } })),
    );
    const map = await create();
    await view.textures.set("own", map);
    map.needsUpdate = true;
    scene.add(plane(new THREE.MeshBasicMaterial({ map }), 10));
    const image = draw();
    for (const [x, y] of [
      [-4, 4],
      [4, 4],
      [-4, -4],
    ])
      expectPixel(image.at(x - 10, y), image.at(x + 10, y));
    expect(image.at(-14, 4)).not.toEqual(image.at(-14, -4));
  });

  test("one whose pixels are on the GPU is refused", async () => {
    const view = new ParticleView(await worldOf());
    expect(() => view.textures.set("own", new THREE.WebGLRenderTarget(4, 4).texture)).toThrow(
      /render-target texture cannot be copied/,
    );
  });
});

test("a WebGPURenderer is told, once, that it cannot draw", async () => {
  const errors = logged("error");
  const renderer = new WebGPURenderer({ forceWebGL: true });
  await renderer.init();
  const scene = new THREE.Scene().add(new ParticleView(await worldOf(dot())));
  for (let frame = 0; frame < 3; frame++) renderer.render(scene, perspective());
  renderer.dispose();
  expect(errors()).toEqual([expect.stringContaining("needs a WebGLRenderer")]);
});

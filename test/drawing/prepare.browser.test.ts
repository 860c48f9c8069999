import { campfire, explosion, fireworks, portal } from "sparkdrift/effects";
import { bloom, distortion, ssao } from "sparkdrift/filters";
import { ParticleView } from "sparkdrift/three";
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cells, expectPixel } from "../regl/scene.js";
import { open, wall } from "../regl/staging.js";
import { differing, dot, logged, openThree, RENDERERS, worldOf } from "./hosts.js";

const COSTLY = [
  "compileShader",
  "linkProgram",
  "createTexture",
  "texImage2D",
  "texStorage2D",
  "texSubImage2D",
];

/** Gives the names of the calls made since. */
function watch(gl, names = COSTLY) {
  const calls: string[] = [];
  for (const name of names.filter((one) => gl[one])) {
    const call = gl[name];
    gl[name] = (...given) => (calls.push(name), call.apply(gl, given));
    onTestFinished(() => void delete gl[name]);
  }
  return calls;
}

/** Plays each effect to its end twice, the second time mirrored and tinted. Gives the number of draw calls. */
function playAll(world, gl, effects, render) {
  // Only the calls matter here, so they are not rasterised.
  const draws = [gl, gl.getExtension("ANGLE_instanced_arrays") ?? {}].flatMap((owner) =>
    Object.keys(Object.getPrototypeOf(owner))
      .filter((name) => /^draw(Arrays|Elements)/.test(name))
      .map((name) => vi.spyOn(owner, name).mockImplementation(() => {})),
  );
  for (const isSecond of [false, true]) {
    const emitters = effects.map((effect) => world.play(effect));
    for (const emitter of isSecond ? emitters : []) {
      emitter.setScale({ x: -1, y: 1, z: 1 });
      emitter.tint = "#80c0ff";
    }
    for (let frame = 0; frame < 8; frame++) {
      for (let step = 0; step <= frame; step++) world.update(0.1);
      render();
    }
    for (const emitter of emitters) emitter.kill();
    render();
  }
  const count = draws.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  for (const spy of draws) spy.mockRestore();
  return count;
}

const HEAT = dot({ size: 2, sprite: { texture: "soft" }, render: { distortion: 0.1, softness: 1 } });
const CUBE = dot({ size: { overLife: [1, 2] }, life: 1, render: { mode: "mesh", mesh: "cube" } });
const pictured = (texture) => dot({ sprite: { texture }, life: 9, alpha: { overLife: [1, 1, 0] } });

function urlOf(color) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 4, height: 4 });
  Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, 4, 4);
  return canvas.toDataURL();
}

describe.each(RENDERERS)("%s", (name, openHost) => {
  async function start() {
    logged("warn");
    const world = await worldOf();
    const host = await openHost(world);
    return {
      ...host,
      world,
      prepare: (effect) => host.view.prepare(effect, host.renderer, host.scene, host.camera),
    };
  }

  test("a material's textures are loaded and uploaded too", async () => {
    const { world, gl, draw, prepare } = await start();
    const effect = dot({
      textures: { paint: urlOf("#00f") },
      onPixel: ["r = 0 * noise(u)", "g = sample(paint, u, v).g"],
      render: { dissolve: {} },
    });
    await prepare(effect);
    draw();
    const calls = watch(gl);
    world.play(effect);
    world.update(0.01);
    expectPixel(draw().at(0, 0), [0, 0, 255]);
    expect(calls).toEqual([]);
  });

  test("prepared effects compile and upload nothing, however often they play", async () => {
    const { world, gl, draw, prepare } = await start();
    const effects = [
      explosion,
      world.load(fireworks),
      JSON.stringify(CUBE),
      dot({ render: { blend: "glow" } }),
    ];
    draw();
    await Promise.all(effects.map(prepare));
    const calls = watch(gl);
    playAll(world, gl, effects, draw);
    expect(calls).toEqual([]);
    world.play(pictured(urlOf("#123")));
    world.play(dot({ size: { overLife: [8, 9] }, life: 1 }));
    world.update(0.01);
    draw();
    expect(calls).toContain("createTexture");
  });

  test("a URL is awaited, what plays is left as it is, and unload frees the textures", async () => {
    const { world, gl, draw, prepare } = await start();
    world.play(dot({ shape: { position: { x: 16 } } }));
    world.update(0.01);
    const before = draw();
    const effect = pictured(urlOf("#0f0"));
    await prepare(effect);
    await prepare(effect);
    expect(world.count).toBe(1);
    expect(differing(draw(), before, 0)).toBe(0);
    const calls = watch(gl, [...COSTLY, "deleteTexture"]);
    // More than a world keeps of those that do not play.
    for (let size = 1; size < 70; size++) world.load(dot({ size }));
    const emitter = world.play(effect);
    world.update(0.01);
    expectPixel(draw().at(0, 0), [0, 255, 0]);
    emitter.kill();
    draw();
    expect(calls).toEqual([]);
    world.unload(effect);
    expect(calls).toEqual(["deleteTexture", "deleteTexture"]);
  });

  test("a bad effect or image is refused, and disposing ends the wait and frees the textures", async () => {
    const { gl, view, prepare } = await start();
    await expect(prepare({ sizes: 1 })).rejects.toThrow("sizes");
    await expect(prepare(pictured("data:image/png,none"))).rejects.toThrow("no image could be loaded");
    if (name !== "regl") await expect(view.prepare(dot())).rejects.toThrow("prepare: renderer");
    await view.textures.set("red", cells(["#f00"], 1, 4));
    await prepare(dot({ sprite: { texture: "red" } }));
    const calls = watch(gl, [...COSTLY, "deleteTexture"]);
    const waiting = prepare(pictured(urlOf("#00f")));
    view.dispose();
    await waiting;
    expect(calls).toEqual(["deleteTexture"]);
  });

  // three has its own use of the extension. A software renderer lacks it, so it is stood in for.
  test.skipIf(name === "three")("no link is waited for until the browser has finished it", async () => {
    const { gl, prepare } = await start();
    const COMPLETION_STATUS_KHR = 0x91b1;
    const { getExtension, getProgramParameter } = gl;
    const asked = [];
    let polls = 0;
    const spies = [
      vi
        .spyOn(gl, "getExtension")
        .mockImplementation((one) =>
          one === "KHR_parallel_shader_compile" ? { COMPLETION_STATUS_KHR } : getExtension.call(gl, one),
        ),
      vi
        .spyOn(gl, "getProgramParameter")
        .mockImplementation((program, key) =>
          key === COMPLETION_STATUS_KHR
            ? ++polls > 3
            : (asked.push(polls), getProgramParameter.call(gl, program, key)),
        ),
    ];
    onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
    await prepare(dot({ sprite: { texture: "ring", pivot: { x: 0.1, y: 0 } } }));
    expect(asked[0]).toBeGreaterThan(3);
  });
});

test.each(["canvas", "composer"])(
  "three, with fog, tone mapping, clipping and lights, to a %s",
  async (to) => {
    const world = await worldOf();
    const { renderer, gl, scene, camera, view: plain } = openThree(world, undefined, { antialias: true });
    scene.remove(plain);
    const view = new ParticleView(world, { readScene: true });
    onTestFinished(() => view.dispose());
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    scene.fog = new THREE.FogExp2("#888", 0.001);
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(64, 64), new THREE.MeshLambertMaterial());
    scene.add(floor.translateZ(-5), new THREE.DirectionalLight());
    const composer = new EffectComposer(renderer);
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new OutputPass());
    const render = () => (to === "canvas" ? renderer.render(scene, camera) : composer.render());
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0), 20)];
    const effects = [campfire, HEAT];
    // Before any render, and before the view and its lights are in the scene.
    await view.prepare(campfire, renderer, scene, camera);
    scene.add(view);
    render();
    render();
    await view.prepare(HEAT, renderer, scene, camera);
    const calls = watch(gl);
    expect(playAll(world, gl, effects, render)).toBeGreaterThan(100);
    expect(calls).toEqual([]);
    expect(gl.getError()).toBe(0);
  },
);

test.skipIf(THREE.REVISION === "170")("a stage prepares its filters and techniques too", async () => {
  const filters = [ssao(), distortion(), bloom()];
  const { stage, gl, canvas } = await open({
    camera: {},
    filters,
    antialias: true,
    fog: { near: 5, far: 50 },
  });
  const effects = [portal, HEAT, CUBE];
  const floor = wall({ z: -3 });
  stage.add(floor);
  stage.render();
  for (const effect of effects) await stage.prepare(effect);
  const calls = watch(gl);
  playAll(stage.world, gl, effects, stage.render);
  expect(calls).toEqual([]);
  canvas.style.width = "100px";
  await expect.poll(() => (stage.render(), canvas.width)).toBe(100);
  calls.length = 0;
  playAll(stage.world, gl, [HEAT], stage.render);
  expect(calls).toEqual([]);
});

test.skipIf(THREE.REVISION === "170")("a stage's very first frame is prepared", async () => {
  const { stage, gl, capture } = await open({ filters: [bloom()] });
  const effect = pictured(urlOf("#0f0"));
  await stage.prepare(effect);
  const calls = watch(gl);
  stage.play(effect);
  expect(capture().at(0, 0)[1]).toBe(255);
  expect(calls).toEqual([]);
  stage.dispose();
  await expect(stage.prepare(effect)).rejects.toThrow("disposed");
});

import * as THREE from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { differing, dot, NODE_BACK_ENDS, openThree, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";

const BLACK = [0, 0, 0];
const GEOMETRY = new THREE.BoxGeometry();
/** The first shades the second, and the third is off the screen. */
const DEBRIS = [
  { offset: { x: -2, y: 8, z: 20 }, size: 10, rotation: 30, color: "#ff8040" },
  { offset: { x: -16, y: 8, z: 0 }, size: 16, rotation: 0, color: "#80c0ff" },
  { offset: { x: 48, y: -16, z: 20 }, size: 8, rotation: 45, color: "#ffffff" },
];

function layerOf(piece, render = {}) {
  return dot({
    ...piece,
    render: { mode: "mesh", mesh: GEOMETRY, axis: { y: 1 }, material: "stone", ...render },
  });
}

function instancesOf(material) {
  const mesh = new THREE.InstancedMesh(GEOMETRY, material, DEBRIS.length);
  DEBRIS.forEach(({ offset, size, rotation, color }, index) => {
    const matrix = new THREE.Matrix4().makeRotationY(THREE.MathUtils.degToRad(rotation));
    mesh.setMatrixAt(
      index,
      matrix.scale(new THREE.Vector3().setScalar(size)).setPosition(offset.x, offset.y, offset.z),
    );
    mesh.setColorAt(index, new THREE.Color(color));
  });
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

function stone() {
  const map = new THREE.DataTexture(
    Uint8Array.of(255, 255, 255, 255, 90, 255, 90, 255, 255, 90, 90, 255, 90, 90, 255, 255),
    2,
    2,
  );
  map.needsUpdate = true;
  return new THREE.MeshStandardMaterial({ color: "#e0e0c0", roughness: 0.6, map });
}

const HOSTS = [
  ["WebGLRenderer", (world) => openThree(world)],
  ...NODE_BACK_ENDS.map(([name, open]) => [name, (world) => open(world, BLACK, undefined, true)]),
];

describe.each(HOSTS)("%s", (_, open) => {
  test.each(["DirectionalLight", "PointLight"])(
    "debris under a %s has the pixels and shadows of an InstancedMesh",
    async (kind) => {
      const { renderer, scene, view, draw } = await open(
        await worldOf({ layers: DEBRIS.map((piece) => layerOf(piece)) }),
      );
      renderer.shadowMap.enabled = true;
      onTestFinished(() => void (renderer.shadowMap.enabled = false));
      const light =
        kind === "PointLight" ? new THREE.PointLight("#fff", 6e4) : new THREE.DirectionalLight("#fff", 3);
      light.position.set(100, 0, 100);
      light.castShadow = true;
      light.shadow.mapSize.setScalar(128);
      light.shadow.normalBias = 1.5;
      Object.assign(light.shadow.camera, { left: -64, right: 64, top: 64, bottom: -64 });
      const floor = new THREE.Mesh(new THREE.PlaneGeometry(64, 64), new THREE.MeshLambertMaterial());
      floor.receiveShadow = true;
      scene.add(light, floor.translateZ(-12), new THREE.AmbientLight("#fff", 0.2));
      const material = stone();
      const before = { ...material };
      view.materials.set("stone", material);
      const actual = draw();
      expect({ ...material }).toEqual(before);

      view.visible = false;
      scene.add(instancesOf(material));
      // A WebGPURenderer draws shadows once in an animation frame.
      await new Promise(requestAnimationFrame);
      const expected = draw();
      expect(differing(actual, expected, 2)).toBeLessThanOrEqual(4);
      scene.children.at(-1).count = 2;
      await new Promise(requestAnimationFrame);
      expect(differing(actual, draw(), 32)).toBeGreaterThan(40);
    },
  );

  test("curves and a scale apply, with a prepared material, and beside an onPixel", async () => {
    const piece = { life: 2, size: { overLife: [8, 24] }, color: { overLife: ["#f00", "#00f"] } };
    const effect = {
      layers: [
        layerOf({ ...piece, offset: { x: -16 } }, { scale: { y: 2 } }),
        layerOf({ ...piece, offset: { x: 16 }, onPixel: ["g = 1"] }),
      ],
    };
    const world = await worldOf();
    const { renderer, scene, camera, view, draw, gl, device } = await open(world);
    view.materials.set("stone", new THREE.MeshBasicMaterial());
    draw();
    await view.prepare(effect, renderer, scene, camera);
    const compiles = gl ? vi.spyOn(gl, "linkProgram") : vi.spyOn(device, "createRenderPipeline");
    onTestFinished(() => compiles.mockRestore());
    world.play(effect);
    for (let step = 0; step < 10; step++) world.update(0.1);
    const shot = draw();
    for (const [x, y] of [
      [-23, 15],
      [23, 7],
    ])
      expectPixel(shot.at(x, y), [128, 0, 128]);
    expect(shot.measure().sum / 0.5).toBeCloseTo(16 * 32 + 16 * 16, -1);
    expect(compiles).not.toHaveBeenCalled();
  });

  test("alpha multiplies the opacity, changes show, and without the name the layer is as usual", async () => {
    const { scene, view, draw } = await open(
      await worldOf(layerOf({ size: 16, color: "#ff0", alpha: 0.5 }, { lit: false })),
    );
    expectPixel(draw().at(0, 0), [255, 255, 0]);
    const material = new THREE.MeshBasicMaterial({ color: "#f00", transparent: true, opacity: 0.8 });
    const twin = new THREE.Mesh(GEOMETRY, new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.4 }));
    twin.scale.setScalar(8);
    scene.add(twin.translateX(20));
    view.materials.set("stone", material);
    for (const [color, seen] of [
      ["#f0f", "#f00"],
      ["#0ff", "#0f0"],
    ]) {
      material.color.set(color);
      twin.material.color.set(seen);
      const shot = draw();
      expectPixel(shot.at(0, 0), shot.at(20, 0));
    }
    view.materials.delete("stone");
    expectPixel(draw().at(0, 0), [255, 255, 0]);
  });
});

test("what is no mesh's material is refused", async () => {
  const { materials } = openThree(await worldOf()).view;
  expect(() => materials.set("stone", new THREE.Texture())).toThrow("a three.js Material");
  expect(() => materials.set("stone", new THREE.SpriteMaterial())).toThrow("SpriteMaterial");
});

test("a ShaderMaterial gets the placed vertices, and keeps its own uniforms", async () => {
  const { view, draw } = openThree(await worldOf(layerOf({ size: 8, offset: { x: 10 } })));
  const material = new THREE.ShaderMaterial({
    uniforms: { aspect: { value: new THREE.Vector4(0, 1, 0, 1) } },
    fragmentShader: "uniform vec4 aspect; void main() { gl_FragColor = aspect; }",
  });
  view.materials.set("stone", material);
  expect(draw().measure(1)).toMatchObject({ sum: 64, x: 10 });
  expect(Object.keys(material.uniforms)).toEqual(["aspect"]);
});

test.for(NODE_BACK_ENDS)("in %s a node material's nodes follow the placing", async ([, open]) => {
  const { MeshBasicNodeMaterial } = await import("three/webgpu");
  const { positionLocal, vec3 } = await import("three/tsl");
  const { view, draw } = await open(await worldOf(layerOf({ size: 8, offset: { x: 10 }, color: "#ff0" })));
  view.materials.set(
    "stone",
    new MeshBasicNodeMaterial({ colorNode: vec3(0, 1, 1), positionNode: positionLocal.add(vec3(0, 6, 0)) }),
  );
  const shot = draw();
  expect(shot.measure(1)).toMatchObject({ sum: 64, x: 10, y: 6 });
  expectPixel(shot.at(10, 6), [0, 255, 0]);
});

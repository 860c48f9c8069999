import * as THREE from "three";
import { describe, expect, test, vi } from "vitest";
import { differing, dot, NODE_BACK_ENDS, openThree, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";
import { drawBoth, placed } from "./lit.js";

const COLOR = "#e0c090";
const BLACK = [0, 0, 0];
const NIGHT = [25, 39, 63];
const SHAPE = new THREE.SphereGeometry(0.5, 24, 12).rotateX(Math.PI / 2);
const BALL = dot({ size: 60, color: COLOR, render: { mode: "mesh", mesh: SHAPE, axis: { z: 1 } } });

function ballOf(material) {
  const ball = new THREE.Mesh(SHAPE, material);
  ball.scale.setScalar(60);
  return ball;
}

/** An equirectangular map of the linear colour in each direction. */
function environmentOf(colorAt) {
  const [width, height] = [64, 32];
  const data = new Uint16Array(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    const around = 2 * Math.PI * (((at % width) + 0.5) / width - 0.5);
    const up = Math.PI * ((Math.floor(at / width) + 0.5) / height - 0.5);
    const color = colorAt(Math.cos(up) * Math.cos(around), Math.sin(up), Math.cos(up) * Math.sin(around));
    data.set([...color, 1].map(THREE.DataUtils.toHalfFloat), 4 * at);
  }
  const texture = new THREE.DataTexture(data, width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  texture.mapping = THREE.EquirectangularReflectionMapping;
  texture.minFilter = texture.magFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

function cubeOf(side) {
  const face = new OffscreenCanvas(side, side);
  Object.assign(face.getContext("2d"), { fillStyle: `rgb(${NIGHT})` }).fillRect(0, 0, side, side);
  const cube = new THREE.CubeTexture(Array(6).fill(face));
  return Object.assign(cube, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
}

const HOSTS = [
  ["three", openThree],
  ...NODE_BACK_ENDS.slice(0, 1).map(([name, open]) => [name, (world) => open(world, BLACK, undefined, true)]),
];

describe.each(HOSTS)("in %s, a lit mesh has a matt material's pixels", (_, open) => {
  test("under a hemisphere light and three directional lights", async () => {
    const host = await open(await worldOf(BALL));
    host.view.rotation.z = Math.PI / 2;
    host.scene.add(
      placed(new THREE.HemisphereLight("#80b0ff", "#604010", 1), 1, 3, -1),
      placed(new THREE.DirectionalLight("#ff4020", 0.8), -3, 0, 1),
      placed(new THREE.DirectionalLight("#ffffff", 1), 1, 2, 2),
      placed(new THREE.DirectionalLight("#20ff40", 0.6), 1, -4, 0),
    );
    const material = new THREE.MeshLambertMaterial({ color: COLOR });
    expect(differing(...drawBoth(host, ballOf(material)), 2)).toBe(0);
  });
});

// Newer releases take seconds to filter a map on a software rasteriser.
test.runIf(THREE.REVISION === "170")(
  "an environment's light is measured by prepare, and again when it turns",
  async () => {
    const host = openThree(await worldOf(BALL));
    const { renderer, scene, camera, view } = host;
    const material = new THREE.MeshPhysicalMaterial({ color: COLOR, specularIntensity: 0 });
    scene.environment = environmentOf((x, y, z) => [1 + 0.8 * x, 1 + 0.8 * y, 0.3 + z * z]);
    scene.environmentIntensity = 0.4;
    await view.prepare(BALL, renderer, scene, camera);
    expect(differing(...drawBoth(host, ballOf(material)), 3)).toBe(0);

    scene.environmentRotation.set(0.5, 2, 0);
    // The user's own reads work while the measurement is under way.
    const before = host.draw().at(0, 0);
    await Promise.resolve();
    expectPixel(host.draw().at(0, 0), before);
    expect(before[0]).toBeGreaterThan(50);
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 0)];
    await vi.waitFor(() => expect(differing(...drawBoth(host, ballOf(material)), 3)).toBe(0), 30_000);
    expect(renderer.clippingPlanes).toHaveLength(1);
  },
);

test.each(HOSTS)("in %s, a night's environment leaves a lit layer dark", async (_, open) => {
  const { scene, draw } = await open(await worldOf({ ...BALL, color: "white" }));
  scene.environment = cubeOf(64);
  // One colour is its own filtered map, which newer releases take as it is.
  if (THREE.REVISION !== "170") {
    const mipmaps = [cubeOf(32)];
    Object.assign(scene.environment, { isPMREMTexture: true, mipmaps, generateMipmaps: false });
  }
  await vi.waitFor(() => expectPixel(draw().at(0, 0), NIGHT), 30_000);
});

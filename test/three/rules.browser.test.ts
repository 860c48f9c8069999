// Where three has a rule for its own objects, particles keep it.
import * as THREE from "three";
import { describe, expect, onTestFinished, test } from "vitest";
import { differing, dot, facing, FACING_FORMS, openThree, worldOf } from "../drawing/hosts.js";
import { expectPixel, ribbon } from "../regl/scene.js";

/** A unit to the pixel at z = 0. */
const perspective = () => new THREE.PerspectiveCamera(90, 1, 1, 200).translateZ(32);

/** Gives a function that draws hand-made batches from a camera. */
function openFrom() {
  let batches = [];
  const host = openThree({ batches: () => batches });
  return { ...host, draw: (camera, ...list) => ((batches = list), host.draw(camera)) };
}

describe("clipping", () => {
  // The cube is flattened into its front face by the orthographic camera alone.
  const FORMS = {
    ...Object.fromEntries(Object.keys(FACING_FORMS).map((form) => [form, () => facing(form, { size: 32 })])),
    ribbon: () =>
      ribbon(
        [
          [
            [0, 16],
            [0, -16],
          ],
        ],
        32,
      ),
  };

  test.each(Object.keys(FORMS))("a plane cuts a %s as it cuts a Sprite", (form) => {
    const { renderer, scene, camera, draw } = openFrom();
    const sprite = new THREE.Sprite();
    sprite.scale.setScalar(32);
    for (const from of form === "mesh" ? [camera] : [camera, perspective()]) {
      // The first takes the centre away, and the second leaves it.
      for (const constant of [-3, 5]) {
        renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0.6, 0.8, 0), constant)];
        scene.add(sprite);
        const expected = draw(from);
        scene.remove(sprite);
        expect(expected.measure().sum).toBeGreaterThan(300);
        expect(expected.measure().sum).toBeLessThan(800);
        expect(differing(draw(from, FORMS[form]()), expected, 2)).toBe(0);
      }
    }
  });

  test("an oblique near plane, such as a mirror's, cuts a billboard as it cuts a Sprite", () => {
    const { scene, draw } = openFrom();
    const camera = perspective();
    camera.projectionMatrix.elements[2] = 6.1;
    const sprite = new THREE.Sprite();
    sprite.scale.setScalar(32);
    const image = draw(camera, FORMS.billboard());
    scene.add(sprite);
    expect(image.measure().sum).toBeLessThan(800);
    expect(differing(image, draw(camera), 2)).toBe(0);
  });
});

describe("softness", () => {
  const moving = { emit: { rate: 30 }, life: 5, velocity: { x: 30 }, shape: { position: { x: -16, z: 2 } } };
  const LAYERS = {
    billboard: {},
    "local billboard": { space: "local" },
    "billboard with a curve": { life: 2, color: { start: "#ffffff", overLife: ["#ff0000", "#ff00ff"] } },
    mesh: {
      size: 2,
      shape: { position: { z: 1 } },
      render: { mode: "mesh", axis: { z: 1 }, blend: "alpha", lit: false },
    },
    ribbon: { ...moving, render: { mode: "ribbon" } },
    trail: {
      ...moving,
      emit: { bursts: [{ count: 1 }] },
      render: { mode: "none" },
      trail: { duration: 2, width: 1, alpha: 1, texture: "square" },
    },
  };

  async function drawScaled(layer, parentScale, emitterScale) {
    const world = await worldOf();
    const { renderer, scene, view, draw } = openThree(world);
    const scale = parentScale * emitterScale;
    world.play(dot({ shape: { position: { z: 2 } }, ...layer, render: { ...layer.render, softness: 4 } }), {
      scale: emitterScale,
    });
    for (let step = 0; step < 10; step++) world.update(0.1);
    scene.add(new THREE.Group().add(view));
    view.parent.scale.setScalar(parentScale);
    const camera = new THREE.PerspectiveCamera(90, 1, scale, 200 * scale).translateZ(32 * scale);
    const target = new THREE.WebGLRenderTarget(64, 64, { depthTexture: new THREE.DepthTexture(64, 64) });
    onTestFinished(() => target.dispose());
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(64 * scale, 64 * scale)), camera);
    renderer.setRenderTarget(null);
    view.depth = target.depthTexture;
    return draw(camera);
  }

  test.each(Object.keys(LAYERS))(
    "a %s has the same pixels under a parent's scale and an emitter's",
    async (name) => {
      const plain = await drawScaled(LAYERS[name], 1, 1);
      // It is halfway through its softness, and the curve is halfway to its end.
      expectPixel(plain.at(0, 0), name.includes("curve") ? [128, 0, 64] : [128, 128, 128]);
      for (const [parent, emitter] of [
        [0.1, 1],
        [1, 0.1],
        [0.1, 30],
      ])
        expect(differing(await drawScaled(LAYERS[name], parent, emitter), plain, 2)).toBe(0);
    },
  );

  test("emitters of one batch each have their own", async () => {
    const world = await worldOf();
    const { renderer, camera, view, draw } = openThree(world);
    const effect = dot({ render: { softness: 4 } });
    for (const scale of [1, 2]) world.play(effect, { position: { x: 24 * scale - 36, z: 2 }, scale });
    world.update(0.01);
    const target = new THREE.WebGLRenderTarget(64, 64, { depthTexture: new THREE.DepthTexture(64, 64) });
    renderer.setRenderTarget(target);
    renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(64, 64)), camera);
    renderer.setRenderTarget(null);
    view.depth = target.depthTexture;
    // 3t² − 2t³ at a half and at a quarter.
    expectPixel(draw().at(-12, 0), [128]);
    expectPixel(draw().at(12, 0), [40]);
  });
});

describe("in XR", () => {
  /** Its top is marked by reaching 16 units from the origin, on that side alone. */
  const stick = (form) => facing(form, { size: 4, uy: 0 }, { aspect: 4, pivot: { x: 0, y: -0.5 } });

  function openHeadset() {
    const host = openFrom();
    host.renderer.xr.isPresenting = true;
    onTestFinished(() => (host.renderer.xr.isPresenting = false));
    /** The angle of the stick on the screen, counter-clockwise from up, for a head that looks at it. */
    function angleOf(form, pitch, roll) {
      const head = new THREE.PerspectiveCamera(90, 1, 1, 200);
      head
        .rotateY(0.7)
        .rotateX(THREE.MathUtils.degToRad(pitch))
        .rotateZ(THREE.MathUtils.degToRad(roll))
        .translateZ(32);
      const { x, y, sum } = host.draw(head, stick(form)).measure();
      // Facing the viewer, it keeps all of its area.
      expect(Math.abs(sum - 64)).toBeLessThan(2);
      return THREE.MathUtils.radToDeg(Math.atan2(-x, y));
    }
    return { ...host, angleOf };
  }

  test.each(["billboard", "point", "stretched"])(
    "a %s stays upright as the head rolls, and turns with any other camera",
    (form) => {
      const { renderer, view, angleOf } = openHeadset();
      for (const [pitch, roll] of [
        [0, 0],
        [0, 30],
        [-60, -45],
        [40, 110],
      ])
        expect(Math.abs(angleOf(form, pitch, roll) + roll)).toBeLessThan(1);
      view.scale.z = -1;
      expect(Math.abs(angleOf(form, 0, 30) + 30)).toBeLessThan(1);
      view.scale.z = 1;
      renderer.xr.isPresenting = false;
      expect(Math.abs(angleOf(form, 0, 30))).toBeLessThan(1);
    },
  );

  test.each([90, -90])("nothing flips as a tilted head passes a pitch of %d°", (pole) => {
    const { angleOf } = openHeadset();
    const angles = Array.from({ length: 31 }, (_, step) => angleOf("billboard", pole + 2 * step - 30, 15));
    expect(Math.max(...angles.slice(1).map((angle, index) => Math.abs(angle - angles[index])))).toBeLessThan(
      6,
    );
  });
});

describe("in a multisampled float target", () => {
  function drawFloats({ renderer, scene, draw }, ...batches) {
    const target = new THREE.WebGLRenderTarget(64, 64, { type: THREE.FloatType, samples: 4 });
    onTestFinished(() => target.dispose());
    const floats = new Float32Array(64 * 64 * 4);
    draw(perspective(), ...batches);
    renderer.setRenderTarget(target);
    renderer.render(scene, perspective());
    renderer.readRenderTargetPixels(target, 0, 0, 64, 64, floats);
    renderer.setRenderTarget(null);
    return floats;
  }

  test.each(["alpha", "additive"])(
    "a ribbon with %s blending stays within its vertices' colours",
    (blend) => {
      // Ten points to the pixel, by turns opaque and all but clear, so a pixel's centre is far outside most triangles.
      const points = Array.from({ length: 400 }, (_, index) => [index / 10 - 20, index / 37 - 5]);
      const strip = ribbon([points], 6, { blend });
      for (let at = 0; at < strip.vertices.length; at += 10)
        strip.vertices.set(Math.floor(at / 20) % 2 ? [1, 0, 1, 1] : [0, 1, 0, 0.05], at + 4);
      const floats = drawFloats(openFrom(), strip);
      expect(floats.filter((value, index) => index % 4 < 3 && !(value >= 0 && value <= 1.01)).length).toBe(0);
      expect(floats.filter((value, index) => index % 4 === 0 && value > 0.1).length).toBeGreaterThan(150);
    },
  );

  test.each(Object.keys(FACING_FORMS))("a %s is finite and never negative, however degenerate", (form) => {
    const host = openFrom();
    host.scene.fog = new THREE.Fog("#ffffff", 500, 500);
    host.scene.add(
      new THREE.AmbientLight("#ff0000", -1),
      new THREE.AmbientLight("#00ffff", 1),
      new THREE.PointLight("#0000ff", 1, 0, 0),
    );
    const { uy = 0, uz = 0 } = FACING_FORMS[form][0];
    const values = {
      x: [0, 9, -9, 0, 0, 20],
      z: [0, 0, 0, 32, 40, 0],
      size: [8, 0, 1e-20, 8, 8, 4],
      g: [1, 1, 1, 1, 1, 1e20],
      uy: [uy, 0, 0, 0, 0, 0],
      uz: [uz, 0, 0, 0, 0, 0],
    };
    const floats = drawFloats(
      host,
      ...[1, 0].map((aspect) => facing(form, values, { lit: true, texture: "circle", aspect })),
    );
    expect(floats.filter((value) => !(value >= 0 && value < 2 * 65504)).length).toBe(0);
    expect(floats.some((value, index) => index % 4 === 1 && value > 0.1)).toBe(true);
  });
});

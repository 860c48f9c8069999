// Ribbons that span an axis, and smooth ribbons.
import { describe, expect, test } from "vitest";
import { cells, expectPixel } from "../regl/scene.js";
import { openRegl, BACK_ENDS, worldOf } from "./hosts.js";

const DEGREE = Math.PI / 180;
const SPEED = 1900;

/** A blade from the origin to 30 along x. The emitter is at its middle, or else at the origin. */
function blade(isCarried, layer = {}, render = {}) {
  return {
    emit: { rate: 60 },
    shape: { type: "point", position: { x: isCarried ? 0 : 15 } },
    size: 30,
    sprite: { texture: "square" },
    render: { mode: "ribbon", axis: { x: 1 }, smooth: true, blend: "additive", ...render },
    ...layer,
  };
}

/** Swings about z at 190° in 0.1 s, for 1/6 s. Births are then at 15.8° and each 31.7° more, to 300.8°. */
async function swing(effect, hertz, isCarried, options = {}) {
  const world = await worldOf();
  const at = (z) => ({ x: isCarried * 15 * Math.cos(z * DEGREE), y: isCarried * 15 * Math.sin(z * DEGREE) });
  const emitter = world.play(effect, { position: at(0), ...options });
  // Before its first update, a move would set where the emitter starts.
  world.update(1e-6);
  for (let frame = 1; frame <= hertz / 6; frame++) {
    const z = (SPEED * frame) / hertz;
    emitter.moveTo(at(z));
    emitter.setRotation({ z });
    world.update(1 / hertz);
  }
  return { world, emitter };
}

function* pixelsOf(image) {
  for (let y = -32; y < 32; y++)
    for (let x = -32; x < 32; x++) {
      const angle = (Math.atan2(y + 0.5, x + 0.5) / DEGREE + 360) % 360;
      const [value, green] = image.at(x, y);
      yield { angle, radius: Math.hypot(x + 0.5, y + 0.5), value, green };
    }
}

describe.each(BACK_ENDS)("%s", (_, open) => {
  describe.each([false, true])("with an emitter that travels: %s", (isCarried) => {
    test.each([30, 60, 144])("a fast slash is a round fan that fades evenly, at %i Hz", async (hertz) => {
      const { world } = await swing(
        blade(isCarried, { life: 0.2, alpha: { overLife: [1, 0] } }),
        hertz,
        isCarried,
      );
      let [worst, outside] = [0, 0];
      for (const { angle, radius, value } of pixelsOf((await open(world)).draw())) {
        const age = 1 / 6 - angle / SPEED;
        if (radius > 30.8 || (radius > 6 && (angle < 10 || angle > 306))) outside += value;
        else if (radius > 4 && radius < 29.2 && angle > 20 && angle < 296)
          worst = Math.max(worst, Math.abs(value - 255 * (1 - age / 0.2)));
      }
      expect(outside).toBe(0);
      expect(worst).toBeLessThan(3);
    });
  });

  test("a blade that turns about a point within it sweeps two fans, each pixel once", async () => {
    // From -15 to 30 along x. Its first 60 ms have died, which leaves 142.5° to 300.8°.
    const staff = { shape: { type: "point", position: { x: 7.5 } }, size: 45, life: 0.1 };
    const layer = { ...staff, alpha: { overLife: [1, 0.5] }, onPixel: ["g = u"] };
    const image = (await open((await swing(blade(false, layer), 60, false)).world)).draw();
    let [worst, outside] = [0, 0];
    for (const { angle, radius, value, green } of pixelsOf(image)) {
      const isLong = angle > 131 && angle < 312;
      const [swept, reach] = isLong ? [angle, 30] : [(angle + 180) % 360, 15];
      const alpha = 1 - (1 / 6 - swept / SPEED) / 0.2;
      const u = (15 + (isLong ? radius : -radius)) / 45;
      if (radius > reach + 0.8 || (radius > 6 && (swept < 137 || swept > 306))) outside += value;
      else if (radius > 4 && radius < reach - 0.8 && swept > 147 && swept < 296)
        worst = Math.max(worst, Math.abs(value - 255 * alpha), Math.abs(green - 255 * alpha * u));
    }
    expect(outside).toBe(0);
    expect(worst).toBeLessThan(3);
  });

  test("a texture has its top at the head, and its right where the axis points", async () => {
    const { world } = await swing(blade(false, { sprite: { texture: "quarters" } }), 60, false);
    const { view, draw } = await open(world);
    await view.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16));
    const image = draw();
    expectPixel(image.at(0, -8), [255, 0, 0]);
    expectPixel(image.at(0, -24), [0, 255, 0]);
    expectPixel(image.at(0, 8), [0, 0, 255]);
    expectPixel(image.at(0, 24), [255, 255, 255]);
  });

  test("a smooth ribbon that faces the camera is a circle through its births", async () => {
    const layer = { size: 4, shape: { type: "point", position: { x: 28 } }, emit: { rate: 30 } };
    const { world } = await swing(blade(false, layer, { axis: undefined }), 60, false);
    const band = [...pixelsOf((await open(world)).draw())].filter(({ angle }) => angle > 40 && angle < 280);
    for (const { radius, value } of band) {
      if (Math.abs(radius - 28) < 1.3) expect(value).toBe(255);
      if (Math.abs(radius - 28) > 2.7) expect(value).toBe(0);
    }
  });
});

test("without smoothing, a blade is the triangles between its births, and nothing joins two blades", async () => {
  const { world, emitter } = await swing(blade(false, { alpha: 0.4 }, { smooth: false }), 60, false, {
    scale: 0.5,
  });
  emitter.teleport({ x: 12, y: 20 });
  emitter.setRotation({ z: 0 });
  world.update(1e-6);
  emitter.moveTo({ x: 12, y: 32 });
  world.update(1 / 30);
  const fan = 9 * 0.5 * 15 ** 2 * Math.sin((SPEED / 60) * DEGREE);
  expect(Math.abs(openRegl(world).draw().measure().sum / 0.4 - (fan + 15 * 6))).toBeLessThan(10);
});

test("a blade that twirls and then slides has no seam", async () => {
  const layer = { shape: { type: "point" }, size: 20, alpha: 0.4 };
  const { world, emitter } = await swing(blade(false, layer), 60, false);
  for (let frame = 1; frame <= 12; frame++) {
    emitter.setRotation({ z: 360 });
    emitter.moveTo({ x: 0, y: 2.5 * Math.max(frame - 1, 0) });
    world.update(1 / 60);
  }
  const image = openRegl(world).draw();
  for (let y = 12; y < 25; y++) for (let x = -10; x < 10; x++) expectPixel(image.at(x, y), [102]);
});

test("a blade lies in the plane of its axis, so it is not seen edge on, and is lit by that plane's normal", async () => {
  const edgeOn = await swing(blade(false, {}, { axis: { z: 1 } }), 60, false);
  expect(openRegl(edgeOn.world).draw().measure().sum).toBe(0);
  const { world } = await swing(blade(false, {}, { lit: true }), 60, false);
  expectPixel(openRegl(world).draw().at(0, 20), [255 * (0.4 + 0.7 * 0.48)]);
});

test("bounds hold a thin smooth ribbon where it bulges past its particles", async () => {
  const layer = { size: 0.1, emit: { rate: 30 } };
  const { emitter } = await swing(blade(false, layer, { axis: undefined }), 60, false);
  expect(emitter.bounds().min.x).toBeLessThanOrEqual(-15);
});

test("a smooth blade's material gets each point's age", async () => {
  const { world } = await swing(blade(false, { onPixel: ["r = age * 6"] }), 60, false);
  expect(Math.abs(openRegl(world).draw().at(-20, 0)[0] - 255 * (1 - (6 * 178.5) / SPEED))).toBeLessThan(3);
});

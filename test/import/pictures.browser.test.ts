// Imported effects beside Pixi 7's own renderer, and beside Cocos's and Starling's formulas drawn on a 2D canvas.
import { Renderer, Texture } from "@pixi/core";
import { importEffect } from "sparkdrift/import";
import { createStage } from "sparkdrift/regl";
import { afterAll, expect, test } from "vitest";
import { designerModel } from "./designer-model.js";
import { watch } from "./fidelity.js";
import { DESIGNER, INTERLACED, LEGACY, list, pex, pixi, plist } from "./made-up.js";
import { realEmitter } from "./real-pixi.js";

const SIDE = 160;
const MOMENT = 0.6137;
const BACKGROUND = "#303848";

function canvasOf(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", { willReadFrequently: true });
}

/** No two sides are alike, so that a turn or a mirror shows. */
function flag(width, height, color) {
  const context = canvasOf(width, height);
  context.fillStyle = color;
  context.fillRect(2, 2, width - 4, height / 2 - 2);
  context.fillStyle = "#ffffffa0";
  context.fillRect(2, height / 2, width / 3, height / 2 - 2);
  return context.canvas;
}

const PICTURES = { a: flag(32, 16, "#ffffff"), b: flag(16, 24, "#40ff80") };
const renderer = new Renderer({ width: SIDE, height: SIDE, backgroundColor: BACKGROUND });
const canvas = document.body.appendChild(document.createElement("canvas"));
canvas.style.cssText = `width: ${SIDE}px; height: ${SIDE}px`;
const stage = await createStage(canvas, { camera: { type: "2d" }, background: BACKGROUND, autoStart: false });

afterAll(() => {
  stage.dispose();
  renderer.destroy();
});

function copyOf(source) {
  const context = canvasOf(SIDE, SIDE);
  context.drawImage(source, 0, 0, SIDE, SIDE);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}

async function ours(file, given) {
  const { effect, textures } = await importEffect(file, { textures: given });
  for (const [name, source] of Object.entries(textures)) await stage.textures.set(name, source);
  return (seed) => {
    const emitter = stage.play(effect, { seed });
    watch({ step: (dt) => stage.world.update(dt), read() {} }, [MOMENT], 1 / 60);
    stage.render();
    emitter.kill();
    return copyOf(canvas);
  };
}

function byPixi(file, given) {
  const textures = Object.fromEntries(
    Object.entries(given).map(([name, source]) => [name, Texture.from(source)]),
  );
  return (seed) => {
    const emitter = realEmitter(file, textures, seed);
    watch(emitter, [MOMENT], 1 / 500);
    emitter.container.position.set(SIDE / 2);
    renderer.render(emitter.container);
    return copyOf(renderer.view);
  };
}

function byFormulas(text) {
  const { width, height } = PICTURES.a;
  const original = PICTURES.a.getContext("2d").getImageData(0, 0, width, height).data;
  const tinted = canvasOf(width, height);
  return (seed) => {
    const context = canvasOf(SIDE, SIDE);
    context.fillStyle = BACKGROUND;
    context.fillRect(0, 0, SIDE, SIDE);
    context.globalCompositeOperation = text.includes("771") ? "source-over" : "lighter";
    for (const { x, y, size, rotation, r, g, b, a } of watch(
      designerModel(text, seed),
      [MOMENT],
      1 / 1000,
    )[0]) {
      tinted.putImageData(
        new ImageData(
          original.map((byte, at) => byte * [r, g, b, a][at % 4]),
          width,
        ),
        0,
        0,
      );
      const tall = text.includes("<plist") ? size : (size * height) / width;
      context.setTransform(new DOMMatrix().translate(SIDE / 2 + x, SIDE / 2 - y).rotate(-rotation));
      context.drawImage(tinted.canvas, -size / 2, -tall / 2, size, tall);
    }
    return copyOf(context.canvas);
  };
}

/** The mean of some runs, in blocks of pixels, less the background. */
function inkOf(draw, runs, block) {
  const ink = new Float64Array((SIDE / block) ** 2 * 3);
  for (let seed = 0; seed < runs; seed++) {
    draw(seed).forEach((byte, at) => {
      const [x, y] = [(at >> 2) % SIDE, (at >> 2) / SIDE].map((pixel) => Math.floor(pixel / block));
      if (at % 4 < 3) ink[((y * SIDE) / block + x) * 3 + (at % 4)] += byte - [0x30, 0x38, 0x48][at % 4];
    });
  }
  return ink;
}

/** The share of the original's ink that is missing or misplaced. */
function mismatch(original, imported, runs = 1, block = 4) {
  const [wanted, got] = [original, imported].map((draw) => inkOf(draw, runs, block));
  const total = wanted.reduce((sum, value) => sum + Math.abs(value), 0);
  expect(total / runs).toBeGreaterThan(20_000);
  return wanted.reduce((sum, value, at) => sum + Math.abs(value - got[at]), 0) / total;
}

const FAN = {
  moveSpeed: { speed: list([0, 150], [1, 20]) },
  rotation: { minStart: 15, maxStart: 15, minSpeed: 80, maxSpeed: 80, accel: 0 },
  color: { color: list([0, "ffe080"], [0.5, "ff4020"], [1, "2060ff"]) },
  alpha: { alpha: list([0, 1], [1, 0.4]) },
  scale: { scale: list([0, 1.6], [1, 0.6]) },
  textureOrdered: { textures: ["a", "b"] },
  spawnBurst: { start: 10, spacing: 70, distance: 4 },
};
const fan = (behaviors, keys) =>
  pixi(
    { ...FAN, ...behaviors },
    { lifetime: { min: 1, max: 1 }, frequency: 0.11, particlesPerWave: 3, ...keys },
  );

// prettier-ignore
test.each(Object.entries({
  "two textures": fan(),
  "addAtBack": fan({}, { addAtBack: true }),
  "the add blend": fan({ blendMode: { blendMode: "add" } }),
  "the screen blend": fan({ blendMode: { blendMode: "screen" } }),
  "the multiply blend": fan({ blendMode: { blendMode: "multiply" } }),
  "sprites that face their motion": { ...fan(), behaviors: fan({ moveAcceleration: { minStart: 110, maxStart: 110, accel: { x: 0, y: -260 }, rotate: true } }).behaviors.slice(1) },
}))("Pixi draws the same picture of %s", async (_name, file) => {
  expect(mismatch(byPixi(file, PICTURES), await ours(file, PICTURES))).toBeLessThan(0.05);
});

test("the comparison notices the order of drawing", async () => {
  expect(
    mismatch(byPixi(fan(), PICTURES), await ours(fan({}, { addAtBack: true }), PICTURES)),
  ).toBeGreaterThan(0.1);
});

test("Pixi draws the same picture of a random cloud, on average", async () => {
  const given = { a: PICTURES.a };
  expect(mismatch(byPixi(LEGACY, given), await ours(LEGACY, given), 40, 20)).toBeLessThan(0.1);
});

test("an interlaced PNG of one bit goes into a sheet as it looks", async () => {
  const file = pixi({ textureRandom: { textures: ["a", "b"] } });
  const { effect, textures } = await importEffect(file, { textures: { a: INTERLACED, b: INTERLACED } });
  const { width, data } = textures[effect.sprite.texture];
  const reds = [0, 1, width, width + 1].map((pixel) => data[4 * pixel]);
  expect(reds).toEqual([0, 255, 255, 0]);
});

const STEADY = {
  ...Object.fromEntries(Object.entries(DESIGNER).filter(([key]) => !key.includes("Variance"))),
  maxParticles: 12,
  startParticleSize: 44,
  finishParticleSize: 20,
  textureFileName: "a",
};
const ORBIT = {
  emitterType: 1,
  maxRadius: 60,
  minRadius: 10,
  rotatePerSecond: 300,
  blendFuncDestination: 771,
};

test.each([
  ["Cocos's gravity mode", plist(STEADY)],
  ["Cocos's radius mode", plist({ ...STEADY, ...ORBIT })],
  ["Starling's gravity mode", pex(STEADY)],
  ["Starling's radius mode", pex({ ...STEADY, ...ORBIT })],
])("the formulas draw the same picture of %s", async (_name, text) => {
  expect(mismatch(byFormulas(text), await ours(text, PICTURES))).toBeLessThan(0.05);
});

// Imported effects beside Pixi 7's own renderer, and beside Cocos's and Starling's formulas drawn with their own GL factors.
import { DRAW_MODES, Geometry, Matrix, Rectangle, Renderer, Shader, State, Texture } from "@pixi/core";
import { importEffect } from "sparkdrift/import";
import { createStage } from "sparkdrift/regl";
import { afterAll, expect, test } from "vitest";
import { designerModel, numbersIn } from "./designer-model.js";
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

const FILE_BLEND = 99;
const quad = {
  geometry: new Geometry().addAttribute("corner", [0, 0, 1, 0, 0, 1, 1, 1], 2),
  state: Object.assign(State.for2d(), { blendMode: FILE_BLEND }),
  shader: Shader.from(
    `attribute vec2 corner; uniform mat3 place; varying vec2 uv;
    void main() {
      uv = corner;
      gl_Position = vec4(((place * vec3(corner - 0.5, 1)).xy / ${SIDE / 2}. - 1.) * vec2(1, -1), 0, 1);
    }`,
    "uniform sampler2D image; uniform vec4 tint; varying vec2 uv; void main() { gl_FragColor = texture2D(image, uv) * tint; }",
  ),
};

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

/** As Cocos and Starling draw: a premultiplied texture times the particle's colour, under the file's own factors. */
function byFormulas(text) {
  const { blendfuncsource: source, blendfuncdestination: destination } = numbersIn(text);
  const texture = Texture.from(PICTURES.a);
  renderer.state.blendModes[FILE_BLEND] = [source, destination];
  renderer.state.setBlendMode(0);
  return (seed) => {
    for (const [at, particle] of watch(designerModel(text, seed), [MOMENT], 1 / 1000)[0].entries()) {
      const { x, y, size, rotation, r, g, b, a } = particle;
      const dimming = source === 1 && destination === 771 ? a : 1;
      const tall = text.includes("<plist") ? size : (size * texture.height) / texture.width;
      const place = new Matrix()
        .scale(size, tall)
        .rotate((-rotation * Math.PI) / 180)
        .translate(SIDE / 2 + x, SIDE / 2 - y);
      Object.assign(quad.shader.uniforms, {
        image: texture,
        place,
        tint: [r * dimming, g * dimming, b * dimming, a],
      });
      if (at === 0) renderer.clear();
      renderer.shader.bind(quad.shader);
      renderer.state.set(quad.state);
      renderer.geometry.bind(quad.geometry, quad.shader);
      renderer.geometry.draw(DRAW_MODES.TRIANGLE_STRIP);
    }
    return copyOf(renderer.view);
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
  ["the premultiplied pair", plist({ ...STEADY, blendFuncSource: 1, blendFuncDestination: 771 })],
  ["factors that ignore alpha", plist({ ...STEADY, blendFuncSource: 1, blendFuncDestination: 1 })],
])("the formulas draw the same picture of %s", async (_name, text) => {
  expect(mismatch(byFormulas(text), await ours(text, PICTURES))).toBeLessThan(0.05);
});

test("the comparison notices a texture's alpha that counts once", async () => {
  const once = pex({ ...STEADY, blendFuncSource: 1, blendFuncDestination: 771 });
  expect(
    mismatch(byFormulas(pex({ ...STEADY, blendFuncDestination: 771 })), await ours(once, PICTURES)),
  ).toBeGreaterThan(0.08);
});

test("a config may hold Pixi's textures: frames of an atlas, at any resolution, and not yet loaded", async () => {
  const atlas = canvasOf(96, 48);
  atlas.drawImage(PICTURES.a, 0, 0, 64, 32);
  atlas.drawImage(PICTURES.b, 64, 0, 32, 48);
  const { baseTexture } = Texture.from(atlas.canvas, { resolution: 2 });
  const [a, b] = [new Rectangle(0, 0, 32, 16), new Rectangle(32, 0, 16, 24)].map(
    (frame) => new Texture(baseTexture, frame),
  );
  const loading = Texture.from(PICTURES.a.toDataURL());
  for (const [held, named] of [
    [[loading], ["a"]],
    [
      [a, b],
      ["a", "b"],
    ],
  ]) {
    const imported = await ours(fan({ textureOrdered: { textures: held } }));
    expect(mismatch(byPixi(fan({ textureOrdered: { textures: named } }), PICTURES), imported)).toBeLessThan(
      0.07,
    );
  }
});
